#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "metabenefit/evidence.hpp"
#include "numeric/optimise.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::accuracy {

inline constexpr std::array<std::string_view, 2> kMarginNames{"sensitivity", "specificity"};

/// One binomial. It may have no trials.
struct Observation {
  double successes = 0;
  double trials = 0;
  std::vector<double> design;  ///< What multiplies each fixed effect.
};

/// The true positives (margin 0) or the true negatives (margin 1).
inline Observation observation(const FractionalCounts& n, std::size_t margin) {
  return {margin == 0 ? n.tp : n.tn, margin == 0 ? n.diseased() : n.healthy()};
}

/// The two margins of one two-by-two table.
using GlmmRow = std::array<Observation, 2>;

/// The Cholesky factor [[a, 0], [b, c]] of a covariance. With no bound on its entries, a variance
/// of 0 and a correlation of 1 or -1 are ordinary points.
struct Factor {
  double a = 0;
  double b = 0;
  double c = 0;

  [[nodiscard]] double variance(std::size_t margin) const {
    return margin == 0 ? a * a : b * b + c * c;
  }
  [[nodiscard]] double covariance() const { return a * b; }
};

/// Which entries of a factor are estimated.
struct RandomEffects {
  std::array<bool, 2> varies{};
  bool correlated = false;

  [[nodiscard]] std::size_t parameters() const {
    return (varies[0] ? 1 : 0) + (varies[1] ? 1 : 0) + (correlated ? 1 : 0);
  }
  [[nodiscard]] Factor read(std::span<const double> entries) const;
  void append(const Factor& factor, std::vector<double>& entries) const;
};

/// Logistic regression with a bivariate normal effect for each row, and optionally another that
/// the rows of a study share. The parameters are the fixed effects, then the estimated entries of
/// the rows' factor, then those of the shared one.
struct Glmm {
  std::vector<std::vector<GlmmRow>> studies;
  std::size_t fixed_effects = 0;
  RandomEffects random;
  RandomEffects shared;

  [[nodiscard]] bool has_two_levels() const { return shared.parameters() > 0; }
  [[nodiscard]] Factor row_factor(std::span<const double> parameters) const {
    return random.read(parameters.subspan(fixed_effects));
  }
  [[nodiscard]] Factor shared_factor(std::span<const double> parameters) const {
    return shared.read(parameters.subspan(fixed_effects + random.parameters()));
  }
};

/// The log likelihood, by Laplace's approximation (1 point) or, for a model of one level, by
/// adaptive Gauss-Hermite quadrature.
numeric::Objective log_likelihood(const Glmm& model, int points, numeric::Runner& runner);

/// Maximum likelihood, from a start for the fixed effects. A model of two levels always takes
/// Laplace's approximation. With many studies, a `similar` fit is a quicker start.
numeric::Maximum fit_glmm(const Glmm& model, const std::vector<double>& start, int points,
                          numeric::Runner& runner, const numeric::Maximum& similar = {});

}  // namespace metabenefit::analyses::accuracy
