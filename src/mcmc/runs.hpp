#pragma once

#include <algorithm>
#include <span>

#include "mcmc/draws.hpp"

namespace metabenefit::mcmc {

/// Cuts a series into runs of iterations. Each chain's totals over them give the mean and its Monte
/// Carlo error, so a long series is read once, or never stored at all.
struct Runs {
  /// They give that error to about 2% of itself.
  static constexpr std::size_t kMost = 192;

  explicit Runs(std::size_t draws)
      : iterations(draws / kChains), count(std::min(iterations, kMost)) {}

  /// The place of a run's first draw.
  [[nodiscard]] std::size_t start(std::size_t run) const {
    return run * iterations / count * kChains;
  }
  /// How many totals there are. They lie as the draws of a series do.
  [[nodiscard]] std::size_t totals() const { return count * kChains; }

  std::size_t iterations;
  std::size_t count;
};

/// Of the distances from the first draw, which keeps a constant series exact.
void total_by_run(std::span<const double> series, std::span<double> totals);

}  // namespace metabenefit::mcmc
