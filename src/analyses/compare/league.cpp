#include "analyses/compare/league.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "numeric/special.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {

using benefit::chance;
using benefit::where_phrase;

namespace {

constexpr std::size_t kLeagueColumns = 3;
// With more tests than this, accuracy is set against the leader's alone.
constexpr std::size_t kFewTests = 4;

double scale_of(const Comparison& comparison, const ComparisonCurve& curve) {
  if (!curve.local) return curve.known_prevalence.value_or(comparison.prevalence);
  return benefit::lowest_prevalence(comparison.settings, comparison.options);
}

std::size_t pair_place(const Comparison& comparison, std::size_t a, std::size_t b) {
  const std::array tests{std::min(a, b), std::max(a, b)};
  return static_cast<std::size_t>(
      std::find_if(comparison.pairs.begin(), comparison.pairs.end(),
                   [&](const RivalPair& pair) { return pair.tests == tests; }) -
      comparison.pairs.begin());
}

Estimate negated(const Estimate& x) { return {-x.value, -x.upper, -x.lower, x.mcse}; }

std::string in_points(const Estimate& x) {
  return text::with_interval(benefit::rescaled(x, 100), 1);
}

// A test's own results where the curve is at this point.
benefit::CurvePoint own_point(const std::vector<benefit::TestCurves>& tests, std::size_t test,
                              const ComparisonCurve& curve, double threshold) {
  const auto own = std::find_if(tests[test].curves.begin(), tests[test].curves.end(),
                                [&](const benefit::Curve& x) {
                                  return x[0].outlook->local == curve.local &&
                                         x[0].outlook->known_prevalence == curve.known_prevalence;
                                });
  return benefit::point_near(*own, threshold);
}

const AccuracyContrasts& contrasts_at(const ComparisonCurve& curve, double threshold) {
  return *std::find_if(curve.accuracy.begin(), curve.accuracy.end(),
                       [&](const AccuracyContrasts& x) {
                         return x.thresholds.empty() ||
                                std::count(x.thresholds.begin(), x.thresholds.end(), threshold) > 0;
                       });
}

std::string at_threshold_of_rates(const Comparison& comparison, double threshold) {
  return comparison.each.fits[0].per_threshold ? fmt::format(" at threshold {}", threshold) : "";
}

std::vector<const ComparisonPoint*> landmark_points(const Comparison& comparison,
                                                    const ComparisonCurve& curve) {
  std::vector<double> thresholds;
  for (const ComparisonPoint& point : curve.points) thresholds.push_back(point.threshold);
  std::vector<const ComparisonPoint*> shown;
  for (const std::size_t i : benefit::landmark_places(
           thresholds, scale_of(comparison, curve) < data::patients::kRareCondition))
    shown.push_back(&curve.points[i]);
  return shown;
}

Table duel_table(const Comparison& comparison, const ComparisonCurve& curve) {
  const std::vector<std::string>& tests = comparison.tests;
  Table table{
      fmt::format("Net benefit of {} minus {}{}, and the chance that each policy is the best{}:",
                  text::in_quotes(tests[0]), text::in_quotes(tests[1]), where_phrase(curve),
                  curve.local ? "" : " in a new setting"),
      {"Threshold", "Difference (95% CrI)", "New setting (95% PI)", tests[0], tests[1], "Treat all",
       "None"}};
  const int decimals = std::max(text::benefit_decimals(scale_of(comparison, curve)), 3);
  for (const ComparisonPoint* point : landmark_points(comparison, curve)) {
    const Estimate& next = point->new_setting.differences[0];
    table.rows.push_back({fmt::to_string(point->threshold),
                          text::with_interval(point->summary.differences[0], decimals),
                          fmt::format("{} to {}", text::fixed(next.lower, decimals),
                                      text::fixed(next.upper, decimals))});
    for (const Estimate& best : point->new_setting.p_best)
      table.rows.back().push_back(chance(best.value));
  }
  if (curve.local) table.drop_column(2);
  return table;
}

}  // namespace

std::string policy_name(const Comparison& comparison, std::size_t policy) {
  if (policy < comparison.tests.size()) return comparison.tests[policy];
  return policy == comparison.tests.size() ? "Treat all" : "Treat none";
}

std::vector<const ComparisonCurve*> asked_curves(const Comparison& comparison) {
  std::vector<const ComparisonCurve*> curves;
  for (const ComparisonCurve& curve : comparison.curves) {
    if (!curve.points.empty()) curves.push_back(&curve);
  }
  const std::span<const ComparisonCurve* const> asked =
      benefit::asked_among(std::span<const ComparisonCurve* const>(curves),
                           [](auto* curve) -> const Assumption& { return *curve; });
  return {asked.begin(), asked.end()};
}

