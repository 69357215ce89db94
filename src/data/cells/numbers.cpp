#include "data/cells/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>
#include <string>

#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cells {

using text::all_digits;
using text::in_quotes;
using text::trim;

namespace {

using namespace std::string_view_literals;

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
#else  // LLVM's standard library, on macOS and in the browser, has no from_chars for doubles.
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  const bool plain =
      !text.starts_with('+') && text.find_first_not_of("0123456789.eE+-") == std::string::npos;
  if (!plain || !(in >> value) || !in.eof()) return {};
#endif
  return value;
}

// The digits of "1,234,567", or nothing if the text is not grouped in threes by this separator.
// A decimal part after the last group stays.
std::optional<std::string> ungroup(std::string_view text, std::string_view separator) {
  const std::size_t first = text.find(separator);
  if (first > 3 || !all_digits(text.substr(0, first)) || text.front() == '0') return {};
  std::string digits(text.substr(0, first));
  for (text.remove_prefix(first); text.starts_with(separator); text.remove_prefix(3)) {
    text.remove_prefix(separator.size());
    if (text.size() < 3 || !all_digits(text.substr(0, 3))) return {};
    digits += text.substr(0, 3);
  }
  if (!text.empty() && text.front() != '.' && text.front() != ',') return {};
  return digits.append(text);
}

bool is_exponent(std::string_view raised) {
  return text::is_one_of(raised, "² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹") ||
         (raised.starts_with('^') && all_digits(raised.substr(1)));
}

std::string without_grouping_blanks(std::string_view text) {
  std::string plain(text);
  for (const std::string_view blank : {" "sv, "\u00A0"sv, "\u202F"sv, "\u2009"sv, "'"sv, "’"sv}) {
    plain = ungroup(plain, blank).value_or(plain);
  }
  return plain;
}

