#include "metabenefit/cutoffs.hpp"

#include <algorithm>

#include "analyses/benefit/fit.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/studies.hpp"
#include "analyses/cutoffs/fit_check.hpp"
#include "analyses/cutoffs/plan.hpp"
#include "analyses/cutoffs/predictor.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

using mcmc::Series;

void keep_reported(const CutoffModel& model, model::kernel::ModelFit& sampled, CutoffFit& fit) {
  const std::vector<Convergence> all = std::exchange(fit.diagnostics.parameters, {});
  for (const std::size_t i : model.reported_parameters()) {
    fit.parameters.push_back(std::move(sampled.parameters[i]));
    fit.diagnostics.parameters.push_back(all[i]);
  }
}

void run_fit(const CutoffOptions& options, CutoffFit& fit, numeric::Job& job) {
  const CutoffModel model(fit.table, fit.is_joint_curve, options.benefit);
  fit.notes = model.notes();
  Predictor predictor(model, options, fit, job.runner());
  model::kernel::FitRequest request = benefit::fit_request(options.benefit);
  request.keep_effects = true;
  request.shortfall = [&](const std::vector<Series>& all) {
    return predictor.shortfall(model.predictive(all));
  };
  model::kernel::ModelFit sampled = model::kernel::fit_model(model.posterior(), request, job);
  fit.diagnostics = std::move(sampled.diagnostics);
  if (!fit.diagnostics.converged) return fit.featured.fits.clear();
  keep_reported(model, sampled, fit);

  const std::size_t lambdas_at = model.sampled_population().globals();
  const std::vector lambdas{sampled.draws.beside_effects(lambdas_at),
                            sampled.draws.beside_effects(lambdas_at + 1)};
  const auto effects_of = [&](std::size_t study) {
    return benefit::effects_of_study(model.population(), sampled.draws, model.places()[study],
                                     lambdas);
  };
  check_fit(model, effects_of, fit, job.runner());
  job.reached(0.8);
  predictor.predict(model.predictive(sampled.draws.parameters()), effects_of);
}

CutoffResult fit_tables(const Evidence& evidence, std::vector<CutoffTable> tables, bool of_risks,
                        const CutoffOptions& options, const RunControl& control) {
  benefit::check_harms(evidence, options.benefit);
  CutoffResult result{options};
  std::set<double> seen;
  std::erase_if(result.options.benefit.prevalences,
                [&](double x) { return !seen.insert(x).second; });
  for (CutoffTable& table : plan_fits(std::move(tables), of_risks, options, result.notes))
    result.fits.push_back({std::move(table), of_risks});
  numeric::Runner runner(control);
  runner.for_each_job(result.fits.size(), [&](std::size_t i, numeric::Job& job) {
    run_fit(result.options, result.fits[i], job);
  });
  return result;
}

}  // namespace
}  // namespace metabenefit::analyses::cutoffs

namespace metabenefit {

CutoffResult cutoffs(const Evidence& evidence, const CutoffOptions& options,
                     const RunControl& control) {
  return analyses::cutoffs::fit_tables(evidence, evidence.cutoff_tables, false, options, control);
}

CutoffResult joint_curve(const Evidence& evidence, const CutoffOptions& options,
                         const RunControl& control) {
  return analyses::cutoffs::fit_tables(
      evidence, analyses::cutoffs::threshold_tables(evidence, options.benefit.thresholds), true,
      options, control);
}

void reconsider(CutoffResult& result, const CutoffOptions& options, const RunControl& control) {
  if (!result.options.benefit.keep_draws)
    throw InputError("reconsider needs a result that was made with keep_draws");
  CutoffOptions next = options;
  next.benefit.prior = result.options.benefit.prior;
  next.benefit.heavy_tails = result.options.benefit.heavy_tails;
  next.benefit.keep_draws = true;
  next.validate();
  for (const CutoffFit& fit : result.fits) {
    if (const std::string obstacle = analyses::cutoffs::cutoff_obstacle(fit.table, next);
        !obstacle.empty())
      throw InputError(obstacle);
    analyses::cutoffs::check_options_fit(fit.table, fit.is_joint_curve, next);
  }
  result.options = std::move(next);
  numeric::Runner runner(control);
  for (CutoffFit& fit : result.fits) {
    if (!fit.diagnostics.converged) continue;
    const analyses::cutoffs::CutoffModel model(fit.table, fit.is_joint_curve,
                                               result.options.benefit);
    std::vector<mcmc::Series> parameters;
    for (const Parameter& x : std::span(fit.parameters).first(model.predictive_parameters()))
      parameters.emplace_back(x.draws.begin(), x.draws.end());
    analyses::cutoffs::Predictor(model, result.options, fit, runner).predict(parameters, nullptr);
  }
}

}  // namespace metabenefit
