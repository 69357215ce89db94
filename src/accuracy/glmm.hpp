#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "metabenefit/evidence.hpp"
#include "numeric/optimise.hpp"
#include "numeric/runner.hpp"

namespace metabenefit {

/// One binomial: the true positives of a study (margin 0) or its true negatives (margin 1).
struct Observation {
  std::size_t margin = 0;
  double successes = 0;
  double trials = 0;
  std::vector<double> design;  ///< What multiplies each fixed effect.
};

inline Observation observation(const Counts& n, std::size_t margin) {
  return {margin, static_cast<double>(margin == 0 ? n.tp : n.tn),
          static_cast<double>(margin == 0 ? n.diseased() : n.healthy())};
}

/// Which entries of the Cholesky factor of the random effects' covariance are estimated.
struct RandomEffects {
  std::array<bool, 2> varies{};
  bool correlated = false;

  [[nodiscard]] std::size_t parameters() const {
    return (varies[0] ? 1 : 0) + (varies[1] ? 1 : 0) + (correlated ? 1 : 0);
  }
};

/// Logistic regression with a bivariate normal effect that the observations of a study share.
struct Glmm {
  std::vector<std::vector<Observation>> studies;
  std::size_t fixed_effects = 0;
  RandomEffects random;
};

/// The factor [[a, 0], [b, c]]. With no bound on its entries, a variance of 0 and a correlation
/// of 1 or -1 are ordinary points.
struct Factor {
  double a = 0;
  double b = 0;
  double c = 0;

  [[nodiscard]] double variance(std::size_t margin) const {
    return margin == 0 ? a * a : b * b + c * c;
  }
  [[nodiscard]] double covariance() const { return a * b; }
};

/// The parameters are the fixed effects, then those of a, b and c that are estimated.
Factor factor_of(const Glmm& model, std::span<const double> parameters);

/// The log likelihood, by Laplace's approximation (1 point) or adaptive Gauss-Hermite quadrature.
Objective log_likelihood(const Glmm& model, int points, Runner& runner);

/// Maximum likelihood, from a start for the fixed effects.
Maximum fit_glmm(const Glmm& model, const std::vector<double>& start, int points, Runner& runner);

}  // namespace metabenefit
