#include "analyses/compare/joint_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "metabenefit/error.hpp"
#include "numeric/arrays.hpp"
#include "text/option.hpp"

namespace metabenefit::analyses::compare {

using benefit::same_as_default;
using benefit::SettingDraws;
using mcmc::Series;
using model::covariance::pair_index;
using model::observation::Binomial;

namespace {

struct Setting {
  std::vector<Binomial> counts;
  bool case_control = false;

  auto operator<=>(const Setting&) const = default;
};

JointModel of_one_test(const StudyTable& table, const BenefitOptions& options) {
  const SameAs same_as = same_as_default(table.total());
  return {JointModel::Kind::same,
          benefit::build_model(table, benefit::prior_at(options.prior, 0), options).model,
          {same_as, same_as}};
}

// The weak prior wherever it names a parameter, and otherwise one that favours neither test.
JointModel assemble(JointModel::Kind kind, std::vector<Setting> settings,
                    std::array<SameAs, 2> same_as, const BenefitOptions& options) {
  std::sort(settings.begin(), settings.end());
  JointModel joint{kind, {}, same_as};
  model::Model& model = joint.model;
  if (kind == JointModel::Kind::unpaired) {
    model.names = {"prevalence", "sensitivityA", "specificityA", "sensitivityB", "specificityB"};
  } else {
    model.names = {"prevalence", "disagree1", "both1", "onlyA1", "disagree0", "both0", "onlyA0"};
  }
  model.logits = model.names.size();
  std::vector<bool> is_case_control;
  for (const Setting& setting : settings) {
    model.counts.insert(model.counts.end(), setting.counts.begin(), setting.counts.end());
    is_case_control.push_back(setting.case_control);
  }
  const model::ModelPrior weak = benefit::prior_at(options.prior, 0);
  model.heavy_tails = options.heavy_tails;
  model.prior.means.assign(model.logits, weak.means[0]);
  model.prior.variances.assign(model.logits, weak.variances[0]);
  model.prior.correlations.assign(pair_index(model.logits, 0), {Family::uniform, -1, 1});
  model.prior.wishart = weak.wishart;
  model.prior.product_normal = false;
  if (kind == JointModel::Kind::unpaired) {
    for (const std::size_t sensitivity : {1, 3}) {
      model.prior.correlations[pair_index(sensitivity, 0)] = weak.correlations[0];
      model.prior.correlations[pair_index(sensitivity + 1, 0)] = weak.correlations[1];
      model.prior.correlations[pair_index(sensitivity + 1, sensitivity)] = weak.correlations[2];
    }
  }
  if (std::all_of(settings.begin(), settings.end(),
                  [](auto& x) { return x.counts[0].trials == 0; }))
    benefit::drop_prevalence(model);
  benefit::add_case_control_effect(is_case_control, model);
  benefit::guard_extreme_means(model);
  return joint;
}

// The logit of P(a test is positive) in one outcome group, for A and for B.
std::array<Series, 2> positive_logits(std::span<Series> logits) {
  const std::size_t count = logits[0].size();
  std::array<Series, 3> rest{Series(count), Series(count), Series(count)};
  for (std::size_t k = 0; k < rest.size(); ++k) numeric::split_probabilities(logits[k], rest[k]);
  std::array<Series, 2> result{Series(count), Series(count)};
  for (std::size_t i = 0; i < count; ++i) {
    const double both = rest[0][i] * logits[1][i];
    const double neither = rest[0][i] * rest[1][i];
    const double only_a = logits[0][i] * logits[2][i];
    const double only_b = logits[0][i] * rest[2][i];
    result[0][i] = std::log((both + only_a) / (neither + only_b));
    result[1][i] = std::log((both + only_b) / (neither + only_a));
  }
  return result;
}

}  // namespace

JointModel joint_model(const StudyTable& a, const StudyTable& b, const BenefitOptions& options) {
  std::map<std::string_view, Setting> by_label;
  for (const auto& [table, first] : {std::pair(&a, 1), std::pair(&b, 3)}) {
    for (const Study& study : table->studies) {
      by_label[study.label].case_control |= study.case_control;
      std::vector<Binomial>& setting = by_label[study.label].counts;
      setting.resize(5);
      const std::array<Binomial, 3> counts = benefit::binomials(study);
      // The two rows hold largely the same patients, so prevalence counts once, from the larger.
      if (std::tie(counts[0].trials, counts[0].successes) >
          std::tie(setting[0].trials, setting[0].successes))
        setting[0] = counts[0];
      std::copy(counts.begin() + 1, counts.end(), setting.begin() + first);
    }
  }
  std::vector<Setting> settings;
  for (auto& [label, setting] : by_label) settings.push_back(std::move(setting));
  if (std::all_of(settings.begin(), settings.end(),
                  [](auto& x) { return x.counts[1] == x.counts[3] && x.counts[2] == x.counts[4]; }))
    return of_one_test(a, options);
  return assemble(JointModel::Kind::unpaired, std::move(settings),
                  {same_as_default(a.total()), same_as_default(b.total())}, options);
}

JointModel joint_model(const Patients& patients, std::array<std::size_t, 2> models,
                       double threshold, const BenefitOptions& options) {
  std::vector<Setting> settings;
  std::array<StudyTable, 2> tables;
  double disagreements = 0;
  for (const CentrePatients& centre : patients.centres) {
    std::array<std::array<std::array<std::int64_t, 2>, 2>, 2>
        n{};  // [event][A positive][B positive]
    for (std::size_t event = 0; event < 2; ++event) {
      const std::vector<double>& risks = centre.risks[event];
      for (std::size_t at = 0; at < risks.size(); at += patients.models.size()) {
        const double a = risks[at + models[0]];
        const double b = risks[at + models[1]];
        if (!std::isnan(a + b)) ++n[event][a >= threshold ? 1 : 0][b >= threshold ? 1 : 0];
      }
    }
    const Counts of_a{n[1][1][0] + n[1][1][1], n[0][1][0] + n[0][1][1], n[1][0][0] + n[1][0][1],
                      n[0][0][0] + n[0][0][1]};
    if (of_a.patients() == 0) continue;
    tables[0].studies.push_back({centre.label, of_a});
    tables[1].studies.push_back({centre.label,
                                 {n[1][0][1] + n[1][1][1], n[0][0][1] + n[0][1][1],
                                  n[1][0][0] + n[1][1][0], n[0][0][0] + n[0][1][0]}});
    std::vector<Binomial>& setting = settings.emplace_back().counts;
    setting.push_back(benefit::binomials(tables[0].studies.back())[0]);
    for (const std::size_t event : {1, 0}) {
      const auto differ = static_cast<double>(n[event][1][0] + n[event][0][1]);
      const auto agree = static_cast<double>(n[event][1][1] + n[event][0][0]);
      setting.insert(setting.end(), {{differ, differ + agree},
                                     {static_cast<double>(n[event][1][1]), agree},
                                     {static_cast<double>(n[event][1][0]), differ}});
      disagreements += differ;
    }
  }
  if (const std::string cause = benefit::benefit_obstacle(tables[0], options); !cause.empty()) {
    throw InputError(text::option("compare") + ": among the patients who have both risks, " +
                     cause);
  }
  if (disagreements == 0) return of_one_test(tables[0], options);
  return assemble(JointModel::Kind::paired, std::move(settings),
                  {same_as_default(tables[0].total()), same_as_default(tables[1].total())},
                  options);
}

std::array<SettingDraws, 2> JointModel::settings(std::vector<Series> logits,
                                                 std::optional<double> known) const {
  if (kind == Kind::same)
    return {SettingDraws(logits, same_as[0], known), SettingDraws(logits, same_as[0], known)};
  if (kind == Kind::paired) {
    std::array<Series, 2> sensitivity = positive_logits(std::span(logits).subspan(1, 3));
    std::array<Series, 2> specificity = positive_logits(std::span(logits).subspan(4, 3));
    for (std::size_t test = 0; test < 2; ++test) {
      for (double& logit : specificity[test]) logit = -logit;
      logits[1 + 2 * test] = std::move(sensitivity[test]);
      logits[2 + 2 * test] = std::move(specificity[test]);
    }
  }
  return {SettingDraws({logits[0], logits[1], logits[2]}, same_as[0], known),
          SettingDraws({logits[0], logits[3], logits[4]}, same_as[1], known)};
}

}  // namespace metabenefit::analyses::compare
