#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "numeric/batch.hpp"

namespace metabenefit {

using PerChain = std::array<double, kBatch>;

/// The inverse metric: dense for the global coordinates, the identity for the local ones.
struct Metric {
  std::size_t globals = 0;
  std::vector<double> factor;  ///< Lower Cholesky factor of their covariance, row-major.
};

/// Moves the momentum along the gradient for `kick` steps, then `from` along the momentum for
/// `drift` steps into `to`. The local coordinates turn exactly as under a standard normal, and are
/// kicked only by the rest of their gradient, which allows a longer step when they are many.
struct Leap {
  const double* gradient;
  double kick;
  const double* from;
  double drift;
  double* to;
};
void leap(const Metric& metric, const PerChain& step, const Leap& move, std::span<double> momentum);

PerChain kinetic_energy(std::span<const double> momentum);

/// Copies the chains whose flag is not zero.
void copy_chains(const PerChain& flags, std::span<const double> from, std::span<double> to);

}  // namespace metabenefit
