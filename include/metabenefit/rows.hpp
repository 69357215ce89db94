#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace metabenefit {

/// What parts a number's whole from its fraction.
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
  /// If these are column names, how many rows that hold something may stand below them. A reader
  /// that counts rows faster than it reads them then refuses a longer table at once.
  [[nodiscard]] virtual std::optional<std::size_t> row_limit(Cells /*names*/) const { return {}; }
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

/// Passes everything on to another sink. A subclass looks at the rows on their way.
class RowRelay : public RowSink {
 public:
  explicit RowRelay(RowSink& next) : next_(&next) {}

  [[nodiscard]] std::size_t header_score(Cells cells) const override {
    return next_->header_score(cells);
  }
  void begin(std::string_view source, DecimalMark decimal) override {
    next_->begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override { next_->row(number, cells); }
  void end() override { next_->end(); }
  [[nodiscard]] bool wants_label(std::size_t column, std::string_view label) const override {
    return next_->wants_label(column, label);
  }
  [[nodiscard]] std::optional<std::size_t> row_limit(Cells names) const override {
    return next_->row_limit(names);
  }
  void note(const std::string& remark) override { next_->note(remark); }
  void look_ahead(const HasMoreRows& has_more_rows) override { next_->look_ahead(has_more_rows); }

 private:
  RowSink* next_;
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

}  // namespace metabenefit
