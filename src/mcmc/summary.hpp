#pragma once

#include <cmath>
#include <span>

#include "mcmc/draws.hpp"
#include "metabenefit/estimate.hpp"
#include "numeric/quantiles.hpp"

namespace metabenefit::mcmc {

/// Moments of a series whose chains are each split in two (Vehtari et al. 2021).
/// One object serves many series in turn and reuses its memory.
class SplitChains {
 public:
  /// Of an odd number of iterations, the middle one is left out of all but the mean.
  void assign(std::span<const double> series);

  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double sd() const { return std::sqrt(variance_); }
  [[nodiscard]] double rhat() const;
  /// By Geyer's initial monotone sequence. Missing for a constant series.
  [[nodiscard]] double ess() const;
  [[nodiscard]] double mcse() const;

 private:
  [[nodiscard]] double autocovariance(std::size_t lag) const;

  numeric::AlignedVector centred_;
  double length_ = 0;  ///< Of a half chain.
  double mean_ = 0;
  double within_ = 0;   ///< Mean squared distance from the half chain's own mean.
  double between_ = 0;  ///< Variance of the means of the half chains.
  double variance_ = 0;
};

/// Posterior summaries of series, with memory of its own: use one per thread.
class Summariser {
 public:
  /// The mean and its Monte Carlo standard error.
  Estimate mean(std::span<const double> series);
  /// The same with the equal-tailed 95% interval.
  Estimate operator()(std::span<const double> series);

 private:
  SplitChains chains_;
  numeric::IntervalFinder interval_;
};

}  // namespace metabenefit::mcmc
