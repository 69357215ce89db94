#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "mcmc/target.hpp"
#include "model/kernel/scalar.hpp"
#include "model/kernel/structure.hpp"

// An observation and a covariance each have two halves. The one here holds data, and answers
// before sampling. The other does the arithmetic in vector lanes; see seams-inl.hpp.
namespace metabenefit::model::kernel {

/// Where the rough fit ended, and so where the stand-ins were found.
struct RoughValues {
  std::vector<double> effects;     ///< Of each setting in turn.
  std::vector<double> parameters;  ///< The observation's.
};

/// What was seen in each setting. The kernel fits it a dense Gaussian stand-in.
class ObservationModel {
 public:
  virtual ~ObservationModel() = default;

  /// Whether it holds data for just these settings and effects.
  [[nodiscard]] virtual bool suits(const ModelStructure& structure) const = 0;
  /// The global parameters that only it depends on.
  [[nodiscard]] virtual std::span<const ScalarParameter> parameters() const { return {}; }
  /// Called once, before sampling, for an observation that bends its coordinates.
  virtual void anchor(const RoughValues& /*rough*/) {}
};

/// A Gaussian stand-in for the likelihood of one effect: shift * x - precision * x^2 / 2.
struct Site {
  double precision = 0;
  double shift = 0;
};

/// An observation with one factor for each effect of a setting, and no parameters. Its stand-in is
/// diagonal, which is faster. `at` counts the effects of all settings in turn.
class SeparableObservation : public ObservationModel {
 public:
  [[nodiscard]] std::span<const ScalarParameter> parameters() const final { return {}; }
  [[nodiscard]] virtual Site first_site(std::size_t at) const = 0;
  /// With the factor's mean slope and curvature where the effect is N(mean, variance).
  [[nodiscard]] virtual Site matched_site(std::size_t at, double mean, double variance) const = 0;
};

/// Rough estimates of the distribution between settings. Matrices are [column][row].
struct RoughPopulation {
  std::vector<double> means;
  std::vector<double> errors;       ///< Their standard errors by the data alone.
  std::vector<double> informative;  ///< Per effect, how many large settings the data are worth.
  std::vector<double> covariance;   ///< Unstructured, and positive definite.
  std::vector<double> factor;       ///< Its lower Cholesky factor.
  std::vector<double> root;         ///< The inverse of that.

  /// The same for some of the effects.
  [[nodiscard]] RoughPopulation part(std::span<const std::size_t> effects) const;
};

/// The covariance of all effects between settings, with its prior.
class CovarianceModel {
 public:
  virtual ~CovarianceModel() = default;

  /// Of its parameters, which are as many as its coordinates.
  [[nodiscard]] virtual std::vector<std::string> names() const = 0;
  /// Called once, before sampling, to fix any constants of its coordinates and guess at them.
  /// Errors here cost speed, and never change the posterior.
  virtual std::vector<mcmc::Guess> prepare(std::span<const VaryingEffect> effects,
                                           const RoughPopulation& rough) = 0;
};

}  // namespace metabenefit::model::kernel
