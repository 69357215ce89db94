#include "metabenefit/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/compare/contest.hpp"
#include "analyses/compare/joint_model.hpp"
#include "data/cautions.hpp"
#include "data/usable.hpp"
#include "model/prediction.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {

using benefit::Scope;

namespace {

struct Plan {
  JointModel joint;
  std::vector<double> thresholds;
};

/// Per known prevalence, then per threshold.
using Points = std::vector<std::vector<ComparisonPoint>>;

Points points_of(const Plan& plan, const std::vector<mcmc::Series>& parameters,
                 const Comparison& comparison, const TestPair& order, numeric::Runner& runner) {
  const BenefitOptions& options = comparison.options;
  const model::Model& model = plan.joint.model;
  std::vector<mcmc::Summariser> summarisers(runner.workers());
  Points points;
  for (const ComparisonCurve& curve : comparison.curves) {
    std::vector<ComparisonPoint>& own = points.emplace_back(plan.thresholds.size());
    for (const Scope scope : {Scope::summary, Scope::new_setting}) {
      std::array<benefit::SettingDraws, 2> tests =
          plan.joint.settings(benefit::logits_in(scope, model, parameters, curve.known_prevalence,
                                                 benefit::settings_wanted(options), options.seed),
                              curve.known_prevalence);
      for (std::size_t test = 0; test < 2; ++test) tests[test].harm = options.harm_of(order[test]);
      runner.for_each(own.size(), [&](std::size_t i, std::size_t worker) {
        own[i].threshold = plan.thresholds[i];
        const Contest found = contest(tests, plan.thresholds[i], scope, summarisers[worker]);
        (scope == Scope::summary ? own[i].summary : own[i].new_setting) =
            order == comparison.tests ? found : mirrored(found);
      });
    }
  }
  return points;
}

// A difference grows with the harm ratio, and so does the error that it is allowed.
double shortfall(const Points& points) {
  double worst = 0;
  for (const std::vector<ComparisonPoint>& curve : points) {
    for (const ComparisonPoint& point : curve) {
      worst = std::max(worst, point.summary.difference.mcse /
                                  (benefit::kBenefitError *
                                   std::max(1.0, benefit::harm_ratio(point.threshold))));
      for (const Estimate& chance : point.new_setting.p_best)
        worst = std::max(worst, chance.mcse / benefit::kUsefulError);
    }
  }
  return worst * worst;
}

class Planner {
 public:
  Planner(const Evidence& evidence, const TestPair& order, Comparison& result)
      : result_(&result), patients_(&evidence.patients) {
    for (std::size_t test = 0; test < 2; ++test) {
      for (const StudyTable& table : evidence.tables) {
        if (table.test != order[test]) continue;
        table.validate();
        if (const std::string cause = benefit::benefit_obstacle(table, result.options);
            !cause.empty()) {
          throw InputError(fmt::format("{}: {}: {}", text::option("compare"),
                                       text::in_quotes(table.test), cause));
        }
        for (const double threshold : benefit::thresholds_of(table, result.options))
          tables_[threshold][test] = &table;
      }
      const std::vector<std::string>& models = patients_->models;
      models_[test] = static_cast<std::size_t>(
          std::find(models.begin(), models.end(), order[test]) - models.begin());
    }
    result.paired = std::max(models_[0], models_[1]) < patients_->models.size();
    std::erase_if(tables_, [](const auto& entry) {
      return entry.second[0] == nullptr || entry.second[1] == nullptr;
    });
    if (tables_.empty())
      throw InputError(text::option("compare") + ": the two tests have no threshold in common");
    describe(*tables_.begin()->second[0], *tables_.begin()->second[1]);
  }

  std::vector<Plan> plans(numeric::Runner& runner) const {
    std::vector<Plan> all;
    for (const auto& [threshold, pair] : tables_) {
      runner.checkpoint();
      JointModel joint = result_->paired
                             ? joint_model(*patients_, models_, threshold, result_->options)
                             : joint_model(*pair[0], *pair[1], result_->options);
      if (all.empty() || all.back().joint.model.counts != joint.model.counts ||
          all.back().joint.same_as != joint.same_as) {
        all.push_back({std::move(joint)});
      }
      all.back().thresholds.push_back(threshold);
    }
    return all;
  }

