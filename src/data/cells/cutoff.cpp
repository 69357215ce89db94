#include "data/cells/cutoff.hpp"

#include <algorithm>
#include <array>

#include "data/cells/numbers.hpp"
#include "text/cells.hpp"
#include "text/names.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::data::cells {
namespace {

struct Wording {
  std::string_view text;
  Relation sign;
};

constexpr std::array kLeadingSigns{
    Wording{">=", Relation::at_least},   Wording{"> =", Relation::at_least},
    Wording{"=>", Relation::at_least},   Wording{">/=", Relation::at_least},
    Wording{"≥", Relation::at_least},    Wording{"⩾", Relation::at_least},
    Wording{"≧", Relation::at_least},    Wording{"at least", Relation::at_least},
    Wording{"<=", Relation::at_most},    Wording{"< =", Relation::at_most},
    Wording{"=<", Relation::at_most},    Wording{"</=", Relation::at_most},
    Wording{"≤", Relation::at_most},     Wording{"⩽", Relation::at_most},
    Wording{"≦", Relation::at_most},     Wording{"at most", Relation::at_most},
    Wording{">", Relation::greater},     Wording{"＞", Relation::greater},
    Wording{"above", Relation::greater}, Wording{"over", Relation::greater},
    Wording{"<", Relation::less},        Wording{"＜", Relation::less},
    Wording{"below", Relation::less},    Wording{"under", Relation::less}};

constexpr std::array kTrailingSigns{
    Wording{"or more", Relation::at_least},    Wording{"or higher", Relation::at_least},
    Wording{"or above", Relation::at_least},   Wording{"and above", Relation::at_least},
    Wording{"or greater", Relation::at_least}, Wording{"or less", Relation::at_most},
    Wording{"or lower", Relation::at_most},    Wording{"or below", Relation::at_most},
    Wording{"and below", Relation::at_most},   Wording{"or fewer", Relation::at_most}};

// A heading that stands for a cell says what it is: "Cut-off 10".
std::string_view without_its_name(std::string_view cell) {
  if (cell.starts_with('\'')) cell.remove_prefix(1);
  for (const std::string_view name : {"cut-off", "cut off", "cut_off", "cutoff", "cut-point",
                                      "cut point", "cutpoint", "threshold", "cut"}) {
    if (!text::same_text(cell.substr(0, name.size()), name)) continue;
    cell.remove_prefix(std::min(cell.find_first_not_of(" _:", name.size()), cell.size()));
    return cell.starts_with('=') && first_sign_in(cell) != 1 ? text::trim(cell.substr(1)) : cell;
  }
  return cell;
}

Relation take_sign(std::string_view& cell) {
  for (const auto& [words, sign] : kLeadingSigns) {
    if (!text::same_text(cell.substr(0, words.size()), words)) continue;
    cell = text::trim(cell.substr(words.size()));
    return sign;
  }
  for (const auto& [words, sign] : kTrailingSigns) {
    if (cell.size() <= words.size() ||
        !text::same_text(cell.substr(cell.size() - words.size()), words))
      continue;
    cell = text::trim(cell.substr(0, cell.size() - words.size()));
    return sign;
  }
  return Relation::equal;
}

// A mark belongs to the number only if a digit follows it.
std::string_view leading_number(std::string_view cell) {
  constexpr std::array<std::string_view, 19> kMarks{
      "",  ".",  ",",  " ",  "\u00A0", "\u202F", "\u2009", "'", "’", "e",
      "E", "e-", "E-", "e+", "E+",     "-",      "−",      "+", "-."};
  constexpr std::size_t kInner = 15;
  const auto step = [&](std::size_t at, std::string_view mark) {
    const std::size_t next = at + mark.size();
    return next < cell.size() && cell.substr(at).starts_with(mark) && text::is_digit(cell[next]);
  };
  for (std::size_t end = 0;;) {
    const auto last = end == 0 ? kMarks.end() : kMarks.begin() + kInner;
    const auto mark = std::find_if(kMarks.begin(), last, [&](auto x) { return step(end, x); });
    if (mark == last) return cell.substr(0, end);
    end += mark->size() + 1;
  }
}

// The ² of "kg/m²" and the power of "10^5" are no footnotes.
std::string_view without_footnote(std::string_view rest, std::string_view number) {
  const bool lettered = rest.size() > 2 && (rest.back() == ']' || rest.back() == ')') &&
                        (rest[rest.size() - 3] == '[' || rest[rest.size() - 3] == '(') &&
                        text::is_letter(rest[rest.size() - 2]);
  if (lettered) rest = text::trim(rest.substr(0, rest.size() - 3));
  const std::string_view bare = text::without_footnote_marks(rest);
  const std::string_view marks = rest.substr(bare.size());
  if (marks.find('/') != std::string::npos) return rest;
  for (const std::string_view power : {"²", "³", "^2", "^3"}) {
    if (bare.ends_with('m') && marks.starts_with(power))
      return rest.substr(0, bare.size() + power.size());
  }
  const bool raised = bare.empty() && number == "10" &&
                      !parse_measure(std::string(number).append(marks), DecimalMark::point);
  return raised ? rest : bare;
}

// A spreadsheet that expects a decimal comma makes "10. Mai" of 10.5.
bool names_month(std::string_view rest) {
  const text::NameWords words(rest);
  return words.begin() != words.end() &&
         words.only(
             "jan feb mar apr may jun jul aug sep sept oct nov dec mrz mai okt dez mrt mei maj ene "
             "abr ago dic gen mag giu lug set ott fev out janv mars avr juin juil");
}

bool is_unit(std::string_view rest) {
  const std::string unit = text::folded(rest);
  if (unit.empty()) return true;
  // "4a" is a grade, or a number with a footnote. Other signs are those of a range or a power.
  if (text::is_one_of(unit, "a b c d e") || unit.find_first_of("<>=~,;:+&") != std::string::npos ||
      unit.find("±") != std::string::npos || unit.find('(', 1) != std::string::npos ||
      text::without_footnote_marks(text::split(rest, ' ')[0]).empty())
    return false;
  const std::vector<std::string_view> words = text::split(unit, ' ');
  const auto is_second_number = [&](std::size_t i) {
    return i > 0 && looks_numeric(words[i]) && !words[i - 1].ends_with('/') &&
           !text::is_one_of(words[i - 1], "x × per");
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is_second_number(i) ||
        text::is_one_of(words[i], "to or and in for if with at of - men women thousand million"))
      return false;
  }
  const std::size_t dash = unit.find('-');
  if (dash != std::string::npos && looks_numeric(unit.substr(dash)) &&
      (dash == 0 || unit.substr(dash, 2) != "-1" || looks_numeric(unit.substr(dash + 2))))
    return false;
  const std::size_t first = unit.front() == '/' ? 1 : 0;
  return first < unit.size() && (text::is_letter(unit[first]) || unit[first] == '%');
}

