#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/basis.hpp"
#include "analyses/benefit/verdicts.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/compare/league.hpp"
#include "analyses/covariates/finding.hpp"
#include "text/format.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {

using text::in_quotes;

namespace {

std::string policy_phrase(const Comparison& comparison, std::size_t policy) {
  if (policy < comparison.tests.size()) return in_quotes(comparison.tests[policy]);
  return policy == comparison.tests.size() ? "treating all" : "treating none";
}

std::string runs_phrase(const std::set<double>& some, const Comparison& comparison) {
  const std::vector<double>& grid = comparison.options.thresholds;
  return fmt::format("{} {}", some.size() > 1 ? "thresholds" : "threshold",
                     text::listed_runs(some, {grid.begin(), grid.end()}));
}

std::string setting_phrase(const Comparison& comparison, const Assumption& assumption) {
  return (comparison.at.empty() ? "" : " at " + comparison.at) + benefit::where_phrase(assumption);
}

std::string choice_sentence(const Comparison& comparison, const ComparisonCurve& curve) {
  std::vector<std::size_t> policies;
  std::map<std::size_t, std::set<double>> best_at;
  for (const ComparisonPoint& point : curve.points) {
    const std::size_t best = contest::best_policy(point.new_setting);
    if (!best_at.contains(best)) policies.push_back(best);
    best_at[best].insert(point.threshold);
  }
  std::vector<std::string> parts;
  for (const std::size_t policy : policies)
    parts.push_back(policy_phrase(comparison, policy) + " at " +
                    runs_phrase(best_at[policy], comparison));
  return fmt::format("The highest expected net benefit in {} setting comes from {}.",
                     curve.local ? "your" : "a new", fmt::join(parts, "; "));
}

std::vector<std::string> certainty_sentences(const Comparison& comparison,
                                             const ComparisonCurve& curve) {
  const std::size_t tests = comparison.tests.size();
  std::vector<std::string> sentences;
  for (std::size_t test = 0; test < tests; ++test) {
    benefit::Chances chances;
    for (const ComparisonPoint& point : curve.points)
      chances.emplace_back(point.threshold, tests == 2 ? point.new_setting.p_better[0][test]
                                                       : point.new_setting.p_best[test]);
    const std::set<double> wins = benefit::places_with(Verdict::recommend, chances);
    if (wins.empty()) continue;
    sentences.push_back(fmt::format(
        "At {}, {} has a chance of 90% or more to beat {}, treating all and treating none there.",
        runs_phrase(wins, comparison), policy_phrase(comparison, test),
        tests == 2 ? policy_phrase(comparison, 1 - test) : "every other test"));
  }
  if (sentences.empty()) {
    sentences.push_back(
        fmt::format("At no {}threshold does {} test clearly have a chance of 90% to be the best "
                    "policy there, so the ranking is uncertain.",
                    curve.points.size() > 10 ? "" : "given ", tests == 2 ? "either" : "any"));
  }
  return sentences;
}

Paragraph comparison_verdict(const Comparison& comparison, const ComparisonCurve& curve) {
  Outlook outlook{curve};
  for (const BenefitFit& fit : comparison.each.fits) {
    if (curve.local && !fit.outlooks.empty())
      outlook.conflict_p = std::fmin(outlook.conflict_p, fit.outlooks.back().conflict_p);
  }
  // Its counts are those of various tests, and so show nothing of any one's coding.
  StudyTable settings = comparison.settings;
  for (Study& study : settings.studies)
    study.counts = {study.counts.diseased(), 0, 0, study.counts.healthy()};
  return benefit::with_caveat(fmt::format("{} {}", choice_sentence(comparison, curve),
                                          fmt::join(certainty_sentences(comparison, curve), " ")),
                              benefit::basis_sentence(settings, outlook, comparison.doubts));
}

void describe_winner(const Comparison& comparison, Document& document) {
  for (const ComparisonCurve* curve : asked_curves(comparison)) {
    document.emplace_back(
        Heading{fmt::format("Which is best{}?", setting_phrase(comparison, *curve))});
    document.emplace_back(comparison_verdict(comparison, *curve));
    document.emplace_back(ranking_table(comparison, *curve));
  }
}

std::string comparison_heading(const Comparison& comparison) {
  const std::vector<std::string>& tests = comparison.tests;
  const bool of_centres = comparison.settings.risk_threshold.has_value();
  return fmt::format(
      "{}{}: {}, {} with {}{}",
      tests.size() == 2
          ? in_quotes(tests[0]) + " against " + in_quotes(tests[1])
          : fmt::format("{} {} compared", tests.size(), of_centres ? "models" : "tests"),
      setting_phrase(comparison, {}),
      of_centres ? text::counted(comparison.studies, "centre", "centres")
                 : text::counted(comparison.studies, "study", "studies"),
      std::min(comparison.studies_with_both, comparison.studies),
      tests.size() == 2 ? "both" : "two or more", comparison.paired ? ", paired by patient" : "");
}

void describe_curve(const Comparison& comparison, const ComparisonCurve& curve, bool in_full,
                    Document& document) {
  if (curve.known_prevalence)
    document.emplace_back(
        Heading{"Where the prevalence is " + text::percent(*curve.known_prevalence)});
  if (curve.local) {
    document.emplace_back(
        Heading{comparison.audited.empty()
                    ? "In your setting"
                    : "In your setting, given your results with " + in_quotes(comparison.audited)});
  }
  document.emplace_back(accuracy_table(comparison, curve));
  document.emplace_back(ranking_table(comparison, curve));
  if (curve.points.size() > 1 || comparison.tests.size() == 2)
    document.emplace_back(threshold_table(comparison, curve));
  if (in_full) {
    for (Table& table :
         comparison.tests.size() > 2 ? league_tables(comparison, curve) : std::vector<Table>())
      document.emplace_back(std::move(table));
    for (const bool ratios : {false, true})
      document.emplace_back(contrast_table(comparison, curve, ratios));
  }
  document.emplace_back(comparison_verdict(comparison, curve));
}

void describe_comparison(const Comparison& comparison, bool in_full, Document& document) {
  document.emplace_back(Heading{comparison_heading(comparison)});
  std::vector<std::string> harms;
  for (const std::string& test : comparison.tests) {
    if (const double harm = comparison.options.harm_of(test); harm > 0)
      harms.push_back(fmt::format("{} for {}", harm, in_quotes(test)));
  }
  if (!harms.empty())
    document.emplace_back(
        Paragraph{fmt::format("A harm per patient tested is taken off net benefit: {}.",
                              text::listed(harms, harms.size()))});
  const std::vector<const ComparisonCurve*> asked = asked_curves(comparison);
  for (const ComparisonCurve& curve : comparison.curves) {
    if (!curve.points.empty())
      describe_curve(comparison, curve,
                     in_full && std::count(asked.begin(), asked.end(), &curve) > 0, document);
  }
}

void describe_links(const Comparison& comparison, Document& document) {
  std::vector<std::string> through_others;
  std::vector<std::string> unlinked;
  for (const RivalPair& pair : comparison.pairs) {
    if (pair.studies == 0)
      (pair.linked ? through_others : unlinked).push_back(in_quotes(comparison.name_of(pair)));
  }
  std::vector<std::string> differing;
  for (const HeadToHead& own : comparison.head_to_head) {
    if (own.disagreement_p < kDisagreementLevel)
      differing.push_back(in_quotes(comparison.name_of(comparison.pairs[own.pair])));
  }
  std::vector<std::string> sentences;
  if (!differing.empty()) {
    sentences.push_back(
        fmt::format("Head-to-head studies disagree with the whole network on {} (p < {}). They "
                    "compare the tests in like patients, so trust them more.",
                    text::listed(differing, differing.size()), kDisagreementLevel));
  } else if (!comparison.head_to_head.empty()) {
    sentences.emplace_back(
        "For no pair do head-to-head studies clearly disagree with the whole network, though few "
        "studies could not show it.");
  }
  if (!through_others.empty())
    sentences.push_back(fmt::format("No study ran both tests of {}, so other tests link them: {}.",
                                    text::counted(through_others.size(), "pair", "pairs"),
                                    text::listed(through_others)));
  if (!unlinked.empty())
    sentences.push_back(fmt::format("No study, and no chain of studies, links the tests of {}: {}.",
                                    text::counted(unlinked.size(), "pair", "pairs"),
                                    text::listed(unlinked)));
  if (sentences.empty()) return;
  document.emplace_back(Heading{"Head-to-head and indirect evidence"});
  if (!comparison.head_to_head.empty()) document.emplace_back(head_to_head_table(comparison));
  document.emplace_back(Paragraph{fmt::format("{}", fmt::join(sentences, " "))});
}

// Runs of prevalences with the same best choice, at the threshold that words dwell on.
void describe_best_choices(const Comparison& comparison, Document& document) {
  const double focus = comparison.focus();
  std::vector<BestChoice> row;
  std::copy_if(comparison.best_choices.begin(), comparison.best_choices.end(),
               std::back_inserter(row), [&](auto& x) { return x.threshold == focus; });
  Table table{
      fmt::format("The best choice at threshold {}, by the prevalence of a new setting:", focus),
      {"Prevalence", "Best choice", "P(best)"}};
  for (auto first = row.begin(); first != row.end();) {
    const auto end =
        std::find_if(first, row.end(), [&](auto& x) { return x.policy != first->policy; });
    const auto [least, most] = std::minmax_element(
        first, end, [](auto& a, auto& b) { return a.p_best.value < b.p_best.value; });
    const auto range = [](const std::string& from, const std::string& to) {
      return from == to ? from : from + " to " + to;
    };
    table.rows.push_back(
        {range(text::percent(first->prevalence), text::percent(std::prev(end)->prevalence)),
         policy_name(comparison, first->policy),
         range(benefit::chance(least->p_best.value), benefit::chance(most->p_best.value))});
    first = end;
  }
  if (!row.empty()) document.emplace_back(std::move(table));
}

}  // namespace

