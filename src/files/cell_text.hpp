#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

// Typed values as the text that a CSV file of them would hold.
namespace metabenefit::files {

using Digits = std::array<char, 32>;

/// In the fewest digits, and empty for NaN. A number that single precision holds exactly gets that
/// precision's digits, so that a risk stored as the float 0.7 is not below the threshold 0.7.
std::string_view number_text(double number, Digits& room);
std::string number_text(double number);

/// "2021-03-04" or "2021-03-04 09:30:00", from days since 1970. Nothing past the year 9999.
std::optional<std::string> date_text(double days);

bool is_ascii(std::string_view bytes);

}  // namespace metabenefit::files
