#include "analyses/benefit/fit.hpp"

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/matched_prior.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/references.hpp"
#include "analyses/benefit/studies.hpp"
#include "analyses/benefit/trivariate.hpp"

namespace metabenefit::analyses::benefit {

model::kernel::FitRequest fit_request(const BenefitOptions& options) {
  return {.seed = options.seed,
          .ess = options.ess,
          .most_draws = options.brief ? kDrawsForIntervals : mcmc::kMostDrawsForPrecision,
          .keep_draws = options.keep_draws};
}

FitOutcome run_fit(const FitPlan& plan, const BenefitOptions& options, numeric::Job& job) {
  TrivariateModel built = build_model(*plan.table, plan.prior, options);
  FitOutcome outcome{
      {*plan.table, plan.thresholds, plan.per_threshold, same_as_default(plan.table->total())},
      built.notes};
  BenefitFit& fit = outcome.fit;
  Forecaster forecaster(built.model, options, job.runner());
  const std::array subjects{Subject{&fit}};
  model::kernel::FitRequest request = fit_request(options);
  request.keep_effects = options.per_study;
  request.shortfall = [&](const auto& parameters) {
    return forecaster.shortfall(parameters, subjects);
  };
  model::kernel::ModelFit sampled = built.model.fit(request, job);
  fit.diagnostics = std::move(sampled.diagnostics);
  if (fit.diagnostics.converged) {
    const std::vector<mcmc::Series>& parameters = sampled.draws.parameters();
    fit.parameters = std::move(sampled.parameters);
    drop_uninformed_slope(built.model, fit.parameters, fit.diagnostics);
    estimate_references(built.model, parameters, options.reference, fit);
    if (options.fit_priors) fit.as_prior = matched_prior(built.model, parameters);
    forecaster.forecast(parameters, subjects);
    job.reached(0.9);
    if (options.per_study) {
      add_studies(
          [&](std::size_t i) {
            return effects_of_study(built.model, sampled.draws, built.places[i]);
          },
          forecaster, subjects, job.runner());
    }
    for (std::string& note : options.ess ? std::vector<std::string>() : forecaster.imprecision(fit))
      outcome.notes.push_back(std::move(note));
  }
  return outcome;
}

BenefitFit forecast_again(const BenefitFit& fitted, const BenefitOptions& options,
                          numeric::Runner& runner) {
  BenefitFit fit{fitted.table, options.thresholds, fitted.per_threshold, fitted.same_as,
                 fitted.diagnostics};
  fit.references = fitted.references;
  const model::Model model = model_of(fit, options);
  Forecaster(model, options, runner)
      .forecast(kept_draws(model, fitted.parameters), std::array{Subject{&fit}});
  return fit;
}

}  // namespace metabenefit::analyses::benefit
