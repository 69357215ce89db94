#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/document.hpp"

namespace metabenefit::output::workbook {

/// Fills the sheets of a workbook one after another, cell by cell, and holds only their texts.
class Sheets {
 public:
  explicit Sheets(const WriteMember& write) : write_(&write) {}

  void begin(std::string name, bool freezes_header);
  /// It is never taken for a formula.
  void text(std::string_view cell, bool bold = false);
  /// A missing one leaves its cell empty.
  void number(double value);
  /// Adds these cells, and ends the row.
  void line(const std::vector<std::string>& cells, bool bold = false);
  [[nodiscard]] bool is_full() const { return rows_ == kMostRows; }
  /// Writes the members that list the sheets and their texts.
  void finish();

 private:
  static constexpr std::size_t kMostRows = 1'048'576;

  void open_cell();
  void flush();
  void end_sheet();

  const WriteMember* write_;
  std::vector<std::string> names_;
  using Texts = std::map<std::string, std::size_t, std::less<>>;
  Texts texts_;
  std::vector<Texts::const_iterator> above_;  ///< Each column's last.
  std::string text_markup_;
  std::string unwritten_;
  std::string row_number_;  ///< Empty until the row has a cell.
  std::size_t rows_ = 0;
  std::size_t column_ = 0;
};

}  // namespace metabenefit::output::workbook
