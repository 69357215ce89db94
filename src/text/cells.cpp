#include "text/cells.hpp"

#include <algorithm>

#include "metabenefit/error.hpp"
#include "text/names.hpp"
#include "text/text.hpp"

namespace metabenefit::text {
namespace {

constexpr std::string_view kFootnoteMarks =
    "* ∗ † ‡ § ¶ ‖ ⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁽ ⁾ ª ᵃ ᵇ ᶜ ᵈ ᵉ ᶠ ᵍ ʰ ⁱ ʲ ᵏ ˡ ᵐ ⁿ";

std::size_t mark_length(std::string_view cell) {
  std::size_t last = cell.size() - 1;
  while (last > 0 && (cell[last] & '\xC0') == '\x80') --last;
  if (is_one_of(cell.substr(last), kFootnoteMarks)) return cell.size() - last;
  constexpr std::size_t kLongestRaised = 6;
  const std::string_view end = cell.substr(cell.size() - std::min(cell.size(), kLongestRaised));
  const std::size_t caret = end.rfind('^');
  if (caret == std::string::npos || caret + 1 == end.size()) return 0;
  return end.find(' ', caret) == std::string::npos ? end.size() - caret : 0;
}

}  // namespace

bool is_error_value(std::string_view cell) {
  if (cell.size() < 3) return false;
  if (cell.front() != '#') return cell.starts_with("Err:5") && all_digits(cell.substr(4));
  return cell.find(' ') == std::string::npos && (cell.back() == '!' || cell.back() == '?' ||
                                                 cell.find_first_not_of('#') == std::string::npos);
}

void refuse_error_value(std::string_view cell) {
  if (!is_error_value(cell)) return;
  if (cell == "#FORMULA!") {
    throw InputError(
        "this is a formula with no saved result; open the workbook in a spreadsheet program, "
        "recalculate it and save it again");
  }
  throw InputError(in_quotes(cell) +
                   " is a spreadsheet's error, not a value; mend the cell, or leave it empty");
}

bool looks_like_date(std::string_view cell) {
  const std::vector<std::string_view> words = name_words(cell.substr(0, cell.find('T', 8)));
  if (words.size() < 2) return false;
  const auto month = [](std::string_view word) {
    return is_one_of(lower_case(word), "jan feb mar apr may jun jul aug sep sept oct nov dec");
  };
  if ((month(words[0]) && all_digits(words[1])) || (all_digits(words[0]) && month(words[1])))
    return true;
  if (words.size() < 3 || !std::all_of(words.begin(), words.begin() + 3, all_digits)) return false;
  const char mark = words[0].data()[words[0].size()];
  return (mark == '-' || mark == '/' || mark == '.') && words[1].size() <= 2 &&
         words[1].data()[words[1].size()] == mark;
}

std::string_view without_footnote_marks(std::string_view cell) {
  for (std::size_t length = 0; !cell.empty() && (length = mark_length(cell)) > 0;) {
    cell = trim(cell.substr(0, cell.size() - length));
    if (cell.ends_with(',')) cell.remove_suffix(1);
  }
  return cell;
}

}  // namespace metabenefit::text
