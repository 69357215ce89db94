#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "metabenefit/input.hpp"

namespace metabenefit::data::cells {

/// A finite number, with a point or comma as its decimal mark and no thousands separator.
std::optional<double> parse_number(std::string_view text);

/// The same, or a percentage with its sign. "15%" is exactly the number that "0.15" is.
std::optional<double> parse_share(std::string_view text);

/// A number, or a percentage, as a table may print it: with a footnote mark, or with thousands
/// marks. Throws InputError if only the unknown decimal mark could tell what "1,234" is.
std::optional<double> parse_measure(std::string_view text, DecimalMark decimal);

/// The mark that a cell such as 0.5 or 12,25 shows to be the decimal one.
DecimalMark decimal_mark_in(std::string_view cell);

/// Numbers match by value, and text however it is spelt.
bool same_value(std::string_view a, std::string_view b);

/// Reads counts. Whether 1.234 or 1,234 has a thousands separator depends on the whole table.
class CountParser {
 public:
  CountParser(std::span<const std::string_view> all_counts, DecimalMark decimal);

  /// Throws InputError with the cause, to which the caller adds the place.
  [[nodiscard]] std::int64_t operator()(std::string_view cell) const;

 private:
  struct Mark {
    bool groups = false;      ///< It separates thousands in this table.
    bool everywhere = false;  ///< Every count has it before three zeros, so it is decimal.
  };
  Mark point_;
  Mark comma_;
};

/// Whether a cell starts as a number does, right or wrong.
bool looks_numeric(std::string_view cell);

/// 0 and 1, yes and no, true and false, positive and negative; or nothing.
std::optional<bool> parse_binary(std::string_view cell);

/// Whether the first cell past the last column starts a note, and was not pushed there by a stray
/// separator. `ends_in_number` says whether the last column holds numbers.
bool is_side_note(std::string_view cell, bool ends_in_number);

}  // namespace metabenefit::data::cells
