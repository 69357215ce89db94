#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/notes.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/references.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/covariates/finding.hpp"
#include "data/design.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/arrays.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::covariates {

using data::Design;
using mcmc::Series;
using model::Model;
using model::kernel::ModelFit;

namespace {

// The design's covariates follow any that the plain model has.
std::size_t slope_of(const Model& plain, std::size_t term, std::size_t logit) {
  return plain.slope_at(plain.covariates.size() + term, logit);
}

Model with_covariates(const benefit::TrivariateModel& plain, const Design& design) {
  Model model = plain.model;
  for (std::size_t term = 0; term < design.terms.size(); ++term) {
    std::vector<double> values(model.settings());
    for (std::size_t j = 0; j < design.rows.size(); ++j)
      values[plain.places[j]] = design.rows[j][term];
    model.covariates.push_back({design.terms[term].name, std::move(values)});
  }
  return model;
}

// Where the covariates already tell case-control studies from others, that effect is theirs.
benefit::TrivariateModel plain_model(const benefit::FitPlan& plan, const Design& design,
                                     const BenefitOptions& options) {
  StudyTable table = design.table;
  std::vector<double> indicator;
  for (const Study& study : table.studies) indicator.push_back(study.case_control ? 1 : 0);
  if (design.spans(indicator)) {
    for (Study& study : table.studies) study.case_control = false;
  }
  return benefit::build_model(table, plan.prior, options);
}

// The plain model's parameters in a setting with these covariates: the same but for the means.
std::vector<Series> at_point(const Model& plain, std::vector<Series> parameters,
                             const data::DesignPoint& point) {
  for (std::size_t term = 0; term < point.values.size(); ++term) {
    for (std::size_t k = 0; k < plain.logits; ++k) {
      numeric::add_scaled(parameters[k], point.values[term], parameters[slope_of(plain, term, k)],
                          parameters[k]);
    }
  }
  const auto first = parameters.begin() + static_cast<std::ptrdiff_t>(plain.globals());
  parameters.erase(first, first + static_cast<std::ptrdiff_t>(point.values.size() * plain.logits));
  return parameters;
}

struct Outcome {
  CovariateEffects covariates;
  std::vector<benefit::FitOutcome> predictions;
};

CovariateEffects effects_of(const Model& model, const Design& design, const ModelFit& with,
                            const ModelFit& without) {
  CovariateEffects result{design.table.test, {}, design.rows.size()};
  for (std::size_t k = 0; k < model.logits; ++k) {
    for (std::size_t c = 0; c < design.terms.size(); ++c) {
      const Estimate& slope = with.parameters[slope_of(model, c, k)].estimate;
      result.effects.push_back({design.terms[c].name, model.names[k],
                                benefit::rescaled(slope, 1 / design.terms[c].scale)});
    }
    const auto variance = [&](const ModelFit& fit) {
      return fit.parameters[model.variance_at(k)].estimate.value;
    };
    result.explained.emplace_back(model.names[k],
                                  without.diagnostics.converged
                                      ? std::max(1 - variance(with) / variance(without), 0.0)
                                      : kMissing);
  }
  return result;
}

Outcome run_regression(const benefit::FitPlan& plan, const Design& design,
                       const BenefitOptions& options, numeric::Job& job) {
  const benefit::TrivariateModel plain = plain_model(plan, design, options);
  BenefitFit blank{design.table, plan.thresholds, plan.per_threshold,
                   benefit::same_as_default(design.table.total())};
  std::vector<benefit::Forecaster> forecasters(
      design.points.size(), benefit::Forecaster(plain.model, options, job.runner()));
  model::kernel::FitRequest request{options.seed, options.ess};
  request.shortfall = [&](const std::vector<Series>& parameters) {
    double worst = 0;
    for (std::size_t i = 0; i < forecasters.size(); ++i) {
      worst = std::max(worst,
                       forecasters[i].shortfall(at_point(plain.model, parameters, design.points[i]),
                                                std::array{benefit::Subject{&blank}}));
    }
    return worst;
  };
  const ModelFit sampled = with_covariates(plain, design).fit(request, job);

  Outcome outcome;
  for (std::size_t i = 0; i < forecasters.size(); ++i) {
    BenefitFit& fit = outcome.predictions.emplace_back(benefit::FitOutcome{blank}).fit;
    fit.diagnostics = sampled.diagnostics;
    fit.table.test = text::with_group(fit.table.test, "at " + design.points[i].name);
    if (design.points[i].is_beyond) fit.doubts = {std::string(benefit::kBeyondCovariates)};
    if (!fit.diagnostics.converged) continue;
    const std::vector<Series> parameters =
        at_point(plain.model, sampled.draws.parameters(), design.points[i]);
    fit.parameters = model::kernel::summarise_parameters(plain.model.parameter_names(), parameters,
                                                         options.keep_draws, job.runner());
    benefit::drop_uninformed_slope(plain.model, fit.parameters, fit.diagnostics);
    benefit::estimate_references(plain.model, parameters, options.reference, fit);
    forecasters[i].forecast(parameters, std::array{benefit::Subject{&fit}});
  }
  if (sampled.diagnostics.converged) {
    const ModelFit without = plain.model.fit({options.seed, 5000}, job);
    outcome.covariates = effects_of(plain.model, design, sampled, without);
    if (plan.per_threshold) outcome.covariates.threshold = plan.thresholds[0];
  }
  return outcome;
}

}  // namespace

