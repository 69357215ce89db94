#include "analyses/benefit/case_control.hpp"

#include <algorithm>

#include "analyses/benefit/formulas.hpp"

namespace metabenefit {
namespace {

// All slopes share one prior, so the indicator's height gives this one its standard deviation.
double indicator_height(const Model& model) { return 1 / model.prior.slope_sd; }

}  // namespace

void add_case_control_effect(const std::vector<bool>& is_case_control, Model& model) {
  const auto count = std::count(is_case_control.begin(), is_case_control.end(), true);
  if (count == 0 || count == std::ssize(is_case_control)) return;
  model.case_control_effect = true;
  model.covariates = 1;
  for (const bool flag : is_case_control)
    model.design.push_back(flag ? indicator_height(model) : 0);
}

void report_case_control_effect(const Model& model, std::vector<Parameter>& parameters,
                                Diagnostics& diagnostics) {
  if (!model.case_control_effect) return;
  for (std::size_t k = 0; k < model.logits; ++k) {
    Parameter& effect = parameters[model.slope_at(0, k)];
    effect.estimate = rescaled(effect.estimate, indicator_height(model));
    for (double& draw : effect.draws) draw *= indicator_height(model);
  }
  if (model.lacks_prevalence) return;
  const auto first = static_cast<std::ptrdiff_t>(model.slope_at(0, 0));
  parameters.erase(parameters.begin() + first);
  diagnostics.parameters.erase(diagnostics.parameters.begin() + first);
}

}  // namespace metabenefit
