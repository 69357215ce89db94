#include "metabenefit/benefit.hpp"

#include <algorithm>
#include <set>

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/notes.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/references.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {

bool BenefitResult::converged() const {
  return std::all_of(fits.begin(), fits.end(), [](auto& fit) {
    return fit.diagnostics.converged && !fit.local_is_out_of_reach;
  });
}

double BenefitResult::focus() const {
  std::vector<const StudyTable*> tables;
  tables.reserve(fits.size());
  for (const BenefitFit& fit : fits) tables.push_back(&fit.table);
  return analyses::benefit::focus_of(tables, options);
}

BenefitResult benefit(const Evidence& evidence, const BenefitOptions& options,
                      const RunControl& control) {
  BenefitResult result{options};
  std::set<double> seen;
  std::erase_if(result.options.prevalences, [&](double x) { return !seen.insert(x).second; });
  const std::vector<analyses::benefit::FitPlan> plans =
      analyses::benefit::plan_fits(evidence, options, result.notes);

  numeric::Runner runner(control);
  std::vector<analyses::benefit::FitOutcome> outcomes(plans.size());
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    outcomes[i] = analyses::benefit::run_fit(plans[i], result.options, job);
  });

  analyses::benefit::gather(std::move(outcomes), result);
  return result;
}

void localise(BenefitResult& result, const LocalSetting& setting, std::size_t settings,
              const RunControl& control) {
  BenefitOptions options = result.options;
  options.local = setting;
  options.settings = settings;
  options.validate();
  if (!options.keep_draws)
    throw InputError("localise needs a result that was made with keep_draws");
  const auto same_test = [](const BenefitFit& a, const BenefitFit& b) {
    return a.table.test == b.table.test && a.table.studies != b.table.studies;
  };
  if (std::adjacent_find(result.fits.begin(), result.fits.end(), same_test) != result.fits.end())
    analyses::benefit::require_no_positives(setting);

  numeric::Runner runner(control);
  for (BenefitFit& fit : result.fits) {
    if (const std::string obstacle = analyses::benefit::benefit_obstacle(fit.table, options);
        !obstacle.empty())
      throw InputError(obstacle);
    analyses::benefit::require_local_kind(fit.table, options);
    std::erase_if(fit.outlooks, [](const Outlook& outlook) { return outlook.local; });
    fit.local_is_out_of_reach = false;
    if (setting.empty() || !fit.diagnostics.converged) continue;
    const model::Model model = analyses::benefit::model_of(fit, options);
    analyses::benefit::Forecaster(model, options, runner)
        .add_local(analyses::benefit::kept_draws(model, fit.parameters),
                   std::array{analyses::benefit::Subject{&fit}});
  }
  result.options.local = setting;
}

BenefitResult analyses::benefit::localised(BenefitResult result, const LocalSetting& setting,
                                           std::size_t settings) {
  localise(result, setting, settings);
  for (BenefitFit& fit : result.fits) {
    for (Parameter& parameter : fit.parameters) parameter.draws.clear();
  }
  return result;
}

}  // namespace metabenefit
