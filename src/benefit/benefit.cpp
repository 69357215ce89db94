#include "metabenefit/benefit.hpp"

#include <algorithm>
#include <set>

#include "benefit/notes.hpp"
#include "benefit/plan.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {

Verdict verdict(double p_useful) {
  if (p_useful >= kVerdictCuts.upper) return Verdict::recommend;
  return p_useful <= kVerdictCuts.lower ? Verdict::advise_against : Verdict::depends;
}

bool BenefitResult::converged() const {
  return std::all_of(fits.begin(), fits.end(), [](auto& fit) {
    return fit.diagnostics.converged && !fit.local_is_out_of_reach;
  });
}

BenefitResult benefit(const Evidence& evidence, const BenefitOptions& options,
                      const RunControl& control) {
  options.validate();
  BenefitResult result{options};
  std::set<double> seen;
  std::erase_if(result.options.prevalences, [&](double x) { return !seen.insert(x).second; });
  const std::vector<FitPlan> plans = plan_fits(evidence, options, result.notes);

  const auto has_focus = [&](const FitPlan& plan) {
    return std::count(plan.thresholds.begin(), plan.thresholds.end(), options.focus) > 0;
  };
  if (options.focus && std::none_of(plans.begin(), plans.end(), has_focus)) {
    throw InputError("--focus is not one of the thresholds; add it to --thresholds");
  }
  for (const FitPlan& plan : plans) {
    const auto other_counts = [&](const FitPlan& x) {
      return x.table->test == plan.table->test && x.table->studies != plan.table->studies;
    };
    if ((options.local.positive_rate || options.local.table) &&
        std::any_of(plans.begin(), plans.end(), other_counts)) {
      throw InputError(
          "with a risk model, your setting's positives belong to one threshold; give it with "
          "--thresholds");
    }
  }
  if (options.fit_priors && plans.front().table->test != plans.back().table->test) {
    throw InputError(
        "--save-priors: a prior file is for one test; choose it with --risk or --where");
  }

  Runner runner(control);
  std::vector<FitOutcome> outcomes(plans.size());
  runner.for_each(plans.size(), [&](std::size_t i, std::size_t /*worker*/) {
    Job job(runner, 1 / static_cast<double>(plans.size()));
    outcomes[i] = run_fit(plans[i], result.options, job);
  });

  for (std::string& note : collect_notes(outcomes, result.options)) {
    result.notes.push_back(std::move(note));
  }
  std::set<double> thresholds;
  for (FitOutcome& outcome : outcomes) {
    thresholds.insert(outcome.fit.thresholds.begin(), outcome.fit.thresholds.end());
    result.fits.push_back(std::move(outcome.fit));
  }
  result.options.thresholds.assign(thresholds.begin(), thresholds.end());
  return result;
}

}  // namespace metabenefit
