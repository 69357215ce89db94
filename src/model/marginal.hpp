#pragma once

#include <span>
#include <vector>

#include "mcmc/draws.hpp"
#include "model/model.hpp"

namespace metabenefit::model {

/// The log likelihood of one setting's three binomials under each draw of the parameters, up to a
/// constant. Its normal effects are integrated out by Laplace's method. The model has three logits,
/// normal tails and no covariates. Where the mode is not found, the value is missing.
mcmc::Series log_marginal(const PopulationModel& model, const std::vector<mcmc::Series>& parameters,
                          std::span<const observation::Binomial, 3> counts);

}  // namespace metabenefit::model
