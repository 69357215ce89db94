#pragma once

#include <string_view>
#include <vector>

#include "mcmc/draws.hpp"
#include "metabenefit/diagnostics.hpp"
#include "model/model.hpp"

// Case-control studies flatter a test and give no prevalence, so among cohorts they would raise its
// accuracy at every prevalence. Their design gets an effect of its own, N(0, sd 1) on each logit of
// accuracy, and the means are then those of cohorts.
namespace metabenefit::analyses::benefit {

inline constexpr std::string_view kCaseControlNote =
    "Case-control studies have their own effect on sensitivity and specificity, so these results "
    "are for cohorts.";

/// Makes the design the model's first covariate, if both kinds occur. One flag per setting.
void add_case_control_effect(const std::vector<bool>& is_case_control,
                             model::PopulationModel& model);

/// Leaves that covariate's slope on prevalence out of a converged fit's results: no data inform it.
void drop_uninformed_slope(const model::PopulationModel& model, std::vector<Parameter>& parameters,
                           Diagnostics& diagnostics);

/// The parameters' draws in the model's order again, with zeros for that slope.
std::vector<mcmc::Series> kept_draws(const model::PopulationModel& model,
                                     const std::vector<Parameter>& parameters);

}  // namespace metabenefit::analyses::benefit
