#include "analyses/cutoffs/scale.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

// The least of 1, 10, 100 and so on that makes every value whole.
double units_in_one(const std::vector<double>& values) {
  constexpr double kFinest = 1e15;
  double units = 1;
  for (const double value : values) {
    while (units < kFinest &&
           std::abs(value * units - std::round(value * units)) > 1e-9 * std::abs(value * units))
      units *= 10;
  }
  return units;
}

// The least of 1, 2, 5, 10 and so on that is no less.
double round_step_from(double rough) {
  const double power = std::pow(10, std::floor(std::log10(std::max(rough, 1.0))));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (rough <= step * power) return step * power;
  }
  return 10 * power;
}

}  // namespace

std::vector<double> distinct(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

Scale::Scale(const CutoffTable& table, bool of_risks) {
  std::vector<double> all;
  for (const CutoffStudy& study : table.studies) {
    for (const AtCutoff& row : study.rows) all.push_back(row.cutoff);
  }
  // Sorted, so that not even the rounding of the sums depends on the order of the rows.
  std::sort(all.begin(), all.end());
  reported_ = distinct(all);
  numeric::ensure(reported_.size() > 1, "a scale has two cut-offs");
  kind_ = of_risks ? Kind::logit : all[0] > 0 ? Kind::logarithm : Kind::plain;
  const auto rows = static_cast<double>(all.size());
  for (const double cutoff : all) mean_ += transformed(cutoff) / rows;
  double variance = 0;
  for (const double cutoff : all) variance += std::pow(transformed(cutoff) - mean_, 2) / (rows - 1);
  signed_sd_ = (table.low_is_positive ? -1 : 1) * std::sqrt(variance);
}

double Scale::transformed(double cutoff) const {
  if (kind_ == Kind::plain) return cutoff;
  return kind_ == Kind::logit ? numeric::logit(cutoff) : std::log(cutoff);
}

bool Scale::spans_ratios_from(double lowest) const {
  constexpr double kWideRatio = 12;
  constexpr double kLongestScore = 30;
  const bool is_short_score = range().upper <= kLongestScore && units_in_one(reported_) == 1;
  return range().upper > kWideRatio * lowest && !is_short_score;
}

// It counts in whole units, so that each value is the nearest double to its decimal.
std::vector<double> Scale::round_values(std::size_t wanted) const {
  const double units = units_in_one(reported_);
  const double first = std::round(range().lower * units);
  const double last = std::round(range().upper * units);
  const bool wide = is_wide();
  const double stride =
      (wide ? std::log(last / first) : last - first) / static_cast<double>(wanted);
  const auto step_at = [&](double value) {
    return round_step_from(wide ? 0.8 * stride * value : stride);
  };
  std::vector<double> values;
  double at = std::ceil(first / step_at(first)) * step_at(first);
  while (at <= last && values.size() < 4 * wanted) {
    values.push_back(at / units + 0.0);
    at = (std::floor(at / step_at(at)) + 1) * step_at(at);
  }
  return distinct(std::move(values));
}

std::vector<double> Scale::evenly(std::size_t count) const {
  const auto [first, last] = range();
  const bool wide = is_wide();
  std::vector<double> values;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(count - 1);
    values.push_back(wide ? first * std::pow(last / first, share) : std::lerp(first, last, share));
  }
  return values;
}

std::vector<double> Scale::grid() const {
  constexpr std::size_t kMostReported = 24;
  constexpr std::size_t kRoundValues = 14;
  return reported_.size() <= kMostReported ? reported_ : round_values(kRoundValues);
}

std::optional<double> most_reported(const CutoffTable& table) {
  std::map<double, std::size_t> studies;
  std::size_t most = 0;
  for (const CutoffStudy& study : table.studies) {
    for (const AtCutoff& row : study.rows) most = std::max(most, ++studies[row.cutoff]);
  }
  std::erase_if(studies, [&](const auto& entry) { return entry.second < most; });
  if (studies.size() > 1 || table.is_from_marker) return {};
  return studies.begin()->first;
}

}  // namespace metabenefit::analyses::cutoffs
