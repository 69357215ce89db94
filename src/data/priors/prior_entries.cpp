#include "data/priors/prior_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "metabenefit/error.hpp"
#include "metabenefit/estimate.hpp"
#include "text/text.hpp"

namespace metabenefit::data::priors {
namespace {

struct Kind {
  std::vector<Family> families;
  Interval range;
};

Kind kind_of(std::size_t parameter) {
  constexpr double kHuge = std::numeric_limits<double>::max();
  if (parameter < 3) return {{Family::normal, Family::uniform}, {-kHuge, kHuge}};
  if (parameter < 6) {
    return {{Family::halfnormal, Family::lognormal, Family::normal, Family::uniform}, {0, kHuge}};
  }
  return {{Family::fisher, Family::normal, Family::uniform}, {-1, 1}};
}

}  // namespace

std::size_t prior_parameter_index(std::string_view name) {
  const std::string key = text::name_key(name);
  for (std::size_t i = 0; i < kPriorParameters.size(); ++i) {
    if (text::name_key(kPriorParameters[i]) == key) return i;
  }
  throw InputError(fmt::format(
      "{} is not a parameter; they are {}", text::in_quotes(name),
      text::listed({kPriorParameters.begin(), kPriorParameters.end()}, kPriorParameters.size())));
}

std::optional<EntryFault> find_fault(const PriorEntry& entry) {
  const Kind kind = kind_of(prior_parameter_index(entry.parameter));
  const auto [family, a, b] = entry.distribution;
  if (entry.threshold && !(*entry.threshold > 0 && *entry.threshold < 1)) {
    return {{"threshold", fmt::format("{} is not strictly between 0 and 1", *entry.threshold)}};
  }
  if (std::find(kind.families.begin(), kind.families.end(), family) == kind.families.end()) {
    std::vector<std::string> names;
    for (const Family one : kind.families)
      names.emplace_back(kFamilyNames[static_cast<std::size_t>(one)]);
    return {{"distribution",
             fmt::format("the distributions for {} are {}", entry.parameter, text::listed(names))}};
  }
  if (!std::isfinite(a)) return {{"a", "a number is needed"}};
  if (!std::isfinite(b)) return {{"b", "a number is needed"}};
  if (family == Family::halfnormal && a != 0) {
    return {{"a", "a half-normal prior starts at 0, so a must be 0 or empty"}};
  }
  if (family != Family::uniform) {
    if (b > 0) return {};
    return {{"b", fmt::format("the standard deviation is {} and must be above 0", b)}};
  }
  if (a >= b) return {{"b", fmt::format("the upper limit {} must be above the lower, {}", b, a)}};
  if (a < kind.range.lower || b > kind.range.upper) {
    return {{a < kind.range.lower ? "a" : "b",
             fmt::format("{} cannot take every value from {} to {}", entry.parameter, a, b)}};
  }
  return {};
}

}  // namespace metabenefit::data::priors
