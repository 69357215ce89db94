#include "data/cells/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "data/cells/numbers.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cells {

using text::in_quotes;
using text::trim;

namespace {

struct Sign {
  std::string_view text;
  Relation relation;
};

constexpr std::array kSigns{
    Sign{"!=", Relation::unequal}, Sign{"<=", Relation::at_most}, Sign{">=", Relation::at_least},
    Sign{"==", Relation::equal},   Sign{"=", Relation::equal},    Sign{"<>", Relation::unequal},
    Sign{"≠", Relation::unequal},  Sign{"≤", Relation::at_most},  Sign{"≥", Relation::at_least},
    Sign{"<", Relation::less},     Sign{">", Relation::greater}};

// Counting in whole units of 1e-12 keeps 0.1 + 2 * 0.1 from becoming 0.30000000000000004.
void append_range(std::string_view text, std::vector<double>& values) {
  constexpr double kUnits = 1e12;
  const std::vector<std::string_view> parts = text::split(text, ':');
  if (parts.size() > 3) throw InputError(in_quotes(text) + " is not a range first:last:step");
  const double first = std::round(required_share(parts[0]) * kUnits);
  const double last = std::round(required_share(parts[1]) * kUnits);
  const double step = std::round((parts.size() == 3 ? required_share(parts[2]) : 0.01) * kUnits);
  if (!(step > 0 && first <= last)) {
    throw InputError(in_quotes(text) + " does not go upwards; a range is first:last:step");
  }
  const double count = std::floor((last - first) / step) + 1;
  if (!(count + static_cast<double>(values.size()) <= limits::kThresholds)) {
    throw InputError(fmt::format("{} gives more than the limit of {} values", in_quotes(text),
                                 text::with_commas(limits::kThresholds)));
  }
  for (int i = 0; i < static_cast<int>(count); ++i) values.push_back((first + i * step) / kUnits);
}

}  // namespace

double required_share(std::string_view text) {
  if (const std::optional<double> value = parse_share(text)) return *value;
  throw InputError(in_quotes(text) + " is not a number such as 0.15 or 15%");
}

void require_share(double value) {
  if (value > 0 && value < 1) return;
  const bool percentage = value > 1 && value < 100;
  throw InputError(
      fmt::format("{} is not strictly between 0 and 1{}", value,
                  percentage ? fmt::format("; for a percentage write {}%", value) : ""));
}

void check_shares(std::string_view key, const std::vector<double>& values, std::size_t most) {
  try {
    if (values.size() > most) {
      throw InputError(fmt::format("{} values are more than the limit of {}", values.size(), most));
    }
    for (const double value : values) require_share(value);
  } catch (const InputError& cause) {
    throw InputError(fmt::format("{}: {}", text::option(key), cause.what()));
  }
}

std::vector<double> parse_values(std::string_view text) {
  std::vector<double> values;
  for (const std::string_view item : text::split(text, ',')) {
    if (item.find(':') == std::string::npos) {
      values.push_back(required_share(item));
    } else {
      append_range(item, values);
    }
  }
  return values;
}

std::vector<double> parse_cutoffs(std::string_view text) {
  std::vector<double> values;
  for (const std::string_view item : text::split(text, ',')) {
    std::string plain(item);
    std::erase(plain, '%');
    const auto colons = std::count(plain.begin(), plain.end(), ':');
    if (colons == 0) {
      const std::optional<double> value = parse_number(plain);
      if (!value) throw InputError(in_quotes(item) + " is not a number");
      values.push_back(*value);
    } else {
      append_range(colons == 1 ? plain + ":1" : plain, values);
    }
  }
  return values;
}

std::vector<double> hundredths(int last) {
  std::vector<double> values;
  for (int i = 1; i <= last; ++i) values.push_back(i / 100.0);
  return values;
}

Assignment parse_assignment(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign == std::string::npos || trim(text.substr(0, sign)).empty()) {
    throw InputError(in_quotes(text) + " is not of the form name=value");
  }
  return {std::string(trim(text.substr(0, sign))), std::string(trim(text.substr(sign + 1)))};
}

Condition parse_condition(std::string_view text) {
  // A column's name may hold < or >, as in "age>65=yes", so signs with = are looked for first.
  const std::size_t equals = text.find('=');
  for (const auto& [sign, relation] : kSigns) {
    const std::size_t at = text.find(sign);
    if (at == std::string::npos || at > equals) continue;
    Condition condition{std::string(trim(text.substr(0, at))),
                        std::string(trim(text.substr(at + sign.size()))), relation};
    if (condition.name.empty()) break;
    const bool ordered = relation != Relation::equal && relation != Relation::unequal;
    if (ordered && !text::looks_like_date(condition.value) &&
        !parse_measure(condition.value, DecimalMark::point)) {
      throw InputError(
          fmt::format("{} compares numbers, and {} is not one", sign, in_quotes(condition.value)));
    }
    return condition;
  }
  throw InputError(in_quotes(text) + " is not of the form name=value, or with !=, <, <=, > or >=");
}

std::string condition_text(const Condition& condition) {
  const auto sign = std::find_if(kSigns.begin(), kSigns.end(), [&](const Sign& x) {
    return x.relation == condition.relation && x.text != "==";
  });
  return fmt::format("{}{}{}", condition.name, sign->text, condition.value);
}

}  // namespace metabenefit::data::cells