const ComparisonPoint& focus_point(const Comparison& comparison, const ComparisonCurve& curve) {
  const double wanted = numeric::logit(comparison.focus());
  return *std::min_element(curve.points.begin(), curve.points.end(), [&](auto& a, auto& b) {
    return std::abs(numeric::logit(a.threshold) - wanted) <
           std::abs(numeric::logit(b.threshold) - wanted);
  });
}

std::vector<std::size_t> ranking(const ComparisonPoint& point) {
  return contest::ranked_tests(point.new_setting);
}

Estimate difference_between(const Comparison& comparison, const Contest& contest, std::size_t first,
                            std::size_t second) {
  const Estimate& difference = contest.differences[pair_place(comparison, first, second)];
  return first < second ? difference : negated(difference);
}

PatientScale::PatientScale(const Comparison& comparison, const ComparisonCurve& curve)
    : patients(text::denominator_for({scale_of(comparison, curve) / 5})) {}

std::string PatientScale::operator()(const Estimate& net_benefit) const {
  const Estimate scaled = benefit::rescaled(net_benefit, static_cast<double>(patients));
  return text::with_interval(
      scaled, scaled.upper > scaled.lower && scaled.upper - scaled.lower < 10 ? 1 : 0);
}

std::string PatientScale::unit() const {
  return fmt::format("per {} patients", text::with_commas(patients));
}

Table accuracy_table(const Comparison& comparison, const ComparisonCurve& curve) {
  const ComparisonPoint& point = focus_point(comparison, curve);
  Table table{fmt::format("Accuracy{}{}:", at_threshold_of_rates(comparison, point.threshold),
                          where_phrase(curve)),
              {"Test", comparison.settings.risk_threshold ? "Centres" : "Studies",
               "Sensitivity (95% CrI)", "Specificity (95% CrI)"}};
  const std::vector<benefit::TestCurves> tests = benefit::curves_by_test(comparison.each);
  for (const std::size_t test : ranking(point)) {
    const benefit::CurvePoint own = own_point(tests, test, curve, point.threshold);
    table.rows.push_back({comparison.tests[test], fmt::to_string(own.fit->table.studies.size()),
                          text::percent_with_interval(own.outlook->summary.sensitivity),
                          text::percent_with_interval(own.outlook->summary.specificity)});
  }
  return table;
}

Table ranking_table(const Comparison& comparison, const ComparisonCurve& curve) {
  const ComparisonPoint& point = focus_point(comparison, curve);
  const PatientScale scaled(comparison, curve);
  Table table{
      fmt::format(
          "Net benefit at threshold {}{}{}, in true positives {}. Tests are ranked by what to "
          "expect in {} setting, and P(best) is the chance of being the best policy there.",
          point.threshold, comparison.each.focus_is_example() ? " (an example)" : "",
          where_phrase(curve), scaled.unit(), curve.local ? "your" : "a new"),
      {"Policy", curve.local ? "Estimate (95% CrI)" : "Typical (95% CrI)", "New setting (95% PI)",
       "P(useful)", "P(best)"}};
  const std::vector<benefit::TestCurves> tests = benefit::curves_by_test(comparison.each);
  const auto add = [&](std::size_t policy, std::string typical, std::string next,
                       std::string useful) {
    table.rows.push_back({policy_name(comparison, policy), std::move(typical), std::move(next),
                          std::move(useful), chance(point.new_setting.p_best[policy].value)});
  };
  for (const std::size_t test : ranking(point))
    add(test, scaled(point.summary.tests[test]), scaled(point.new_setting.tests[test]),
        chance(own_point(tests, test, curve, point.threshold).p_useful()));
  add(tests.size(), scaled(point.summary.treat_all), scaled(point.new_setting.treat_all), "");
  add(tests.size() + 1, "0", "0", "");
  if (curve.local) table.drop_column(2);
  return table;
}

Table threshold_table(const Comparison& comparison, const ComparisonCurve& curve) {
  if (comparison.tests.size() == 2) return duel_table(comparison, curve);
  const PatientScale scaled(comparison, curve);
  Table table{
      fmt::format(
          "The policy of highest expected net benefit{}, and a test's lead over the next one {}:",
          where_phrase(curve), scaled.unit()),
      {"Threshold", "Best choice", "P(best)", "Next test",
       curve.local ? "Lead (95% CrI)" : "Lead (95% PI)"}};
  for (const ComparisonPoint* point : landmark_points(comparison, curve)) {
    const Contest& next = point->new_setting;
    const std::size_t best = contest::best_policy(next);
    const std::vector<std::size_t> order = ranking(*point);
    const bool is_test = best == order[0];
    table.rows.push_back(
        {fmt::to_string(point->threshold), policy_name(comparison, best),
         chance(next.p_best[best].value), is_test ? comparison.tests[order[1]] : "",
         is_test ? scaled(difference_between(comparison, next, best, order[1])) : ""});
  }
  return table;
}

