#include "mcmc/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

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

// Returns the mean, and leaves in each total what its run's mean exceeds that by, for runs of equal
// length.
double centre_totals(const Runs& runs, std::span<double> totals) {
  const double mean =
      std::reduce(totals.begin(), totals.end()) / static_cast<double>(runs.iterations * kChains);
  const double scale = static_cast<double>(runs.count) / static_cast<double>(runs.iterations);
  for (std::size_t run = 0, first = 0; run < runs.count; ++run) {
    const std::size_t end = runs.start(run + 1);
    const double expected = mean * static_cast<double>(end - std::exchange(first, end)) / kChains;
    for (double& total : totals.subspan(run * kChains, kChains)) total = (total - expected) * scale;
  }
  return mean;
}

double centre_by_run(std::span<const double> series, Series& totals) {
  const Runs runs(series.size());
  totals.resize(runs.totals());
  total_by_run(series, totals);
  return series[0] + centre_totals(runs, totals);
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

double SplitChains::autocovariance(std::size_t lag) {
  const std::size_t half = length_ * kChains;
  while (autocovariances_.size() <= lag) {
    const std::size_t shift = autocovariances_.size() * kChains;
    const auto of_half = [&](std::size_t start) {
      return numeric::lagged_dots(std::span(centred_).subspan(start, half - shift),
                                  &centred_[start + shift], kChains);
    };
    const std::array first = of_half(0);
    const std::array second = of_half(half + kPadding);
    for (std::size_t i = 0; i < first.size(); ++i)
      autocovariances_.push_back((first[i] + second[i]) / static_cast<double>(2 * half));
  }
  return autocovariances_[lag];
}

double SplitChains::rhat() {
  const auto length = static_cast<double>(length_);
  const double within = autocovariance(0);
  return std::sqrt((within + variance_of(means_)) / (within * length / (length - 1)));
}

double SplitChains::ess() {
  const auto length = static_cast<double>(length_);
  const double within = autocovariance(0);
  const double total = within + variance_of(means_);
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

double SplitChains::mcse() { return variance_ == 0 ? 0 : std::sqrt(variance_ / ess()); }

double Summariser::error_of(std::span<const double> series) {
  chains_.assign(series);
  return chains_.mcse();
}

Estimate Summariser::mean(std::span<const double> series) {
  if (series.size() < 3 * Runs::kMost * kChains) {
    const double error = error_of(series);
    return {.value = chains_.mean(), .mcse = error};
  }
  const double mean = centre_by_run(series, totals_[0]);
  return {.value = mean, .mcse = error_of(totals_[0])};
}

std::vector<Estimate> Summariser::means(std::span<const numeric::Sum> sums) {
  std::vector<Estimate> all;
  if (sums.empty()) return all;
  const double a = centre_by_run(sums[0].a.values, totals_[0]);
  const double b = centre_by_run(sums[0].b.values, totals_[1]);
  values_.resize(totals_[0].size());
  for (const numeric::Sum& sum : sums) {
    numeric::combine({sum.a.factor, totals_[0]}, {sum.b.factor, totals_[1]}, 0, values_);
    all.push_back(
        {.value = sum.a.factor * a + (sum.b.factor * b + sum.shift), .mcse = error_of(values_)});
  }
  return all;
}

std::vector<Estimate> Summariser::means(const Runs& runs, std::span<double> totals) {
  std::vector<Estimate> all;
  for (std::size_t first = 0; first < totals.size(); first += runs.totals()) {
    const std::span<double> own = totals.subspan(first, runs.totals());
    const double mean = centre_totals(runs, own);
    all.push_back({.value = mean, .mcse = error_of(own)});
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
  worked_out_.resize(sum.a.values.size());
  numeric::combine(sum, worked_out_);
  return with_interval(mean, worked_out_);
}

Estimate Summariser::operator()(std::span<const double> series) {
  return with_interval(mean(series), series);
}

}  // namespace metabenefit::mcmc
