#include "analyses/compare/network/fit.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <set>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/notes.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/compare/network/forecast.hpp"
#include "analyses/compare/network/head_to_head.hpp"
#include "metabenefit/error.hpp"
#include "model/network/posterior.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare::network {

using contest::Lineup;
using contest::Tables;

namespace {

/// One fit to make, and what it gives.
struct NetworkPlan {
  Tables tables;
  model::ModelPrior prior;
  std::vector<double> thresholds;
  std::optional<RowDesign> design;
  BuiltNetwork built;
  std::vector<Comparison> parts;  ///< One for each setting that it predicts for.
};

std::deque<NetworkPlan> plans_of(const Lineup& lineup) {
  std::deque<NetworkPlan> plans;
  for (const auto& [threshold, tables] : lineup.tables) {
    const auto same_counts = [](const StudyTable* a, const StudyTable* b) {
      return a == b || a->studies == b->studies;
    };
    model::ModelPrior prior = benefit::prior_at(lineup.blank.options.prior, threshold);
    if (plans.empty() || plans.back().prior != prior ||
        !std::equal(tables.begin(), tables.end(), plans.back().tables.begin(), same_counts))
      plans.push_back({tables, std::move(prior)});
    plans.back().thresholds.push_back(threshold);
  }
  return plans;
}

// The whole, as it is before its first part comes.
Comparison blank_at(const Lineup& lineup, const data::DesignPoint& point) {
  Comparison blank = lineup.blank;
  blank.at = point.name;
  if (point.is_beyond) blank.doubts.emplace_back(benefit::kBeyondCovariates);
  return blank;
}

void add_blank_part(Comparison part, bool per_threshold, NetworkPlan& plan) {
  part.fits = {{plan.thresholds}};
  for (std::size_t test = 0; test < plan.tables.size(); ++test) {
    const StudyTable& table = *plan.tables[test];
    part.each.fits.push_back({{part.name_of(test), table.risk_threshold, table.studies},
                              plan.thresholds,
                              per_threshold,
                              benefit::same_as_default(table.total())});
  }
  plan.parts.push_back(std::move(part));
}

void run_plan(NetworkPlan& plan, std::size_t audited, bool check_pairs, numeric::Job& job) {
  const BenefitOptions& options = plan.parts[0].options;
  std::vector<Question> questions;
  for (std::size_t i = 0; i < plan.parts.size(); ++i)
    questions.push_back(
        {&plan.built, &plan.parts[i], audited,
         plan.design ? plan.design->design.points[i].values : std::vector<double>()});
  model::kernel::FitRequest request = benefit::fit_request(options);
  request.keep_effects = options.per_study && !plan.design;
  double worst = 0;
  request.shortfall = [&](const std::vector<mcmc::Series>& parameters) {
    worst = 0;
    for (const Question& question : questions)
      worst = std::max(worst, NetworkForecaster(question, parameters, job.runner()).shortfall());
    return worst;
  };
  const model::kernel::ModelFit sampled =
      model::kernel::fit_model(model::network::NetworkPosterior(plan.built.model), request, job);
  if (worst > 1 && sampled.diagnostics.converged) {
    plan.built.notes.emplace_back(
        "Sampling stopped at its limit of draws, so some Monte Carlo errors are above the usual "
        "ones. The results table gives each.");
  }
  for (const Question& question : questions) {
    Comparison& part = *question.answer;
    part.fits[0] = {plan.thresholds, sampled.diagnostics, sampled.parameters};
    for (BenefitFit& test : part.each.fits) test.diagnostics = sampled.diagnostics;
    if (!sampled.diagnostics.converged) continue;
    const NetworkForecaster forecaster(question, sampled.draws.parameters(), job.runner());
    forecaster.answer();
    job.reached(0.9);
    if (request.keep_effects) forecaster.add_studies(sampled.draws);
    if (check_pairs)
      part.head_to_head = fit_pairs(plan.tables, plan.prior, plan.built, sampled.draws.parameters(),
                                    part, job.runner());
  }
}

// What holds of one table holds of the studies as a whole, and is said in the same words.
benefit::FitOutcome remarks_on(const NetworkPlan& plan, const Comparison& part) {
  benefit::FitOutcome outcome{{part.settings, plan.thresholds}, plan.built.notes};
  for (const BenefitFit& test : part.each.fits) {
    if (test.same_as != SameAs::neither)
      outcome.notes.push_back(text::in_quotes(test.table.test) + ": " +
                              benefit::same_as_note(test));
  }
  if (const std::vector<Outlook>& seen = part.each.fits[0].outlooks; !seen.empty())
    outcome.fit.outlooks.emplace_back().conflict_p = seen.back().conflict_p;
  return outcome;
}

void gather_parts(std::deque<NetworkPlan>& plans, std::size_t point, Comparison& whole) {
  std::vector<benefit::FitOutcome> remarks;
  for (NetworkPlan& plan : plans) {
    Comparison& part = plan.parts[point];
    remarks.push_back(remarks_on(plan, part));
    if (!part.head_to_head.empty()) whole.head_to_head = std::move(part.head_to_head);
    whole.case_control_effect |= plan.built.model.terms.size() > plan.built.model.prevalence_terms;
    contest::add_part(std::move(part), whole);
  }
  BenefitResult noted{whole.options};
  noted.options.value_of_information = false;
  benefit::gather(std::move(remarks), noted);
  whole.notes.insert(whole.notes.end(), noted.notes.begin(), noted.notes.end());
}

bool is_per_threshold(const Lineup& lineup, const std::deque<NetworkPlan>& plans) {
  return plans.size() > 1 || lineup.blank.settings.risk_threshold;
}

std::deque<NetworkPlan> regression_plans(const Lineup& lineup, const std::vector<Assignment>& at,
                                         std::vector<std::string>& notes) {
  std::deque<NetworkPlan> plans = plans_of(lineup);
  for (NetworkPlan& plan : plans) {
    const RowDesign& rows =
        plan.design.emplace(plan.tables, lineup.evidence().covariates, at, notes);
    for (std::size_t test = 0; test < plan.tables.size(); ++test)
      plan.tables[test] = &rows.tables[test];
    if (const std::string cause =
            benefit::benefit_obstacle(contest::settings_of(plan.tables), lineup.blank.options);
        !cause.empty())
      throw InputError(text::option("covariate") + ": " + cause);
    plan.built = build_network(plan.tables, plan.prior, lineup.blank.options, &rows.design);
  }
  return plans;
}

void add_effects(const NetworkPlan& plan, bool per_threshold, std::vector<CovariateEffects>& all) {
  const Comparison& part = plan.parts[0];
  const model::network::NetworkModel& model = plan.built.model;
  const std::vector<data::Term>& terms = plan.design->design.terms;
  for (std::size_t test = 0; test < part.tests.size() && part.fits[0].diagnostics.converged;
       ++test) {
    CovariateEffects& own =
        all.emplace_back(CovariateEffects{part.tests[test], {}, plan.tables[test]->studies.size()});
    if (per_threshold) own.threshold = plan.thresholds[0];
    for (std::size_t margin = model.first_margin(); margin < model::network::kMargins; ++margin) {
      const std::string_view logit = model.shared.names[margin - model.first_margin()];
      own.explained.emplace_back(logit, kMissing);
      for (std::size_t term = 0; term < terms.size(); ++term) {
        const Estimate& slope =
            part.fits[0]
                .parameters[model.slope_at(term, margin, plan.built.test_places[test])]
                .estimate;
        own.effects.push_back(
            {terms[term].name, logit, benefit::rescaled(slope, 1 / terms[term].scale)});
      }
    }
  }
}

}  // namespace

