#pragma once

#include <vector>

#include "mcmc/draws.hpp"
#include "model/model.hpp"
#include "numeric/random.hpp"

namespace metabenefit::model {

/// Independent draws of the global parameters from the prior, one series each in the model's
/// order. Fewer come back if the prior leaves almost no valid covariance matrix.
std::vector<mcmc::Series> draw_prior(const PopulationModel& model, std::size_t count,
                                     numeric::RandomStream& random);

}  // namespace metabenefit::model
