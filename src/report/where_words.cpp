// Where a test helps, what more information is worth, and how well the methods predict.
#include <fmt/format.h>

#include "analyses/benefit/verdicts.hpp"
#include "report/benefit_words.hpp"
#include "report/phrases.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::string prevalences_with(const CurvePoint& point, Verdict wanted) {
  const std::vector<UsefulAtPrevalence>& grid = point.fit->by_prevalence;
  Chances chances;
  for (const UsefulAtPrevalence& row : grid)
    chances.emplace_back(row.prevalence, row.p_useful[point.index]);
  const std::set<double> places = places_with(wanted, chances);
  const auto has = [&](std::size_t i) {
    return i < grid.size() && places.contains(grid[i].prevalence);
  };
  const auto shown = [&](std::size_t i) { return fmt::format("{:g}%", 100 * grid[i].prevalence); };
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < grid.size(); ++first) {
    if (!has(first)) continue;
    std::size_t last = first;
    while (has(last + 1)) ++last;
    runs.push_back(first == last ? shown(first)
                                 : fmt::format("between {} and {}", shown(first), shown(last)));
    first = last;
  }
  return runs.empty() ? "nowhere" : listed(runs);
}

}  // namespace

void describe_where_useful(const BenefitResult& result, Document& document) {
  for (const TestCurves& test : curves_by_test(result)) {
    if (test.curves.empty()) continue;
    const Curve shown = landmarks(test.curves[0]);
    const std::string subject =
        test.table().test.empty() ? "the test" : in_quotes(test.table().test);
    if (const std::vector<UsefulAtPrevalence>& grid = shown[0].fit->by_prevalence; !grid.empty()) {
      Table table{
          fmt::format(
              "Where {} helps, among the prevalences that the studies saw ({:g}% to {:g}%):",
              subject, 100 * grid.front().prevalence, 100 * grid.back().prevalence),
          {"At threshold", "Likely to help where prevalence is", "Unlikely where it is"}};
      for (const CurvePoint& point : shown) {
        table.rows.push_back({fmt::to_string(point.threshold()),
                              prevalences_with(point, Verdict::recommend),
                              prevalences_with(point, Verdict::advise_against)});
      }
      document.emplace_back(std::move(table));
    }
    if (shown[0].fit->information.empty()) continue;
    Table table{
        fmt::format("What it would be worth to know more before choosing between {}, treating all "
                    "and treating "
                    "none, in net true positives per 1,000 patients:",
                    subject),
        {"Threshold", "Each setting's truth", "Only its prevalence", "Endless more studies"}};
    const int decimals = benefit_decimals(shown[0].outlook->summary.prevalence.value) > 3 ? 2 : 1;
    for (const CurvePoint& point : shown) {
      const auto& [truth, prevalence, studies] = point.fit->information[point.index];
      table.rows.push_back({fmt::to_string(point.threshold()), fixed(truth.value, decimals),
                            fixed(prevalence.value, decimals), fixed(studies.value, decimals)});
    }
    document.emplace_back(std::move(table));
  }
}

void describe(const std::vector<Backtest>& backtests, Document& document) {
  for (const Backtest& test : backtests) {
    if (test.trials == 0) {
      document.emplace_back(
          Paragraph{fmt::format("No back-test{}: it needs 5 studies, a cohort of 150 patients or "
                                "more, and some wrong results.",
                                of_test(test.test))});
      continue;
    }
    Table table{
        fmt::format("Back-test{}: {} left out in turn, and predicted from the others and from "
                    "audits of their own "
                    "patients ({} trials). Pairs are sensitivity, specificity.",
                    of_test(test.test), counted(test.studies, "study", "studies"), test.trials),
        {"Method", "Mean error", "95% intervals cover", "Log score (higher is better)"}};
    for (std::size_t m = 0; m < test.methods.size(); ++m) {
      const MethodScore& x = test.methods[m];
      table.rows.push_back(
          {std::string(kBacktestMethods[m]), fmt::format("{:.3f}, {:.3f}", x.error[0], x.error[1]),
           fmt::format("{:.0f}%, {:.0f}%", 100 * x.coverage[0], 100 * x.coverage[1]),
           fixed(x.log_score, 2)});
    }
    document.emplace_back(std::move(table));
  }
}

}  // namespace metabenefit