Comparison fit_network(const Lineup& lineup, numeric::Runner& runner) {
  Comparison whole = lineup.blank;
  std::deque<NetworkPlan> plans = plans_of(lineup);
  for (NetworkPlan& plan : plans) {
    plan.built = build_network(plan.tables, plan.prior, whole.options);
    add_blank_part(whole, is_per_threshold(lineup, plans), plan);
  }
  const double focus = whole.focus();
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    const std::vector<double>& served = plans[i].thresholds;
    run_plan(plans[i], lineup.audited,
             lineup.check_pairs && std::count(served.begin(), served.end(), focus) > 0, job);
  });
  gather_parts(plans, 0, whole);
  note_disagreement(whole);
  return whole;
}

Comparison forecast_again(const Comparison& fitted, const Lineup& lineup, numeric::Runner& runner) {
  Comparison whole = lineup.blank;
  const std::span<const ComparisonCurve> asked =
      benefit::asked_among(std::span(lineup.blank.curves), std::identity());
  whole.curves.assign(asked.begin(), asked.end());
  std::deque<NetworkPlan> plans = plans_of(lineup);
  for (NetworkPlan& plan : plans) {
    const auto kept = std::ranges::find_if(fitted.fits, [&](const ComparisonFit& fit) {
      return std::ranges::includes(fit.thresholds, plan.thresholds);
    });
    if (!fitted.options.keep_draws || fitted.tests != whole.tests || kept == fitted.fits.end())
      throw InputError("reconsider needs the kept draws of the same tests and thresholds");
    plan.built = build_network(plan.tables, plan.prior, whole.options);
    add_blank_part(whole, is_per_threshold(lineup, plans), plan);
    Comparison& part = plan.parts[0];
    part.fits[0].diagnostics = kept->diagnostics;
    for (BenefitFit& test : part.each.fits) test.diagnostics = part.fits[0].diagnostics;
    if (!part.fits[0].diagnostics.converged) continue;
    std::vector<mcmc::Series> parameters;
    for (const Parameter& x : kept->parameters)
      parameters.emplace_back(x.draws.begin(), x.draws.end());
    const Question question{&plan.built, &part, lineup.audited};
    NetworkForecaster(question, parameters, runner).answer();
  }
  gather_parts(plans, 0, whole);
  return whole;
}

void check_regression(const Lineup& lineup, const std::vector<Assignment>& at) {
  std::vector<std::string> notes;
  regression_plans(lineup, at, notes);
}

ComparisonRegression regress_network(const Lineup& lineup, const std::vector<Assignment>& at,
                                     numeric::Runner& runner) {
  ComparisonRegression result{.values_were_given = !at.empty()};
  std::deque<NetworkPlan> plans = regression_plans(lineup, at, result.notes);
  const bool per_threshold = is_per_threshold(lineup, plans);
  for (const data::DesignPoint& point : plans[0].design->design.points) {
    Comparison& whole = result.predictions.emplace_back(blank_at(lineup, point));
    whole.options.by_prevalence = whole.options.keep_draws = false;
    whole.settings = contest::settings_of(plans[0].tables);
    whole.studies = whole.settings.studies.size();
    for (NetworkPlan& plan : plans) add_blank_part(whole, per_threshold, plan);
  }
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    run_plan(plans[i], lineup.audited, false, job);
  });
  for (const NetworkPlan& plan : plans) add_effects(plan, per_threshold, result.covariates);
  for (std::size_t point = 0; point < result.predictions.size(); ++point) {
    Comparison& whole = result.predictions[point];
    gather_parts(plans, point, whole);
    result.notes.insert(result.notes.end(), whole.notes.begin(), whole.notes.end());
  }
  return result;
}

}  // namespace metabenefit::analyses::compare::network
