#include "data/patient_values.hpp"

#include <fmt/format.h>

#include "data/numbers.hpp"
#include "data/text.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/estimate.hpp"

namespace metabenefit {

std::optional<bool> parse_binary(std::string_view cell) {
  if (cell == "0" || cell == "1") return cell == "1";
  const std::string word = lower_case(cell);
  if (is_one_of(word, "yes y true t positive pos present +")) return true;
  if (is_one_of(word, "no n false f negative neg absent")) return false;
  const std::optional<double> number = parse_number(cell);
  if (number == 0.0 || number == 1.0) return number == 1.0;
  return {};
}

bool MissingValues::operator()(std::string_view cell) {
  seen_plus_ |= cell == "+";
  seen_minus_ |= cell == "-";
  if (seen_plus_ && seen_minus_) {
    throw InputError(
        R"("-" could be negative or missing; write 1 and 0, or pos and neg, for "+" and "-")");
  }
  return is_missing(cell);
}

std::optional<bool> OutcomeParser::operator()(std::string_view cell) {
  if (missing_(cell)) return {};
  if (event_.empty()) {
    if (const std::optional<bool> outcome = parse_binary(cell)) return *outcome;
    throw InputError(
        in_quotes(cell) +
        " is not 0/1, yes/no or true/false; say which value is the event with --event");
  }
  if (same_value(cell, event_)) return seen_event_ = true;
  constexpr std::size_t kMostValues = 10;
  others_.insert(lower_case(cell));
  if (others_.size() > kMostValues) {
    throw InputError(fmt::format(
        "there are more than {} different outcomes; is this the right column?", kMostValues));
  }
  return false;
}

bool OutcomeParser::understands(std::string_view label) const {
  return event_.empty() ? parse_binary(label).has_value() : !parse_number(event_);
}

std::string OutcomeParser::finish() const {
  if (event_.empty() || (seen_event_ && others_.size() < 2)) return {};
  std::vector<std::string> values;
  for (const std::string& value : others_) values.push_back(in_quotes(value));
  if (!seen_event_ && values.size() > 1) {
    throw InputError(fmt::format("no outcome is the --event {}; the values are {}",
                                 in_quotes(event_), listed(values)));
  }
  return fmt::format("{} as no event.",
                     listed(values, values.size()) +
                         (values.size() > 1 ? " all count" : " is the only value, and counts"));
}

RiskParser::RiskParser(RiskUnit unit, std::string_view name)
    : unit_(unit),
      named_percent_(name.find('%') != std::string::npos ||
                     name_key(name).find("percent") != std::string::npos ||
                     name_key(name).ends_with("pct")) {}

double RiskParser::operator()(std::string_view cell) {
  if (missing_(cell)) return kMissing;
  const bool has_sign = cell.ends_with('%');
  const std::optional<double> risk = unit_ == RiskUnit::percent && !has_sign
                                         ? parse_share(std::string(cell) + "%")
                                         : parse_share(cell);
  if (!risk) {
    if (const std::optional<bool> result = parse_binary(cell)) return *result ? 1 : 0;
    throw InputError(in_quotes(cell) +
                     " is neither a risk, such as 0.12 or 12%, nor a positive or negative result");
  }
  const bool unit_unknown = !has_sign && unit_ == RiskUnit::unknown;
  if (unit_unknown && *risk > 1 && *risk <= 100) {
    throw InputError(
        in_quotes(cell) +
        " is above 1; if the risks are percentages, add --risk-unit percent or give each a % sign");
  }
  if (*risk < 0 || *risk > 1)
    throw InputError(in_quotes(cell) + " is not a risk from 0 to 1, or from 0% to 100%");
  seen_signed_ |= has_sign;
  seen_bare_ |= unit_unknown && *risk > 0;
  if (seen_bare_ && (seen_signed_ || named_percent_)) {
    throw InputError(
        fmt::format("{}, so a value such as 0.5 could be 50% or 0.5%; add --risk-unit probability "
                    "or --risk-unit percent",
                    seen_signed_ ? "only some risks have a % sign"
                                 : "the name says percent but the values have no % sign"));
  }
  return *risk;
}

}  // namespace metabenefit