void ComparisonFinding::describe(output::document::Outline& outline) const {
  const Comparison& comparison = result();
  if (answers_) describe_winner(comparison, outline[output::document::kAnswer]);
  Document& document = outline[kCompareTopic];
  describe_comparison(comparison, answers_, document);
  describe_best_choices(comparison, document);
  if (in_report_) describe_links(comparison, document);
  if (in_report_ && comparison.paired) {
    document.emplace_back(
        Paragraph{"P(useful) in this comparison comes from each model's predictive values, so it "
                  "can differ from that of the model's own analysis."});
  }
  common::describe_convergence(sampled_fits(), document);
}

void ComparisonRegressionFinding::describe(output::document::Outline& outline) const {
  const ComparisonRegression& regression = result();
  Document& document = outline[common::kHeterogeneity];
  const double focus = regression.predictions[0].focus();
  for (const CovariateEffects& effects : regression.covariates) {
    if (effects.threshold.value_or(focus) == focus) covariates::describe_effects(effects, document);
  }
  for (const Comparison& prediction : regression.predictions) {
    if (regression.values_were_given)
      describe_winner(prediction, outline[output::document::kAnswer]);
    describe_comparison(prediction, regression.values_were_given, document);
  }
  common::describe_convergence(sampled_fits(), document);
}

}  // namespace metabenefit::analyses::compare
