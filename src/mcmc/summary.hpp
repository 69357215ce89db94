#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "mcmc/draws.hpp"
#include "mcmc/runs.hpp"
#include "metabenefit/estimate.hpp"
#include "numeric/arrays.hpp"
#include "numeric/quantiles.hpp"

namespace metabenefit::mcmc {

/// Moments of a series whose chains are each split in two (Vehtari et al. 2021).
/// One object serves many series in turn and reuses its memory.
class SplitChains {
 public:
  using HalfMeans = std::array<double, 2 * kChains>;

  /// Of an odd number of iterations, the middle one is left out of all but the mean.
  void assign(std::span<const double> series);

  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double sd() const { return std::sqrt(variance_); }
  [[nodiscard]] double rhat();
  /// By Geyer's initial monotone sequence. Missing for a constant series.
  [[nodiscard]] double ess();
  [[nodiscard]] double mcse();

 private:
  double autocovariance(std::size_t lag);

  numeric::AlignedVector centred_;  ///< Each half, followed by zeros.
  std::vector<double> autocovariances_;
  HalfMeans means_{};
  std::size_t length_ = 0;  ///< Of a half chain.
  double mean_ = 0;
  double variance_ = 0;
};

/// Posterior summaries of series, with memory of its own: use one per thread.
class Summariser {
 public:
  /// The mean and its Monte Carlo standard error.
  Estimate mean(std::span<const double> series);
  /// The same for sums that differ only in their factors and shifts, at little more than the cost
  /// of two.
  std::vector<Estimate> means(std::span<const numeric::Sum> sums);
  /// The same for each of several quantities, from their totals by run, which it uses up.
  std::vector<Estimate> means(const Runs& runs, std::span<double> totals);
  /// The mean, its error, and the equal-tailed 95% interval.
  Estimate operator()(std::span<const double> series);
  /// Adds to a mean the interval of these draws.
  Estimate with_interval(Estimate mean, std::span<const double> series);
  Estimate with_interval(const Estimate& mean, const numeric::Sum& sum);

 private:
  double error_of(std::span<const double> series);

  SplitChains chains_;
  std::array<Series, 2> totals_;
  Series values_;
  Series worked_out_;
  numeric::IntervalFinder interval_;
};

}  // namespace metabenefit::mcmc
