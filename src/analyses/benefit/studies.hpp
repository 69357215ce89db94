#pragma once

#include <functional>
#include <vector>

#include "analyses/benefit/outlooks.hpp"

namespace metabenefit::analyses::benefit {

/// The draws of one study's own effects, as `Forecaster::to_setting` takes them. `place` is the
/// study's in the model, and `own` are the observation's parameters at the same iterations.
std::vector<mcmc::Series> effects_of_study(const model::PopulationModel& model,
                                           const mcmc::Draws& draws, std::size_t place,
                                           const std::vector<mcmc::Series>& own = {});

/// Adds each study to every outlook but the local one. The subjects have the same studies.
void add_studies(const std::function<std::vector<mcmc::Series>(std::size_t study)>& effects_of,
                 const Forecaster& forecaster, Subjects subjects, numeric::Runner& runner);

}  // namespace metabenefit::analyses::benefit
