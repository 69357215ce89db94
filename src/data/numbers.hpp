#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "metabenefit/input.hpp"

namespace metabenefit {

/// A finite number, with a point or comma as its decimal mark and no thousands separator.
std::optional<double> parse_number(std::string_view text);

/// The same, or a percentage with its sign. "15%" is exactly the number that "0.15" is.
std::optional<double> parse_share(std::string_view text);

/// Numbers match by value, and text whatever its case.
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

}  // namespace metabenefit