std::vector<Table> league_tables(const Comparison& comparison, const ComparisonCurve& curve) {
  const ComparisonPoint& point = focus_point(comparison, curve);
  const PatientScale scaled(comparison, curve);
  const std::vector<std::size_t> order = ranking(point);
  const bool has_indirect = std::any_of(comparison.pairs.begin(), comparison.pairs.end(),
                                        [](auto& x) { return x.studies == 0; });
  std::vector<Table> tables;
  for (std::size_t first = 0; first + 1 < order.size(); first += kLeagueColumns) {
    const std::size_t end = std::min(first + kLeagueColumns, order.size() - 1);
    Table& table = tables.emplace_back(Table{"League table, continued:", {""}});
    for (std::size_t column = first; column < end; ++column)
      table.header.push_back(comparison.tests[order[column]]);
    for (std::size_t row = first + 1; row < order.size(); ++row) {
      std::vector<std::string>& cells = table.rows.emplace_back(table.header.size());
      cells[0] = comparison.tests[order[row]];
      for (std::size_t column = first; column < std::min(end, row); ++column) {
        const bool is_direct =
            comparison.pairs[pair_place(comparison, order[column], order[row])].studies > 0;
        cells[1 + column - first] =
            scaled(difference_between(comparison, point.summary, order[column], order[row])) +
            (is_direct ? "" : " *");
      }
    }
  }
  tables[0].caption = fmt::format(
      "League table at threshold {}{}: the column's {}net benefit minus the row's, {}, with 95% "
      "credible intervals.{}",
      point.threshold, where_phrase(curve), curve.local ? "" : "typical ", scaled.unit(),
      has_indirect ? " A star means that no study ran both." : "");
  return tables;
}

Table contrast_table(const Comparison& comparison, const ComparisonCurve& curve, bool ratios) {
  const ComparisonPoint& point = focus_point(comparison, curve);
  const std::vector<std::size_t> order = ranking(point);
  Table table{fmt::format("{}{}{}{}:", ratios ? "Ratios of accuracy" : "Differences in accuracy",
                          at_threshold_of_rates(comparison, point.threshold), where_phrase(curve),
                          ratios ? "" : ", in percentage points"),
              {"", "Sensitivity (95% CrI)", "Specificity (95% CrI)"}};
  for (std::size_t i = 0; i < (order.size() > kFewTests ? 1 : order.size()); ++i) {
    for (std::size_t j = i + 1; j < order.size(); ++j) {
      const AccuracyContrast& own =
          contrasts_at(curve, point.threshold).summary[pair_place(comparison, order[i], order[j])];
      const bool is_turned = order[i] > order[j];
      table.rows.push_back({fmt::format("{} {} {}", comparison.tests[order[i]],
                                        ratios ? "over" : "minus", comparison.tests[order[j]])});
      for (std::size_t k = 0; k < 2; ++k) {
        table.rows.back().push_back(
            ratios ? text::with_interval(
                         numeric::mapped(own.ratio[k],
                                         [&](double x) { return is_turned ? 1 / x : x; }),
                         2)
                   : in_points(is_turned ? negated(own.difference[k]) : own.difference[k]));
      }
    }
  }
  return table;
}

Table head_to_head_table(const Comparison& comparison) {
  const ComparisonCurve& curve = comparison.curves[0];
  const ComparisonPoint& point = focus_point(comparison, curve);
  const PatientScale scaled(comparison, curve);
  Table table{fmt::format("Each pair's difference from all the evidence, and from the studies that "
                          "ran both: accuracy in percentage points, and "
                          "net benefit {} at threshold {} and a prevalence of {}.",
                          scaled.unit(), point.threshold,
                          text::percent(comparison.head_to_head[0].prevalence)),
              {"", "Sensitivity", "Specificity", "Net benefit", "p"}};
  for (const HeadToHead& own : comparison.head_to_head) {
    const RivalPair& pair = comparison.pairs[own.pair];
    const AccuracyContrast& all = contrasts_at(curve, point.threshold).summary[own.pair];
    table.rows.push_back({comparison.name_of(pair), in_points(all.difference[0]),
                          in_points(all.difference[1]), scaled(point.summary.differences[own.pair]),
                          ""});
    table.rows.push_back({"… in " + text::counted(pair.studies, "study", "studies"),
                          in_points(own.accuracy.difference[0]),
                          in_points(own.accuracy.difference[1]), scaled(own.difference),
                          own.converged ? text::p_value(own.disagreement_p) : "no fit"});
  }
  return table;
}

}  // namespace metabenefit::analyses::compare
