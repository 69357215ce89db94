#pragma once

#include <vector>

#include "metabenefit/benefit.hpp"
#include "model/model.hpp"

// Case-control studies flatter a test and give no prevalence, so among cohorts they would raise its
// accuracy at every prevalence. Their design gets an effect of its own, N(0, sd 1) on each logit of
// accuracy, and the means are then those of cohorts.
namespace metabenefit {

/// Makes the design the model's first covariate, if both kinds occur. One flag per setting.
void add_case_control_effect(const std::vector<bool>& is_case_control, Model& model);

/// Puts that covariate's slopes on the logit scale, and drops the one on prevalence, which no data
/// inform.
void report_case_control_effect(const Model& model, std::vector<Parameter>& parameters,
                                Diagnostics& diagnostics);

}  // namespace metabenefit