// What follows a count in print: its share in brackets, as in "150 (74%)", or a footnote's mark,
// which a text export turns into "12a" or "12 [a]".
std::string_view bare_count(std::string_view cell) {
  if (cell.size() > 3 && cell.starts_with("10^") && text::is_digit(cell[3])) return cell;
  cell = text::without_footnote_marks(cell);
  const std::size_t bracket = cell.find_first_of("([");
  if (bracket != std::string::npos && (cell.back() == ')' || cell.back() == ']')) {
    const std::string_view inside = trim(cell.substr(bracket + 1, cell.size() - bracket - 2));
    if (inside.ends_with('%') || (inside.size() == 1 && text::is_letter(inside[0])))
      return text::without_footnote_marks(trim(cell.substr(0, bracket)));
  }
  const bool lettered = cell.size() > 1 && "abcd#"sv.find(cell.back()) != std::string::npos;
  return lettered ? trim(cell.substr(0, cell.size() - 1)) : cell;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (const std::optional<double> value = parse_plain(text)) return value;
  std::string plain(text);
  if (plain.starts_with("−")) plain.replace(0, "−"sv.size(), "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  std::replace(plain.begin(), plain.end(), ',', '.');
  return parse_plain(plain);
}

std::optional<double> parse_share(std::string_view text) {
  text = trim(text);
  if (!text.ends_with('%')) return parse_number(text);
  text = trim(text.substr(0, text.size() - 1));
  // Dividing by 100 would round twice, and could put a risk on the wrong side of a threshold.
  if (const std::optional<double> exact = parse_number(std::string(text) + "e-2")) return exact;
  const std::optional<double> percent = parse_number(text);
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

std::optional<double> parse_measure(std::string_view text, DecimalMark decimal) {
  const std::string_view bare = text::without_footnote_marks(text);
  if (bare == "10" && is_exponent(text.substr(2))) return {};
  std::string plain = without_grouping_blanks(bare);
  for (const auto& [mark, as_decimal] :
       {std::pair("."sv, DecimalMark::point), std::pair(","sv, DecimalMark::comma)}) {
    const std::optional<std::string> digits = ungroup(plain, mark);
    if (!digits) continue;
    const bool either = parse_share(plain).has_value();
    if (either && decimal == DecimalMark::unknown) {
      throw InputError(fmt::format("{} is either a decimal number or {}; say which with {}",
                                   in_quotes(text), *digits, text::option("decimal")));
    }
    if (!either || decimal != as_decimal) return parse_share(*digits);
  }
  return parse_share(plain);
}

DecimalMark decimal_mark_in(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  if (mark == std::string::npos || ungroup(cell, cell.substr(mark, 1)) || !parse_share(cell))
    return DecimalMark::unknown;
  return cell[mark] == '.' ? DecimalMark::point : DecimalMark::comma;
}

bool same_value(std::string_view a, std::string_view b) {
  if (text::same_text(a, b)) return true;
  const std::optional<double> number = looks_numeric(a) ? parse_share(a) : std::nullopt;
  return number ? number == parse_share(b) : text::label_key(a) == text::label_key(b);
}

bool looks_numeric(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("+-.,");
  return first < 3 && text::is_digit(cell[first]);
}

CountParser::CountParser(std::span<const std::string_view> all_counts, DecimalMark decimal) {
  const auto any = [&](const auto& test) {
    return std::any_of(all_counts.begin(), all_counts.end(), test);
  };
  const bool some_ungrouped = any([](std::string_view x) { return x.size() > 3 && all_digits(x); });
  const auto judge = [&](std::string_view mark, DecimalMark as_decimal) {
    const std::string zeros = std::string(mark) + "000";
    Mark result;
    result.everywhere = !any([&](std::string_view x) { return !x.ends_with(zeros); });
    const bool seen_as_decimal = any([&](std::string_view x) {
      return x.find(mark) != std::string::npos && !ungroup(x, mark) && parse_number(x);
    });
    result.groups = decimal == DecimalMark::unknown
                        ? !seen_as_decimal && !some_ungrouped && !result.everywhere
                        : decimal != as_decimal && !seen_as_decimal;
    return result;
  };
  point_ = judge(".", DecimalMark::point);
  comma_ = judge(",", DecimalMark::comma);
}

std::int64_t CountParser::operator()(std::string_view cell) const {
  if (cell.size() < 10 && all_digits(cell)) return static_cast<std::int64_t>(*parse_plain(cell));
  text::refuse_error_value(cell);
  if (text::looks_like_date(cell)) {
    throw InputError(in_quotes(cell) +
                     " is a date, which a spreadsheet may have made of a count; format the cell as "
                     "a number and type the count again");
  }
  std::string plain = without_grouping_blanks(bare_count(cell));
  for (const auto& [mark, use] : {std::pair("."sv, point_), std::pair(","sv, comma_)}) {
    const std::optional<std::string> digits = ungroup(plain, mark);
    if (!digits) continue;
    if (use.groups || !parse_number(plain)) {
      plain = *digits;
    } else if (!use.everywhere) {
      throw InputError(fmt::format(
          "{} is either a decimal number or {}; a count must be whole, so write it without \"{}\"",
          in_quotes(cell), *digits, mark));
    }
  }
  const std::optional<double> value = parse_number(plain);
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("{} {}", in_quotes(cell), cause));
  };
  if (!value) throw refusal("is not a number; a count of patients belongs here");
  if (*value < 0) throw refusal("is negative; a count of patients must be 0 or more");
  if (*value != std::floor(*value)) {
    throw refusal("is not a whole number; give the counts with no continuity correction");
  }
  if (*value > limits::kCount) {
    throw refusal("is above the limit of " + text::with_commas(limits::kCount) + " for a count");
  }
  return static_cast<std::int64_t>(*value);
}

std::optional<bool> parse_binary(std::string_view cell) {
  if (cell == "0" || cell == "1") return cell == "1";
  const std::string word = text::lower_case(cell);
  if (text::is_one_of(word, "yes y true t positive pos present +")) return true;
  if (text::is_one_of(word, "no n false f negative neg absent")) return false;
  const std::optional<double> number = parse_number(cell);
  if (number == 0.0 || number == 1.0) return number == 1.0;
  return {};
}

bool is_side_note(std::string_view cell, bool ends_in_number) {
  cell = trim(cell);
  return cell.empty() ||
         (ends_in_number && !looks_numeric(cell) && !text::is_missing(cell) && !parse_binary(cell));
}

}  // namespace metabenefit::data::cells
