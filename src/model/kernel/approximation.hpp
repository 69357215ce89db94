#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/kernel/seams.hpp"
#include "model/kernel/stand_in.hpp"

namespace metabenefit::model::kernel {

/// Keeps a mean finite where its likelihood has no peak, as for a binomial that never fails.
inline constexpr double kMeanPrecision = 0.02;

/// A rough Gaussian fit. It only chooses the sampler's coordinates and starts, so its errors
/// cost speed and never change the posterior.
struct Approximation {
  std::vector<StandIn> stand_ins;  ///< One per setting.
  std::vector<double> effects;     ///< Of each setting in turn.
  RoughPopulation population;
  std::vector<mcmc::Guess> slopes;      ///< [covariate][effect]
  std::vector<mcmc::Guess> parameters;  ///< The values of the observation's own.
};

/// The prior that the rough fit gives an effect's mean, if any: a narrow one on the mean itself.
std::optional<mcmc::Guess> counted_prior(const VaryingEffect& effect);

/// Variational EM: each stand-in matches the slope and curvature of its likelihood on average over
/// the setting's posterior, which unlike the likelihood's own peak is sound for zero cells.
Approximation approximate(const ModelStructure& structure,
                          std::span<const ScalarParameter> parameters, Matcher& matcher);

}  // namespace metabenefit::model::kernel
