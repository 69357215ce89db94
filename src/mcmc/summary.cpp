#include "mcmc/summary.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ensure.hpp"

namespace metabenefit::mcmc {
namespace {

constexpr std::size_t kPadding = 3 * kChains;

// Exactly 0 where all are equal.
double variance_of(const SplitChains::HalfMeans& means) {
  const auto count = static_cast<double>(means.size());
  double shift = 0;
  for (const double mean : means) shift += (mean - means[0]) / count;
  double squares = 0;
  for (const double mean : means) squares += std::pow(mean - means[0] - shift, 2);
  return squares / (count - 1);
}

// Of half chains of this length, with this variance between their means.
template <class Autocovariance>
double effective_size(double length, double between, const Autocovariance& autocovariance) {
  const double within = autocovariance(0);
  const double total = within + between;
  if (!(total > 0)) return kMissing;
  const auto correlation = [&](std::size_t lag) {
    return 1 - (within * length / (length - 1) - autocovariance(lag)) / total;
  };

  double sum_of_pairs = 0;
  double even = 1;
  double pair = even + correlation(1);
  double smallest_pair = pair;
  for (std::size_t lag = 0; static_cast<double>(lag) < length - 5 && pair > 0;) {
    smallest_pair = std::min(smallest_pair, pair);
    sum_of_pairs += smallest_pair;
    lag += 2;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  // The last even lag steadies the estimate for antithetic chains.
  const double last = pair >= 0 ? even : std::max(even, 0.0);
  const double draws = 2 * kChains * length;
  return draws / std::max(2 * sum_of_pairs + last - 1, 1 / std::log10(draws));
}

}  // namespace

void SplitChains::assign(std::span<const double> series) {
  numeric::ensure(series.size() % kChains == 0 && series.size() >= 2 * kChains,
                  "a series has at least two whole iterations");
  length_ = series.size() / kChains / 2;
  const std::size_t half = length_ * kChains;
  centred_.resize(2 * (half + kPadding));
  for (std::size_t side = 0; side < 2; ++side) {
    const std::span<double> own =
        std::span(centred_).subspan(side * (half + kPadding), half + kPadding);
    numeric::centre_columns(side == 0 ? series.first(half) : series.last(half),
                            std::span(means_).subspan(side * kChains, kChains), own.first(half));
    std::ranges::fill(own.last(kPadding), 0);
  }
  autocovariances_.clear();

  const auto halves = static_cast<double>(means_.size());
  double shift = 0;
  for (const double mean : means_) shift += (mean - means_[0]) / halves;
  const double centre = means_[0] + shift;
  double distance = 0;
  double squares = static_cast<double>(length_) *
                   (autocovariance(0) * halves + variance_of(means_) * (halves - 1));
  for (const double x : series.subspan(half, series.size() - 2 * half)) {
    distance += x - centre;
    squares += (x - centre) * (x - centre);
  }
  const auto size = static_cast<double>(series.size());
  mean_ = centre + distance / size;
  variance_ = (squares - distance * distance / size) / (size - 1);
}

std::array<double, 4> SplitChains::covariances(const SplitChains& other, std::size_t first) const {
  const std::size_t half = length_ * kChains;
  std::array<double, 4> sums{};
  for (const std::size_t start : {std::size_t{0}, half + kPadding}) {
    const std::array<double, 4> products =
        numeric::lagged_dots(std::span(centred_).subspan(start, half - first * kChains),
                             &other.centred_[start + first * kChains], kChains);
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] += products[i] / static_cast<double>(2 * half);
  }
  return sums;
}

double SplitChains::autocovariance(std::size_t lag) {
  while (autocovariances_.size() <= lag)
    std::ranges::copy(covariances(*this, autocovariances_.size()),
                      std::back_inserter(autocovariances_));
  return autocovariances_[lag];
}

double SplitChains::rhat() {
  const auto length = static_cast<double>(length_);
  const double within = autocovariance(0);
  return std::sqrt((within + variance_of(means_)) / (within * length / (length - 1)));
}

double SplitChains::ess() {
  return effective_size(static_cast<double>(length_), variance_of(means_),
                        [&](std::size_t lag) { return autocovariance(lag); });
}

double SplitChains::mcse() { return variance_ == 0 ? 0 : std::sqrt(variance_ / ess()); }

Estimate Summariser::mean(std::span<const double> series) {
  chains_.assign(series);
  return {.value = chains_.mean(), .mcse = chains_.mcse()};
}

std::span<const double> Summariser::worked_out(const numeric::Sum& sum) {
  values_.resize(sum.a.values.size());
  numeric::combine(sum, values_);
  return values_;
}

// Every moment of a sum follows from those of its two series.
std::vector<Estimate> Summariser::means(std::span<const numeric::Sum> sums) {
  constexpr std::size_t kFewestToShare = 4;
  std::vector<Estimate> all;
  if (sums.size() < kFewestToShare) {
    for (const numeric::Sum& sum : sums) all.push_back(mean(worked_out(sum)));
    return all;
  }
  chains_.assign(sums[0].a.values);
  second_.assign(sums[0].b.values);
  const auto length = static_cast<double>(chains_.length_);
  std::vector<double> crossed;
  for (const numeric::Sum& sum : sums) {
    const double a = sum.a.factor;
    const double b = sum.b.factor;
    const auto autocovariance = [&](std::size_t lag) {
      while (crossed.size() <= lag) {
        const std::array ahead = chains_.covariances(second_, crossed.size());
        const std::array behind = second_.covariances(chains_, crossed.size());
        for (std::size_t i = 0; i < ahead.size(); ++i) crossed.push_back(ahead[i] + behind[i]);
      }
      return a * a * chains_.autocovariance(lag) + a * b * crossed[lag] +
             b * b * second_.autocovariance(lag);
    };
    SplitChains::HalfMeans means;
    for (std::size_t i = 0; i < means.size(); ++i)
      means[i] = a * chains_.means_[i] + b * second_.means_[i];
    const double between = variance_of(means);
    const auto halves = static_cast<double>(means.size());
    const double variance =
        length * (autocovariance(0) * halves + between * (halves - 1)) / (length * halves - 1);
    all.push_back({.value = a * chains_.mean() + (b * second_.mean() + sum.shift),
                   .mcse = variance <= 0 ? 0
                                         : std::sqrt(variance / effective_size(length, between,
                                                                               autocovariance))});
  }
  return all;
}

Estimate Summariser::with_interval(Estimate mean, std::span<const double> series) {
  const Interval interval = mean.mcse == 0 ? Interval{mean.value, mean.value} : interval_(series);
  mean.lower = interval.lower;
  mean.upper = interval.upper;
  return mean;
}

Estimate Summariser::with_interval(const Estimate& mean, const numeric::Sum& sum) {
  return with_interval(mean, worked_out(sum));
}

Estimate Summariser::operator()(std::span<const double> series) {
  return with_interval(mean(series), series);
}

}  // namespace metabenefit::mcmc
