#include "analyses/benefit/case_control.hpp"

#include <algorithm>

namespace metabenefit::analyses::benefit {

void add_case_control_effect(const std::vector<bool>& is_case_control,
                             model::PopulationModel& model) {
  const auto count = std::count(is_case_control.begin(), is_case_control.end(), true);
  if (count == 0 || count == std::ssize(is_case_control)) return;
  model.case_control_effect = true;
  model.covariates = {{"case_control", {is_case_control.begin(), is_case_control.end()}, 1}};
}

void drop_uninformed_slope(const model::PopulationModel& model, std::vector<Parameter>& parameters,
                           Diagnostics& diagnostics) {
  if (!model.case_control_effect || model.lacks_prevalence) return;
  const auto first = static_cast<std::ptrdiff_t>(model.slope_at(0, 0));
  parameters.erase(parameters.begin() + first);
  diagnostics.parameters.erase(diagnostics.parameters.begin() + first);
}

std::vector<mcmc::Series> kept_draws(const model::PopulationModel& model,
                                     const std::vector<Parameter>& parameters) {
  std::vector<mcmc::Series> draws;
  for (const Parameter& x : parameters) draws.emplace_back(x.draws.begin(), x.draws.end());
  if (model.case_control_effect && !model.lacks_prevalence)
    draws.emplace(draws.begin() + static_cast<std::ptrdiff_t>(model.slope_at(0, 0)),
                  draws[0].size());
  return draws;
}

}  // namespace metabenefit::analyses::benefit
