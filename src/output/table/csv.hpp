#pragma once

#include <fmt/format.h>

#include <ostream>
#include <string_view>

#include "metabenefit/results.hpp"

namespace metabenefit::output::table {

/// Writes CSV in which users' text stays text when a spreadsheet opens it.
class CsvWriter {
 public:
  explicit CsvWriter(std::ostream& out) : out_(&out) {}

  CsvWriter& text(std::string_view cell);
  /// A cell of a table made for reading: text, unless it is only a number.
  CsvWriter& shown(std::string_view cell);
  /// With every digit that it has; nothing for a missing value.
  CsvWriter& exact(double value);
  CsvWriter& whole(std::size_t value);
  /// To eight significant digits, far beyond any estimate's accuracy.
  CsvWriter& rounded(double value);
  /// Column names or other text known to need no quoting, commas included.
  CsvWriter& plain(std::string_view cells);
  void end_row();
  void flush();

 private:
  std::ostream* out_;
  fmt::memory_buffer buffer_;
};

void write_table(const TableView& table, std::ostream& out);

}  // namespace metabenefit::output::table
