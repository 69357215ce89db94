#pragma once

#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "model/kernel/fit.hpp"
#include "model/model.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::benefit {

/// One fit to make.
struct FitPlan {
  const StudyTable* table = nullptr;
  model::ModelPrior prior;
  std::vector<double> thresholds;
  bool per_threshold = false;
};

/// A fit, with its notes before they are merged with those of other thresholds.
struct FitOutcome {
  BenefitFit fit;
  std::vector<std::string> notes;
};

/// The seed, effective sample size and keeping of draws that the options ask for.
model::kernel::FitRequest fit_request(const BenefitOptions& options);

/// Samples the posterior to the precision that the options ask for, and summarises it.
FitOutcome run_fit(const FitPlan& plan, const BenefitOptions& options, numeric::Job& job);

/// A converged fit that kept its draws, with the outlooks that other options ask for at their
/// thresholds, and no new sampling.
BenefitFit forecast_again(const BenefitFit& fitted, const BenefitOptions& options,
                          numeric::Runner& runner);

}  // namespace metabenefit::analyses::benefit
