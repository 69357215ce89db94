#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/evidence.hpp"
#include "metabenefit/prior.hpp"

namespace metabenefit {

enum class DecimalMark { unknown, point, comma };

/// A row of UTF-8 text cells.
using Cells = std::span<const std::string_view>;

/// Takes tables row by row, from any file format or data frame. Its methods throw InputError.
class RowSink {
 public:
  virtual ~RowSink() = default;

  /// How many columns it recognises in this row, which finds the header and the separator.
  [[nodiscard]] virtual std::size_t header_score(Cells cells) const = 0;
  /// `source` names the table in messages and may be empty.
  virtual void begin(std::string_view source, DecimalMark decimal) = 0;
  /// `number` is the row's number as the user sees it in an editor or spreadsheet.
  virtual void row(std::size_t number, Cells cells) = 0;
  virtual void end() = 0;
};

/// Splits UTF-8 text into the rows of one table: separated by commas, semicolons, tabs or bars,
/// or aligned with blanks.
class TextSplitter {
 public:
  TextSplitter(RowSink& sink, std::string source);
  ~TextSplitter();
  TextSplitter(const TextSplitter&) = delete;
  TextSplitter& operator=(const TextSplitter&) = delete;

  /// Pieces may end anywhere.
  void feed(std::string_view piece);
  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// A name and a value, as in `cutoff=25`.
struct Assignment {
  std::string name;
  std::string value;
};

struct ReadOptions {
  std::vector<Assignment> columns;  ///< A role such as `tp`, and the column that has it.
  std::vector<Assignment> where;    ///< Keep rows that have one of the values given per column.
  DecimalMark decimal = DecimalMark::unknown;
};

/// Reads one or more tables of studies.
class EvidenceReader final : public RowSink {
 public:
  explicit EvidenceReader(ReadOptions options = {});
  ~EvidenceReader() override;
  EvidenceReader(const EvidenceReader&) = delete;
  EvidenceReader& operator=(const EvidenceReader&) = delete;

  [[nodiscard]] std::size_t header_score(Cells cells) const override;
  void begin(std::string_view source, DecimalMark decimal) override;
  void row(std::size_t number, Cells cells) override;
  void end() override;
  /// Everything that was read, joined. Call it once, after the last table.
  Evidence finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Reads a table with the columns threshold, parameter, distribution, a and b.
class PriorReader final : public RowSink {
 public:
  [[nodiscard]] std::size_t header_score(Cells cells) const override;
  void begin(std::string_view source, DecimalMark decimal) override;
  void row(std::size_t number, Cells cells) override;
  void end() override;
  [[nodiscard]] const Prior& prior() const { return prior_; }

 private:
  std::string source_;
  std::vector<std::string> header_;
  Prior prior_;
};

/// A study table from text such as the content of a CSV file.
Evidence read_evidence(std::string_view text, const ReadOptions& options = {});

}  // namespace metabenefit
