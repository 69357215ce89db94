#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "figure/builders.hpp"
#include "output/figure/forest_panel.hpp"
#include "output/figure/kit.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::vector<std::string> labels_of(const StudyTable& table) {
  std::vector<std::string> labels;
  for (const Study& study : table.studies) labels.push_back(study.label);
  return labels;
}

const char* unit_of(const StudyTable& table) { return table.risk_threshold ? "Centre" : "Study"; }

TextColumn count_column(std::string heading, const StudyTable& table,
                        const std::function<std::int64_t(const Counts&)>& pick) {
  std::vector<std::string> cells;
  for (const Study& study : table.studies) cells.push_back(with_commas(pick(study.counts)));
  return forest_column(std::move(heading), cells);
}

Forest rate_forest(const PooledAccuracy& fit, Estimate StudyAccuracy::*own, const Margin& pooled) {
  Forest forest{labels_of(fit.table), {}, pooled.rate, pooled.new_setting};
  for (const StudyAccuracy& study : fit.studies) forest.studies.push_back(study.*own);
  return forest;
}

Panel rate_panel(const Forest& forest, const std::string& name) {
  const double lowest = forest.range().lower;
  const double from = lowest > 0.5 ? rounded_out({lowest, 1}, 4).lower : 0;
  const int decimals = lowest > 0.6 ? 3 : 2;
  return forest.panel(axis_over(name, {from, 1}, 4), name + " (95% CI)",
                      [decimals](const Estimate& x) { return with_interval(x, decimals); });
}

bool add_quality(const StudyTable& table, std::vector<TextColumn>& columns) {
  if (std::all_of(table.studies.begin(), table.studies.end(),
                  [](auto& x) { return x.quality.empty(); }))
    return false;
  constexpr std::array kHeadings{"PS", "IT", "RS", "FT", "aPS", "aIT", "aRS"};
  const std::map<char, std::string> symbols{{'l', "+"}, {'h', "−"}, {'u', "?"}};
  for (std::size_t domain = 0; domain < kHeadings.size(); ++domain) {
    std::vector<std::string> cells;
    for (const Study& study : table.studies) {
      const auto symbol = symbols.find(domain < study.quality.size() ? study.quality[domain] : ' ');
      cells.push_back(symbol == symbols.end() ? "" : symbol->second);
    }
    columns.push_back(forest_column(kHeadings[domain], cells));
  }
  return true;
}

}  // namespace

Figure accuracy_forest(const PooledAccuracy& fit) {
  const Forest sensitivity = rate_forest(fit, &StudyAccuracy::sensitivity, fit.sensitivity);
  Panel first = rate_panel(sensitivity, "Sensitivity");
  const StudyTable& table = fit.table;
  first.left = {sensitivity.label_column(unit_of(table)), count_column("TP", table, &Counts::tp),
                count_column("FP", table, &Counts::fp), count_column("FN", table, &Counts::fn),
                count_column("TN", table, &Counts::tn)};
  Panel second =
      rate_panel(rate_forest(fit, &StudyAccuracy::specificity, fit.specificity), "Specificity");
  const bool rated = add_quality(table, second.right);
  return {
      .title = "Sensitivity and specificity" + subject_of(table),
      .caption =
          std::string(
              "Each study's counts and rates with exact 95% intervals, and the pooled estimates.") +
          (rated ? " QUADAS-2: + low, − high, ? unclear risk of bias in patient selection (PS), "
                   "index test (IT), reference standard (RS), and flow and timing (FT); then the "
                   "same for applicability (a)."
                 : ""),
      .columns = 2,
      .panels = {first, second}};
}

Figure benefit_forest(const CurvePoint& point) {
  const StudyTable& table = point.fit->table;
  Forest forest{labels_of(table), {}, point.summary().test, point.new_setting().test};
  Layer observed{Mark::point, "Observed", {colour::kVermilion, 3, 1, Stroke::solid, Shape::ring}};
  for (const StudyBenefit& study : point.outlook->studies) {
    const Shrunken own = study.test.empty() ? Shrunken() : study.test[point.index];
    observed.x.push_back(own.observed);
    observed.y.push_back(forest_row(forest.studies.size()));
    forest.studies.push_back(own.posterior);
  }
  observed.labels = forest.labels;
  Extent extent;
  for (const double x : observed.x) extent.add(x);
  extent.add({0, forest.range().lower, forest.range().upper});

  const int decimals = benefit_decimals(point.outlook->summary.prevalence.value);
  Panel panel =
      forest.panel(axis_over("Net benefit", rounded_out(extent.range())), "Shrunken (95% CrI)",
                   [decimals](const Estimate& x) { return with_interval(x, decimals); });
  panel.width = 280;
  panel.left = {forest.label_column(unit_of(table)),
                count_column("Patients", table, &Counts::patients),
                count_column("Cases", table, &Counts::diseased)};
  panel.layers[2].name = "Shrunken";
  panel.layers.insert(panel.layers.begin(),
                      {vertical_rule(panel, 0, {colour::kGrey, 1}), observed});
  return {.title = "Net benefit" + subject_of({table.test, point.threshold()}),
          .caption =
              "Each setting's observed net benefit, and its estimate after borrowing strength from "
              "the others.",
          .panels = {panel}};
}

}  // namespace metabenefit
