#include "analyses/benefit/fit.hpp"

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/matched_prior.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/trivariate.hpp"

namespace metabenefit::analyses::benefit {
namespace {

double observed_rate(const model::observation::Binomial& count) {
  return count.trials > 0 ? count.successes / count.trials : kMissing;
}

StudyBenefit summarise_study(const Study& study, const SettingDraws& drawn,
                             std::optional<double> known, const std::vector<double>& thresholds,
                             BenefitSummariser& summariser) {
  const std::array<model::observation::Binomial, 3> counts = binomials(study);
  StudyBenefit result;
  result.sensitivity = {observed_rate(counts[1]), summariser.plain()(drawn.sensitivity)};
  result.specificity = {observed_rate(counts[2]), summariser.plain()(drawn.specificity)};
  if (!known && !study.informs_prevalence) return result;

  const double prevalence = known.value_or(observed_rate(counts[0]));
  result.prevalence = {prevalence, summariser.plain()(drawn.prevalence)};
  // A group with no patients has no rate, and at the study's own prevalence no weight either.
  const double sensitivity = prevalence == 0 ? 0 : result.sensitivity.observed;
  const double specificity = prevalence == 1 ? 0 : result.specificity.observed;
  for (const double threshold : thresholds) {
    result.test.push_back(
        {net_benefit(prevalence, sensitivity, specificity, threshold) - drawn.harm,
         summariser.net_benefit(drawn, threshold)});
    result.treat_all.push_back({net_benefit(prevalence, 1, 0, threshold),
                                treat_all_benefit(result.prevalence.posterior, threshold)});
  }
  return result;
}

void add_studies(const TrivariateModel& built, const mcmc::Draws& draws,
                 const Forecaster& forecaster, BenefitFit& fit, numeric::Runner& runner) {
  std::vector<BenefitSummariser> summarisers(runner.workers());
  const std::size_t size = built.model.logits;
  for (Outlook& outlook : fit.outlooks) {
    if (outlook.local) continue;
    outlook.studies.resize(fit.table.studies.size());
    runner.for_each(outlook.studies.size(), [&](std::size_t i, std::size_t worker) {
      std::vector<mcmc::Series> logits;
      for (std::size_t k = 0; k < size; ++k)
        logits.push_back(draws.effect(built.places[i] * size + k));
      // Any series holds the place of a prevalence that is known.
      if (built.model.lacks_prevalence)
        logits.insert(logits.begin(), mcmc::Series(logits[0].size()));
      const std::optional<double> known = outlook.known_prevalence;
      outlook.studies[i] =
          summarise_study(fit.table.studies[i], forecaster.to_setting(std::move(logits), known),
                          known, fit.thresholds, summarisers[worker]);
    });
  }
}

}  // namespace

model::kernel::FitRequest fit_request(const BenefitOptions& options) {
  return {.seed = options.seed, .ess = options.ess, .keep_draws = options.keep_draws};
}

FitOutcome run_fit(const FitPlan& plan, const BenefitOptions& options, numeric::Job& job) {
  TrivariateModel built = build_model(*plan.table, plan.prior, options);
  FitOutcome outcome{
      {*plan.table, plan.thresholds, plan.per_threshold, same_as_default(plan.table->total())},
      built.notes};
  BenefitFit& fit = outcome.fit;
  Forecaster forecaster(built.model, fit, options, job.runner());
  model::kernel::FitRequest request = fit_request(options);
  request.keep_effects = options.per_study;
  request.shortfall = [&](const auto& parameters) { return forecaster.shortfall(parameters); };
  model::kernel::ModelFit sampled = model::kernel::fit_model(built.model.posterior(), request, job);
  fit.diagnostics = std::move(sampled.diagnostics);
  if (fit.diagnostics.converged) {
    const std::vector<mcmc::Series>& parameters = sampled.draws.parameters();
    fit.parameters = std::move(sampled.parameters);
    drop_uninformed_slope(built.model, fit.parameters, fit.diagnostics);
    if (options.fit_priors) fit.as_prior = matched_prior(built.model, parameters);
    forecaster.forecast(parameters, fit);
    job.reached(0.9);
    if (options.per_study) add_studies(built, sampled.draws, forecaster, fit, job.runner());
    for (std::string& note : options.ess ? std::vector<std::string>() : forecaster.imprecision(fit))
      outcome.notes.push_back(std::move(note));
  }
  return outcome;
}

}  // namespace metabenefit::analyses::benefit
