#pragma once

#include <string>
#include <vector>

#include "mcmc/draws.hpp"
#include "metabenefit/benefit.hpp"
#include "model/model.hpp"
#include "numeric/runner.hpp"

namespace metabenefit {

/// One fit to make.
struct FitPlan {
  const StudyTable* table = nullptr;
  ModelPrior prior;
  std::vector<double> thresholds;
  bool per_threshold = false;
};

struct FitOutcome {
  BenefitFit fit;
  std::vector<std::string> notes;
};

std::vector<Parameter> summarise_parameters(const std::vector<std::string>& names,
                                            const std::vector<Series>& draws, bool keep,
                                            Runner& runner);

/// Samples the posterior to the precision that the options ask for, and summarises it.
FitOutcome run_fit(const FitPlan& plan, const BenefitOptions& options, Job& job);

}  // namespace metabenefit
