#pragma once

#include <array>
#include <vector>

#include "analyses/cutoffs/model.hpp"

namespace metabenefit::analyses::cutoffs {

/// The four rates at each cut-off, from the effects of the typical setting and of new ones.
std::vector<CutoffAccuracy> rates_along(const CutoffModel& model,
                                        const std::array<std::vector<mcmc::Series>, 2>& effects,
                                        const std::vector<double>& cutoffs,
                                        numeric::Runner& runner);

/// Adds the ratios, and the predictive values at each prevalence.
void add_ratios(const CutoffModel& model, const std::vector<mcmc::Series>& typical,
                const std::vector<double>& prevalences, CutoffAccuracy& at);

/// Under the typical setting's ROC curve, which is followed far beyond the reported cut-offs and
/// then joined to the corners.
Estimate area_under_curve(const std::vector<mcmc::Series>& typical);

}  // namespace metabenefit::analyses::cutoffs
