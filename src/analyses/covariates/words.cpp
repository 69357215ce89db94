#include "analyses/accuracy/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/covariates/finding.hpp"
#include "numeric/special.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::covariates {
namespace {

constexpr const char* kCommonMethod =
    "Study characteristics entered the models as covariates on each logit, with common "
    "between-study variances.";

Table predictions_table(const AccuracyRegression& fit) {
  Table table{"", {"", "Sensitivity (95% CI)", "Specificity (95% CI)"}};
  for (const PredictedAccuracy& x : fit.predictions)
    table.rows.push_back({x.setting, text::percent_with_interval(x.sensitivity),
                          text::percent_with_interval(x.specificity)});
  return table;
}

}  // namespace

void describe_effects(const CovariateEffects& covariates, Document& document) {
  Table table{fmt::format("Covariates{} in {}: odds ratios with 95% intervals, per unit or against "
                          "the first level.",
                          common::of_table({covariates.test, covariates.threshold}),
                          text::counted(covariates.studies, "study", "studies")),
              {""}};
  const std::size_t terms = covariates.effects.size() / covariates.explained.size();
  table.rows.resize(terms + 1, {"Variance explained"});
  for (std::size_t i = 0; i < covariates.effects.size(); ++i) {
    const Effect& effect = covariates.effects[i];
    table.rows[i % terms][0] = effect.term;
    table.rows[i % terms].push_back(
        text::with_interval(numeric::mapped(effect.change, [](double x) { return std::exp(x); }),
                            std::abs(effect.change.value) < 0.1 ? 3 : 2));
  }
  for (const auto& [logit, share] : covariates.explained) {
    table.header.push_back("On " + std::string(logit));
    table.rows.back().push_back(std::isnan(share) ? "-" : text::fixed(100 * share, 0) + "%");
  }
  if (std::all_of(covariates.explained.begin(), covariates.explained.end(),
                  [](auto& x) { return std::isnan(x.second); }))
    table.rows.pop_back();
  document.emplace_back(std::move(table));
}

void describe_test(const LikelihoodRatioTest& test, std::string_view against, Document& document) {
  if (std::isnan(test.p)) return;
  document.emplace_back(Paragraph{
      fmt::format("Likelihood-ratio test against {}: χ² = {} on {} degrees of freedom, p {}.",
                  against, text::fixed(test.chi_square, 2), test.df, text::p_phrase(test.p))});
}

void AccuracyRegressionFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[common::kHeterogeneity];
  for (const AccuracyRegression& fit : result().fits) {
    const CovariateEffects& about = fit.covariates;
    if (!fit.converged) {
      document.emplace_back(Paragraph{accuracy::failure_sentence({about.test, about.threshold})});
      continue;
    }
    describe_effects(about, document);
    document.emplace_back(predictions_table(fit));
    describe_test(fit.test, "no covariates", document);
  }
}

void AccuracyRegressionFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(kCommonMethod);
  methods.add(
      "By maximum likelihood, for J studies and q effects, the likelihood-ratio statistic was "
      "multiplied by (J-1-q)/J, and intervals used t with J-1-q degrees of freedom.");
  if (result().fits[0].two_levels) {
    methods.add(
        "Rows of the same study shared one random effect, and each had another of its own.");
  }
}

std::vector<std::string> AccuracyRegressionFinding::failures() const {
  std::vector<std::string> all;
  for (const AccuracyRegression& fit : result().fits) {
    if (!fit.converged)
      all.push_back(accuracy::failure_sentence({fit.covariates.test, fit.covariates.threshold}));
  }
  return all;
}

void BenefitRegressionFinding::describe(output::document::Outline& outline) const {
  const auto& [fits, predictions, values_were_given] = result();
  if (values_were_given) benefit::describe_answers(predictions, outline[output::document::kAnswer]);
  Document& document = outline[common::kHeterogeneity];
  std::vector<double> thresholds;
  for (const CovariateEffects& fit : fits) thresholds.push_back(fit.threshold.value_or(0.1));
  for (const std::size_t i : benefit::landmark_places(thresholds, false))
    describe_effects(fits[i], document);
  benefit::describe_benefit(predictions, document);
}

void BenefitRegressionFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(kCommonMethod);
}

std::vector<std::string> BenefitRegressionFinding::notes() const {
  return result().predictions.notes;
}

}  // namespace metabenefit::analyses::covariates
