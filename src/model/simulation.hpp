#pragma once

#include <vector>

#include "mcmc/draws.hpp"
#include "model/model.hpp"
#include "numeric/random.hpp"

namespace metabenefit {

/// Independent draws of the global parameters from the prior, one series each in the model's
/// order. Fewer come back if the prior leaves almost no valid covariance matrix.
std::vector<Series> draw_prior(const PopulationModel& model, std::size_t count,
                               RandomStream& random);

}  // namespace metabenefit