 private:
  void describe(const StudyTable& a, const StudyTable& b) {
    std::set<std::string_view> labels;
    result_->settings.risk_threshold = a.risk_threshold;
    for (const StudyTable* table : {&a, &b}) {
      for (const Study& study : table->studies) {
        if (labels.insert(study.label).second) result_->settings.studies.push_back(study);
      }
      if (!table->risk_threshold)
        data::note_separation("test " + text::in_quotes(table->test), table->total(),
                              result_->notes);
    }
    result_->studies = labels.size();
    result_->studies_with_both = a.studies.size() + b.studies.size() - labels.size();
    result_->prevalence = benefit::lowest_prevalence(result_->settings, {});
    if (result_->studies_with_both == 0) {
      result_->notes.emplace_back(data::kIndirectComparison);
    } else if (a.risk_threshold && !result_->paired) {
      result_->notes.emplace_back(
          "Counts do not show on which patients the models agree, so the comparison is less "
          "precise than patient rows would make it.");
    } else if (result_->paired && a.total().patients() != b.total().patients()) {
      result_->notes.emplace_back("The comparison uses the patients who have both risks.");
    }
  }

  Comparison* result_;
  const Patients* patients_;
  std::array<std::size_t, 2> models_{};
  std::map<double, std::array<const StudyTable*, 2>> tables_;
};

}  // namespace

}  // namespace metabenefit::analyses::compare

namespace metabenefit {

Comparison compare(const Evidence& evidence, const TestPair& tests, const BenefitOptions& options,
                   const RunControl& control) {
  options.validate();
  if (!options.local.empty() || options.form != Form::accuracy || !options.prior.entries.empty()) {
    throw InputError(fmt::format(
        "{} takes known prevalences and a built-in prior, but no local counts, {} or prior file",
        text::option("compare"), text::option("form")));
  }
  Comparison result{data::find_pair(evidence, tests), options};
  analyses::benefit::check_harms(evidence, options);
  data::require_counts_at(evidence, options.thresholds);
  analyses::benefit::require_known_designs(evidence);
  // The model is symmetric, and fitting it in one fixed order makes swapping the tests exact.
  TestPair order = result.tests;
  std::sort(order.begin(), order.end());

  numeric::Runner runner(control);
  const std::vector<analyses::compare::Plan> plans =
      analyses::compare::Planner(evidence, order, result).plans(runner);
  if (!plans[0].joint.model.lacks_prevalence) result.curves.emplace_back();
  for (const double prevalence : std::set(options.prevalences.begin(), options.prevalences.end()))
    result.curves.push_back({prevalence});
  std::vector<analyses::compare::Points> points(plans.size());
  result.fits.resize(plans.size());
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    const analyses::compare::Plan& plan = plans[i];
    model::kernel::FitRequest request = analyses::benefit::fit_request(options);
    request.shortfall = [&](const std::vector<mcmc::Series>& parameters) {
      points[i] = analyses::compare::points_of(plan, parameters, result, order, runner);
      return analyses::compare::shortfall(points[i]);
    };
    model::kernel::ModelFit sampled =
        model::kernel::fit_model(plan.joint.model.posterior(), request, job);
    result.fits[i] = {plan.thresholds, std::move(sampled.diagnostics)};
    if (!result.fits[i].diagnostics.converged) return points[i].clear();
    if (!sampled.judged)
      points[i] =
          analyses::compare::points_of(plan, sampled.draws.parameters(), result, order, runner);
    result.fits[i].parameters = std::move(sampled.parameters);
    analyses::benefit::drop_uninformed_slope(plan.joint.model, result.fits[i].parameters,
                                             result.fits[i].diagnostics);
  });

  std::set<double> same;
  std::set<double> all;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    all.insert(plans[i].thresholds.begin(), plans[i].thresholds.end());
    if (plans[i].joint.kind == analyses::compare::JointModel::Kind::same)
      same.insert(plans[i].thresholds.begin(), plans[i].thresholds.end());
    for (std::size_t c = 0; c < points[i].size(); ++c) {
      result.curves[c].points.insert(result.curves[c].points.end(), points[i][c].begin(),
                                     points[i][c].end());
    }
  }
  if (!same.empty()) {
    result.notes.push_back(
        fmt::format("The two tests give the same results{}, so they are taken to be one there.",
                    same == all ? "" : " at " + text::listed_runs(same, all)));
  }
  result.options.thresholds.assign(all.begin(), all.end());
  return result;
}

}  // namespace metabenefit
