#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/verdicts.hpp"
#include "report/basis.hpp"
#include "report/phrases.hpp"
#include "report/rows.hpp"
#include "report/words.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

Table contest_table(const Comparison& comparison, const ComparisonCurve& curve) {
  const auto& [a, b] = comparison.tests;
  Table table{
      fmt::format("Net benefit of {} minus {}{}, and the chance that each policy is the best in a "
                  "new setting:",
                  in_quotes(a), in_quotes(b), where_phrase({curve.known_prevalence})),
      {"Threshold", "Difference (95% CrI)", "New setting (95% PI)", a, b, "Treat all", "None"}};
  const double prevalence = curve.known_prevalence.value_or(comparison.prevalence);
  const int decimals = std::max(benefit_decimals(prevalence), 3);
  std::vector<double> thresholds;
  for (const ComparisonPoint& point : curve.points) thresholds.push_back(point.threshold);
  for (const std::size_t i : landmark_places(thresholds, prevalence < kRareCondition)) {
    const auto& [threshold, summary, next] = curve.points[i];
    table.rows.push_back({fmt::to_string(threshold), with_interval(summary.difference, decimals),
                          fmt::format("{} to {}", fixed(next.difference.lower, decimals),
                                      fixed(next.difference.upper, decimals))});
    for (const Estimate& best : next.p_best) table.rows.back().push_back(chance(best.value));
  }
  return table;
}

}  // namespace

std::string comparison_verdict(const Comparison& comparison, const ComparisonCurve& curve) {
  const std::set<double> grid(comparison.options.thresholds.begin(),
                              comparison.options.thresholds.end());
  std::vector<std::string> sentences;
  for (std::size_t test = 0; test < 2; ++test) {
    Chances chances;
    for (const ComparisonPoint& point : curve.points)
      chances.emplace_back(point.threshold, point.new_setting.p_better[test]);
    const std::set<double> wins = places_with(Verdict::recommend, chances);
    if (wins.empty()) continue;
    sentences.push_back(
        fmt::format("At {} {}, {} has a chance of 90% or more to beat {}, treating all and "
                    "treating none in a new setting.",
                    wins.size() > 1 ? "thresholds" : "threshold", listed_runs(wins, grid),
                    in_quotes(comparison.tests[test]), in_quotes(comparison.tests[1 - test])));
  }
  if (sentences.empty()) {
    sentences.push_back(fmt::format(
        "At no threshold does {} or {} clearly have a chance of 90% to be the best policy in a new "
        "setting.",
        in_quotes(comparison.tests[0]), in_quotes(comparison.tests[1])));
  }
  if (comparison.studies_with_both == 0) sentences.emplace_back("The comparison is indirect.");
  sentences.push_back(basis_sentence(comparison.settings, {curve.known_prevalence}));
  return fmt::format("{}", fmt::join(sentences, " "));
}

void describe(const Comparison& comparison, Document& document) {
  document.emplace_back(Heading{fmt::format(
      "{} against {}: {}, {} with both{}", in_quotes(comparison.tests[0]),
      in_quotes(comparison.tests[1]), counted(comparison.studies, "setting", "settings"),
      comparison.studies_with_both, comparison.paired ? ", paired by patient" : "")});
  for (const ComparisonCurve& curve : comparison.curves) {
    if (curve.points.empty()) continue;
    document.emplace_back(contest_table(comparison, curve));
    document.emplace_back(Paragraph{comparison_verdict(comparison, curve)});
  }
  describe_convergence(sampled_fits(comparison), document);
}

void add_rows(const Comparison& comparison, const RowWriter& rows) {
  const std::string name = comparison.name();
  const RowWriter pair = rows.of_test(name).named_apart("");
  pair.add("studies", static_cast<double>(comparison.studies));
  for (const ComparisonCurve& curve : comparison.curves) {
    const std::string condition = condition_of({curve.known_prevalence});
    for (const ComparisonPoint& point : curve.points) {
      for (const auto& [scope, contest] :
           {std::pair("summary", &point.summary), std::pair("new", &point.new_setting)}) {
        const RowWriter both = pair.at(point.threshold).in(scope).given(condition);
        both.add("net_benefit_difference", contest->difference);
        both.add("net_benefit_treat_all", contest->treat_all);
        both.add("p_best_treat_all", contest->p_best[2]);
        both.add("p_best_treat_none", contest->p_best[3]);
        for (std::size_t test = 0; test < 2; ++test) {
          const RowWriter one = both.of_test(comparison.tests[test]);
          one.named_apart(rows.prefix).add("net_benefit", contest->tests[test]);
          one.add("p_better", contest->p_better[test]);
          one.add("p_best", contest->p_best[test]);
        }
      }
    }
  }
}

}  // namespace metabenefit
