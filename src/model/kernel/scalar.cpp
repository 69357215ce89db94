#include "model/kernel/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::model::kernel {

using mcmc::Guess;

Guess ScalarParameter::moments() const {
  constexpr double kTwoOverPi = 2 / std::numbers::pi;
  switch (law) {
    case Law::fixed:
      return {a, 0};
    case Law::halfnormal:
      return {b * std::sqrt(kTwoOverPi), b * std::sqrt(1 - kTwoOverPi)};
    case Law::uniform:
      return {(a + b) / 2, (b - a) / std::sqrt(12)};
    case Law::beta:
      return {a / (a + b), std::sqrt(a * b / (a + b + 1)) / (a + b)};
    case Law::normal:
      break;
  }
  return {a, b};
}

Interval ScalarParameter::inner_range() const {
  const auto [mean, sd] = moments();
  const Interval wide{mean - 6 * sd, mean + 6 * sd};
  if (law == Law::fixed || law == Law::normal) return wide;
  const Interval bounds = law == Law::uniform ? Interval{a, b}
                          : law == Law::beta  ? Interval{0, 1}
                                              : Interval{0, 2 * wide.upper};
  constexpr double kReach = 0.9;
  return {std::max(wide.lower, std::lerp(mean, bounds.lower, kReach)),
          std::min(wide.upper, std::lerp(mean, bounds.upper, kReach))};
}

Guess ScalarParameter::coordinate_of(const Guess& value) const {
  if (law == Law::normal) return value;
  if (law == Law::halfnormal)
    return guess_positive(value.centre, std::min(value.scale / value.centre, 0.75));
  const Interval bounds = law == Law::uniform ? Interval{a, b} : Interval{0, 1};
  const double width = bounds.upper - bounds.lower;
  const double share = (value.centre - bounds.lower) / width;
  return {numeric::logit(share), std::min(value.scale / (width * share * (1 - share)), 1.0)};
}

void ScalarParameter::ensure_proper() const {
  const bool spread = law == Law::uniform ? a < b : b > 0 && (law != Law::beta || a > 0);
  numeric::ensure(std::isfinite(a + b) && (!is_free() || spread), "a parameter's prior is proper");
}

std::vector<std::string> names_of(std::span<const ScalarParameter> parameters) {
  std::vector<std::string> names;
  for (const ScalarParameter& parameter : parameters) {
    if (parameter.is_free()) names.push_back(parameter.name);
  }
  return names;
}

Guess guess_positive(double value, double relative_error) {
  const double slope = -std::expm1(-value);
  return {value + std::log(slope), relative_error * value / slope};
}

}  // namespace metabenefit::model::kernel
