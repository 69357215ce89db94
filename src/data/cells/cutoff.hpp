#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "metabenefit/input.hpp"

namespace metabenefit::data::cells {

/// A test's cut-off as a cell states it: "10", "≥ 10 ppb", "6.5%".
struct Cutoff {
  double value = 0;                 ///< As written, so 6.5 for "6.5%".
  Relation sign = Relation::equal;  ///< Of a positive result to the value; `equal` if not stated.
  std::string unit;
  bool ends_in_plus = false;  ///< "10+" is 10 or more, but "2+" may be a grade.

  [[nodiscard]] bool is_strict() const {
    return sign == Relation::less || sign == Relation::greater;
  }
  [[nodiscard]] Direction direction() const;
};

/// Throws InputError with the cause, to which the caller adds the place.
Cutoff parse_cutoff(std::string_view cell, DecimalMark decimal);

/// The same, with nothing for a cell that is no cut-off.
std::optional<Cutoff> cutoff_in(std::string_view cell, DecimalMark decimal);

/// "0,5" for "≥0,5 mg/l", or nothing.
std::string_view number_in_cutoff(std::string_view cell);

/// Where the first of <, >, ≤ and ≥ stands, or `npos`.
std::size_t first_sign_in(std::string_view text);

/// The same for all ways to write one unit, such as "µg/L" and "ng/ml".
std::string unit_key(std::string_view unit);

}  // namespace metabenefit::data::cells
