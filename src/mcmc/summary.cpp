#include "mcmc/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/arrays.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit::mcmc {

void SplitChains::assign(std::span<const double> series) {
  numeric::ensure(series.size() % kChains == 0 && series.size() >= 2 * kChains,
                  "a series has at least two whole iterations");
  const std::size_t length = series.size() / kChains / 2;
  const std::size_t half = length * kChains;
  length_ = static_cast<double>(length);
  centred_.resize(2 * half);
  std::array<double, 2 * kChains> means{};
  const std::span<double> centred(centred_);
  numeric::centre_columns(series.first(half), std::span(means).first<kChains>(),
                          centred.first(half));
  numeric::centre_columns(series.last(half), std::span(means).last<kChains>(), centred.last(half));
  within_ = autocovariance(0);

  double shift = 0;
  for (const double mean : means) shift += (mean - means[0]) / means.size();
  const double centre = means[0] + shift;
  double spread = 0;
  for (const double mean : means) spread += (mean - centre) * (mean - centre);
  between_ = spread / (means.size() - 1);

  double distance = 0;
  double squares = length_ * (within_ * means.size() + spread);
  for (const double x : series.subspan(half, series.size() - 2 * half)) {
    distance += x - centre;
    squares += (x - centre) * (x - centre);
  }
  const auto size = static_cast<double>(series.size());
  mean_ = centre + distance / size;
  variance_ = (squares - distance * distance / size) / (size - 1);
}

double SplitChains::autocovariance(std::size_t lag) const {
  const std::span<const double> all(centred_);
  const std::size_t half = all.size() / 2;
  const std::size_t overlap = half - lag * kChains;
  const double products = numeric::dot(all.first(overlap), all.subspan(half - overlap, overlap)) +
                          numeric::dot(all.subspan(half, overlap), all.last(overlap));
  return products / static_cast<double>(all.size());
}

double SplitChains::rhat() const {
  return std::sqrt((within_ + between_) / (within_ * length_ / (length_ - 1)));
}

double SplitChains::ess() const {
  const double total = within_ + between_;
  if (!(total > 0)) return kMissing;
  const auto correlation = [&](std::size_t lag) {
    return 1 - (within_ * length_ / (length_ - 1) - autocovariance(lag)) / total;
  };

  double sum_of_pairs = 0;
  double even = 1;
  double pair = even + correlation(1);
  double smallest_pair = pair;
  for (std::size_t lag = 0; static_cast<double>(lag) < length_ - 5 && pair > 0;) {
    smallest_pair = std::min(smallest_pair, pair);
    sum_of_pairs += smallest_pair;
    lag += 2;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  // The last even lag steadies the estimate for antithetic chains.
  const double last = pair >= 0 ? even : std::max(even, 0.0);
  const auto draws = static_cast<double>(centred_.size());
  return draws / std::max(2 * sum_of_pairs + last - 1, 1 / std::log10(draws));
}

double SplitChains::mcse() const { return variance_ == 0 ? 0 : std::sqrt(variance_ / ess()); }

Estimate Summariser::mean(std::span<const double> series) {
  chains_.assign(series);
  return {.value = chains_.mean(), .mcse = chains_.mcse()};
}

Estimate Summariser::operator()(std::span<const double> series) {
  Estimate estimate = mean(series);
  const Interval interval =
      estimate.mcse == 0 ? Interval{estimate.value, estimate.value} : interval_(series);
  estimate.lower = interval.lower;
  estimate.upper = interval.upper;
  return estimate;
}

}  // namespace metabenefit::mcmc
