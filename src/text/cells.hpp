#pragma once

#include <string_view>

// What spreadsheets and typesetting do to a cell. Each function takes a trimmed cell.
namespace metabenefit::text {

/// #REF!, #DIV/0! and their like in any language. #N/A is not one: it marks a missing value.
bool is_error_value(std::string_view cell);

/// Throws InputError for an error value, with the cause, to which the caller adds the place.
void refuse_error_value(std::string_view cell);

/// 2021-03-04, 4/3/2021 or 04-Mar.
bool looks_like_date(std::string_view cell);

/// Without the *, †, ², ᵃ or ^a at its end.
std::string_view without_footnote_marks(std::string_view cell);

}  // namespace metabenefit::text