std::shared_ptr<const output::Finding> BenefitRegressionFinding::with_setting(
    const LocalSetting& setting, std::size_t settings) const {
  // A fit's table does not show whether the covariates took over the effect of case-control
  // studies.
  for (const BenefitFit& fit : result().predictions.fits) {
    if (std::ranges::any_of(fit.table.studies, &Study::case_control)) return nullptr;
  }
  return std::make_shared<BenefitRegressionFinding>(BenefitRegression{
      result().covariates, benefit::localised(result().predictions, setting, settings),
      result().values_were_given});
}

}  // namespace metabenefit::analyses::covariates

namespace metabenefit {

BenefitRegression regress_benefit(const Evidence& evidence, const std::vector<Assignment>& at,
                                  const BenefitOptions& options, const RunControl& control) {
  BenefitRegression result{.predictions = {options}, .values_were_given = !at.empty()};
  BenefitResult& predictions = result.predictions;
  predictions.options.by_prevalence = predictions.options.value_of_information = false;
  const std::vector<analyses::benefit::FitPlan> plans =
      analyses::benefit::plan_fits(evidence, predictions.options, predictions.notes);
  std::vector<data::Design> designs;
  for (const analyses::benefit::FitPlan& plan : plans) {
    designs.emplace_back(*plan.table, evidence.covariates, at, predictions.notes);
    if (const std::string cause =
            analyses::benefit::benefit_obstacle(designs.back().table, options);
        !cause.empty())
      throw InputError(text::option("covariate") + ": " + cause);
  }
  numeric::Runner runner(control);
  std::vector<analyses::covariates::Outcome> outcomes(plans.size());
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    outcomes[i] =
        analyses::covariates::run_regression(plans[i], designs[i], predictions.options, job);
  });

  std::vector<analyses::benefit::FitOutcome> fits;
  std::map<std::string, std::size_t> order;
  for (analyses::covariates::Outcome& outcome : outcomes) {
    if (!outcome.covariates.effects.empty())
      result.covariates.push_back(std::move(outcome.covariates));
    for (analyses::benefit::FitOutcome& prediction : outcome.predictions) {
      order.emplace(prediction.fit.table.test, order.size());
      fits.push_back(std::move(prediction));
    }
  }
  std::stable_sort(fits.begin(), fits.end(), [&](auto& a, auto& b) {
    return order[a.fit.table.test] < order[b.fit.table.test];
  });
  analyses::benefit::gather(std::move(fits), predictions);
  return result;
}

}  // namespace metabenefit
