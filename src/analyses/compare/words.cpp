#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/basis.hpp"
#include "analyses/benefit/verdicts.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/covariates/finding.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {

using text::in_quotes;

namespace {

Table contest_table(const Comparison& comparison, const ComparisonCurve& curve) {
  const auto& [a, b] = comparison.tests;
  Table table{
      fmt::format("Net benefit of {} minus {}{}, and the chance that each policy is the best in a "
                  "new setting:",
                  in_quotes(a), in_quotes(b), benefit::where_phrase({curve.known_prevalence})),
      {"Threshold", "Difference (95% CrI)", "New setting (95% PI)", a, b, "Treat all", "None"}};
  const double prevalence = curve.known_prevalence.value_or(comparison.prevalence);
  const int decimals = std::max(text::benefit_decimals(prevalence), 3);
  std::vector<double> thresholds;
  for (const ComparisonPoint& point : curve.points) thresholds.push_back(point.threshold);
  for (const std::size_t i :
       benefit::landmark_places(thresholds, prevalence < data::patients::kRareCondition)) {
    const auto& [threshold, summary, next] = curve.points[i];
    table.rows.push_back({fmt::to_string(threshold),
                          text::with_interval(summary.difference, decimals),
                          fmt::format("{} to {}", text::fixed(next.difference.lower, decimals),
                                      text::fixed(next.difference.upper, decimals))});
    for (const Estimate& best : next.p_best)
      table.rows.back().push_back(benefit::chance(best.value));
  }
  return table;
}

std::string comparison_verdict(const Comparison& comparison, const ComparisonCurve& curve) {
  const std::set<double> grid(comparison.options.thresholds.begin(),
                              comparison.options.thresholds.end());
  std::vector<std::string> sentences;
  for (std::size_t test = 0; test < 2; ++test) {
    benefit::Chances chances;
    for (const ComparisonPoint& point : curve.points)
      chances.emplace_back(point.threshold, point.new_setting.p_better[test]);
    const std::set<double> wins = benefit::places_with(Verdict::recommend, chances);
    if (wins.empty()) continue;
    sentences.push_back(
        fmt::format("At {} {}, {} has a chance of 90% or more to beat {}, treating all and "
                    "treating none in a new setting.",
                    wins.size() > 1 ? "thresholds" : "threshold", text::listed_runs(wins, grid),
                    in_quotes(comparison.tests[test]), in_quotes(comparison.tests[1 - test])));
  }
  if (sentences.empty()) {
    sentences.push_back(fmt::format(
        "At no threshold does {} or {} clearly have a chance of 90% to be the best policy in a new "
        "setting.",
        in_quotes(comparison.tests[0]), in_quotes(comparison.tests[1])));
  }
  if (comparison.studies_with_both == 0) sentences.emplace_back("The comparison is indirect.");
  sentences.push_back(benefit::basis_sentence(comparison.settings, {{curve.known_prevalence}}));
  return fmt::format("{}", fmt::join(sentences, " "));
}

void describe_winner(const Comparison& comparison, Document& document) {
  for (const ComparisonCurve& curve : comparison.curves) {
    if (curve.points.empty() || (!curve.known_prevalence && comparison.curves.size() > 1)) continue;
    document.emplace_back(
        Heading{"Head to head" + benefit::where_phrase({curve.known_prevalence})});
    document.emplace_back(Paragraph{comparison_verdict(comparison, curve)});
  }
}

}  // namespace

void ComparisonFinding::describe(output::document::Outline& outline) const {
  const Comparison& comparison = result();
  describe_winner(comparison, outline[output::document::kAnswer]);
  Document& document = outline[kCompareTopic];
  document.emplace_back(Heading{fmt::format(
      "{} against {}: {}, {} with both{}", in_quotes(comparison.tests[0]),
      in_quotes(comparison.tests[1]), text::counted(comparison.studies, "setting", "settings"),
      comparison.studies_with_both, comparison.paired ? ", paired by patient" : "")});
  for (const ComparisonCurve& curve : comparison.curves) {
    if (curve.points.empty()) continue;
    document.emplace_back(contest_table(comparison, curve));
    document.emplace_back(Paragraph{comparison_verdict(comparison, curve)});
  }
  common::describe_convergence(sampled_fits(), document);
}

void ComparisonFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(fmt::format(
      "The two tests' net benefits {} were compared in one Bayesian random-effects model with a "
      "common prevalence{}.",
      benefit::cite_model(methods),
      result().paired ? ", which kept the pairing of results within patients" : ""));
}

void RelativeAccuracyFinding::describe(output::document::Outline& outline) const {
  covariates::describe_regressions(result(), outline[kCompareTopic]);
}

void RelativeAccuracyFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "Accuracy was compared by adding the test as a covariate, with bivariate random effects "
      "for each study and for each test within it. For J studies, the likelihood-ratio statistic "
      "was multiplied by (J-2)/J, and intervals used t with J-2 degrees of freedom.");
}

std::vector<std::string> RelativeAccuracyFinding::failures() const {
  return covariates::regression_failures(result());
}

}  // namespace metabenefit::analyses::compare
