#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "numeric/batch.hpp"

namespace metabenefit::mcmc {

/// One number for each chain of a batch.
using PerChain = std::array<double, numeric::kBatch>;

/// A normal stand-in for the global coordinates; that of the effects' is the standard normal.
struct Gaussian {
  std::vector<double> centre;
  std::vector<double> covariance;
  std::vector<double> factor;  ///< Its lower Cholesky factor, row-major.
};

/// The sizes of one kick and of the drift after it, in steps.
struct Stage {
  double kick;
  double drift;
};

/// Stage 0 to `steps` of a trajectory, which needs at least two steps. The kicks are a quadrature
/// of the force along the path. Leapfrog's is the trapezoid rule; shorter steps at the two ends
/// make it exact for cubics, so the step need hardly shrink as coordinates multiply.
Stage stage_of(std::size_t number, std::size_t steps);

/// Kicks the velocity by the part of the gradient that the Gaussian does not explain, then moves
/// `from` into `to` exactly as the Gaussian alone would: by a rotation around its centre.
struct Leap {
  Stage stage;
  const double* gradient;
  const double* from;
  double* to;
};
void leap(const Gaussian& gaussian, const PerChain& step, const Leap& move,
          std::span<double> velocity);

/// Turns standard normal momenta into velocities, and back.
void to_velocity(const Gaussian& gaussian, std::span<double> momentum);
void to_momentum(const Gaussian& gaussian, std::span<double> velocity);

PerChain kinetic_energy(std::span<const double> momentum);

/// Copies the chains whose flag is not zero.
void copy_chains(const PerChain& flags, std::span<const double> from, std::span<double> to);

}  // namespace metabenefit::mcmc
