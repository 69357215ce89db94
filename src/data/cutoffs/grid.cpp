#include "data/cutoffs/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "data/cells/numbers.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit::data::cutoffs {
namespace {

using Groups = std::array<std::vector<double>, 2>;

// A few measurements are no scale, and must not be given away as its values.
std::vector<double> short_scale(const Groups& values) {
  std::set<double> levels;
  for (const std::vector<double>& group : values) {
    for (auto at = group.begin(); at != group.end(); at = std::upper_bound(at, group.end(), *at)) {
      levels.insert(*at);
      if (levels.size() > limits::kMarkerCutoffs + 1) return {};
    }
  }
  const bool is_score =
      *levels.rbegin() - *levels.begin() <= limits::kMarkerCutoffs &&
      std::all_of(levels.begin(), levels.end(), [](double x) { return x == std::floor(x); });
  if (!is_score && values[0].size() + values[1].size() < 3 * levels.size()) return {};
  return {levels.begin(), levels.end()};
}

std::vector<double> distinct_quantiles(const Groups& values) {
  const auto share_up_to = [&](double value) {
    double sum = 0;
    double groups = 0;
    for (const std::vector<double>& group : values) {
      if (group.empty()) continue;
      const auto count = std::upper_bound(group.begin(), group.end(), value) - group.begin();
      sum += static_cast<double>(count) / static_cast<double>(group.size());
      ++groups;
    }
    return sum / groups;
  };
  std::set<double> quantiles;
  for (std::size_t i = 0; i < limits::kMarkerCutoffs; ++i) {
    const double share = (static_cast<double>(i) + 0.5) / limits::kMarkerCutoffs;
    double quantile = HUGE_VAL;
    for (const std::vector<double>& group : values) {
      const auto first = std::partition_point(group.begin(), group.end(),
                                              [&](double x) { return share_up_to(x) < share; });
      if (first != group.end()) quantile = std::min(quantile, *first);
    }
    quantiles.insert(quantile);
  }
  return {quantiles.begin(), quantiles.end()};
}

// The multiple of the largest step (10, 5, 1, 0.5 and so on) that has one between the bounds.
double roundest(double value, double lower, double upper) {
  constexpr int kDigits = 15;
  const double size = std::max(std::abs(lower), std::abs(upper));
  const int top = size > 0 ? static_cast<int>(std::floor(std::log10(size))) : 0;
  for (int power = top; power > top - kDigits; --power) {
    for (const double step : {10, 5}) {
      const double steps = value / std::pow(10.0, power) / step;
      const double near = std::round(steps);
      for (const double count : {near, near < steps ? near + 1 : near - 1}) {
        // By way of its digits, so that it is the very number that a cell with them holds.
        const std::optional<double> round =
            cells::parse_number(fmt::format("{:.0f}e{}", count * step, power));
        if (round && *round >= lower && *round <= upper) return *round + 0.0;
      }
    }
  }
  return value;
}

}  // namespace

std::vector<double> grid_for(const Groups& values) {
  if (values[0].empty() && values[1].empty()) return {};
  if (std::vector<double> levels = short_scale(values); !levels.empty()) return levels;
  const std::vector<double> quantiles = distinct_quantiles(values);
  std::set<double> grid;
  for (std::size_t i = 0; i < quantiles.size(); ++i) {
    const double value = quantiles[i];
    grid.insert(roundest(value, std::midpoint(quantiles[i > 0 ? i - 1 : i], value),
                         std::midpoint(value, quantiles[std::min(i + 1, quantiles.size() - 1)])));
  }
  return {grid.begin(), grid.end()};
}

}  // namespace metabenefit::data::cutoffs
