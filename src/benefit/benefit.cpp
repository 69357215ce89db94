#include "metabenefit/benefit.hpp"

#include <algorithm>
#include <set>

#include "benefit/notes.hpp"
#include "benefit/plan.hpp"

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
  BenefitResult result{options};
  std::set<double> seen;
  std::erase_if(result.options.prevalences, [&](double x) { return !seen.insert(x).second; });
  const std::vector<FitPlan> plans = plan_fits(evidence, options, result.notes);

  Runner runner(control);
  std::vector<FitOutcome> outcomes(plans.size());
  runner.for_each(plans.size(), [&](std::size_t i, std::size_t /*worker*/) {
    Job job(runner, 1 / static_cast<double>(plans.size()));
    outcomes[i] = run_fit(plans[i], result.options, job);
  });

  gather(std::move(outcomes), result);
  return result;
}

}  // namespace metabenefit
