#pragma once

#include <vector>

#include "mcmc/draws.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::benefit {

/// Normal, lognormal and Fisher distributions with the posterior's means and standard deviations
/// on their own scales (Wynants et al. 2018, section 4.2).
std::vector<PriorEntry> matched_prior(const model::PopulationModel& model,
                                      const std::vector<mcmc::Series>& parameters);

}  // namespace metabenefit::analyses::benefit