std::string why_no_cutoff(std::string_view cell, std::string_view number, std::string_view rest) {
  if (text::looks_like_date(cell) || (!number.empty() && names_month(rest))) {
    return "is a date, which a spreadsheet may have made of a cut-off; format the cell as text and "
           "type it again";
  }
  if (!number.empty() && rest.starts_with('/') && looks_numeric(rest.substr(1))) {
    return "is two numbers, and a cut-off is one; for the border between scores of 23 and 24 write "
           "<24 or >=24, and for a titre its dilution";
  }
  const std::string folded = text::folded(rest);
  if (!number.empty() && (folded.starts_with('-') || folded.starts_with("to ")))
    return "is a range, and not a cut-off; give the one value from which a result is positive";
  return "is not a number with at most a sign and a unit, such as 10 or >=10 ppb";
}

}  // namespace

Direction Cutoff::direction() const {
  if (sign == Relation::equal) return Direction::unknown;
  return sign == Relation::less || sign == Relation::at_most ? Direction::low : Direction::high;
}

Cutoff parse_cutoff(std::string_view cell, DecimalMark decimal) {
  cell = text::trim(cell);
  text::refuse_error_value(cell);
  std::string_view rest = without_its_name(cell);
  Cutoff cutoff{.sign = take_sign(rest)};
  const std::string_view number = leading_number(rest);
  rest = without_footnote(text::trim(rest.substr(number.size())), number);
  cutoff.ends_in_plus = rest == "+" && cutoff.direction() != Direction::low;
  if (cutoff.ends_in_plus) {
    rest = {};
    if (cutoff.sign == Relation::equal) cutoff.sign = Relation::at_least;
  }
  if (rest.size() > 2 && rest.front() == '(' && rest.back() == ')' &&
      rest.find_first_of("/%") != std::string::npos)
    rest = rest.substr(1, rest.size() - 2);
  const bool plain =
      !number.empty() && is_unit(rest) && !names_month(rest) && !text::looks_like_date(cell);
  const std::optional<double> value = plain ? parse_measure(number, decimal) : std::nullopt;
  if (!value) throw InputError(text::in_quotes(cell) + " " + why_no_cutoff(cell, number, rest));
  cutoff.value = *value + 0.0;  // Not -0.
  cutoff.unit = rest;
  return cutoff;
}

std::optional<Cutoff> cutoff_in(std::string_view cell, DecimalMark decimal) {
  if (number_in_cutoff(cell).empty()) return {};
  try {
    return parse_cutoff(cell, decimal);
  } catch (const InputError&) {
    return {};
  }
}

std::string_view number_in_cutoff(std::string_view cell) {
  cell = without_its_name(text::trim(cell));
  take_sign(cell);
  return leading_number(cell);
}

std::size_t first_sign_in(std::string_view text) {
  return std::min({text.find_first_of("<>"), text.find("≤"), text.find("≥")});
}

std::string unit_key(std::string_view unit) {
  std::string key = text::folded(unit);
  std::erase(key, ' ');
  for (const std::string_view micro : {"μ", "mc"}) {
    if (key.starts_with(micro)) key.replace(0, micro.size(), "u");
  }
  for (const std::string_view alike :
       {"ng/ml ug/l", "pg/ml ng/l", "ug/ml mg/l", "mg/ml g/l", "miu/ml iu/l", "uiu/ml miu/l",
        "u/ml ku/l", "points point pts pt", "% percent pct"}) {
    if (text::is_one_of(key, alike)) return std::string(alike.substr(0, alike.find(' ')));
  }
  return key;
}

}  // namespace metabenefit::data::cells
