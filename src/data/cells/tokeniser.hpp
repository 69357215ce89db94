#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/input.hpp"

namespace metabenefit::data::cells {

/// Cuts delimited text into cells, with the quoting of RFC 4180 and any line end.
/// It is in the core because R and the browser cannot link a system's CSV library.
class Tokeniser {
 public:
  using OnRow = std::function<void(std::size_t number, Cells cells)>;

  /// With '\0' as the separator, each line is one cell and quotes are ordinary characters.
  Tokeniser(char separator, std::string source, OnRow on_row);

  void feed(std::string_view piece);
  void finish();

 private:
  enum class Within { cell, quotes, quote_in_quotes };

  void take(char c);
  void end_cell();
  void end_row();
  [[nodiscard]] std::size_t cell_start() const { return ends_.empty() ? 0 : ends_.back(); }
  void check_length() const;

  char separator_;
  std::string source_;
  OnRow on_row_;
  Within within_ = Within::cell;
  bool after_return_ = false;
  std::size_t number_ = 1;
  std::string row_;  ///< The row's cells end to end.
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

/// The cells of a line aligned with blanks. Given the header's number of columns, it finds the
/// reading in which a label such as "Smith 2004" stays whole.
std::vector<std::string_view> split_aligned(std::string_view line, std::size_t columns);

/// The words of a line; with `wide`, only a tab or several spaces end a word.
std::vector<std::string_view> split_words(std::string_view line, bool wide);

}  // namespace metabenefit::data::cells
