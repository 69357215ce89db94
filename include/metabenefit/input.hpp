#pragma once

#include <cstddef>
#include <functional>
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

/// Whether the table has more than so many rows.
using HasMoreRows = std::function<bool(std::size_t)>;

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

  /// Stata and SPSS store a value as a code with a label. Says which of them the cell should hold.
  [[nodiscard]] virtual bool wants_label(std::size_t /*column*/, std::string_view /*label*/) const {
    return true;
  }
  /// Passes on what the user should know about how the file was read.
  virtual void note(const std::string& /*remark*/) {}
  /// A reader that can look ahead offers this before a table, so that one past a limit is refused
  /// without being read.
  virtual void look_ahead(const HasMoreRows& /*has_more_rows*/) {}
  /// The same, where the number of rows is known.
  void expect_rows(std::size_t count) {
    look_ahead([count](std::size_t rows) { return count > rows; });
  }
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

enum class RiskUnit { unknown, probability, percent };

/// How to read patient rows. Columns with obvious names need not be named.
struct PatientOptions {
  std::string centre;
  std::string outcome;
  std::vector<std::string> risks;
  std::string event;  ///< The outcome's value that is the event, if not 1, yes or true.
  RiskUnit unit = RiskUnit::unknown;  ///< Of risks with no % sign.
  std::string centre_name;            ///< For a table of one centre, with no column for it.

  bool operator==(const PatientOptions&) const = default;
};

struct ReadOptions {
  std::vector<Assignment> columns;  ///< A role such as `tp`, and the column that has it.
  std::vector<Assignment> where;    ///< Keep rows that have one of the values given per column.
  DecimalMark decimal = DecimalMark::unknown;
  PatientOptions patients;
  std::vector<double> thresholds;       ///< At which patients are counted; by default 0.01 to 0.50.
  std::vector<std::string> covariates;  ///< Columns to keep; for patients, the same in a centre.
  std::vector<std::string> without;     ///< Labels of studies or centres to leave out.
  std::string by;  ///< A column whose values split each test, named as in "CT [design=cohort]".
  bool keep_patients = false;  ///< Fill in `Evidence::patients`.
};

struct ColumnRoles {
  std::size_t header_row = 0;
  std::vector<std::string> names;
  std::vector<std::string> roles;  ///< One per name: "tp", "outcome" and so on, or empty.
};

/// Reads one or more tables of studies, counts by threshold, or patients. Patient rows are counted
/// as they come, and not kept.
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
  [[nodiscard]] bool wants_label(std::size_t column, std::string_view label) const override;
  void note(const std::string& remark) override;
  void look_ahead(const HasMoreRows& has_more_rows) override;
  /// The last table's header and the roles of its columns, as far as reading got.
  [[nodiscard]] ColumnRoles columns() const;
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
