#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/words.hpp"
#include "analyses/compare/figures.hpp"
#include "analyses/compare/league.hpp"
#include "analyses/compare/looks.hpp"
#include "output/figure/forest_panel.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::compare {
namespace {

constexpr double kPolicyRowHeight = 21;

Estimate benefit_of_policy(const Contest& contest, std::size_t policy) {
  if (policy < contest.tests.size()) return contest.tests[policy];
  return policy == contest.tests.size() ? contest.treat_all : Estimate{0, 0, 0};
}

// Treating all may lie far below the tests, and is then left to run off the panel.
Axis ranking_axis(const ComparisonPoint& point) {
  output::figure::Extent extent;
  extent.add(0);
  for (const Estimate& test : point.new_setting.tests) extent.add(test);
  const Interval tests = extent.range();
  const Estimate& all = point.new_setting.treat_all;
  if (all.value > 2 * tests.lower - tests.upper) extent.add(all);
  const Interval range = extent.range();
  const double spare = 0.04 * (range.upper - range.lower);
  return output::figure::axis_over("Net benefit", {range.lower - spare, range.upper + spare}, 4);
}

void add_interval(const Estimate& x, double row, Layer& layer) {
  layer.x.push_back(x.lower);
  layer.x2.push_back(x.upper);
  layer.y.push_back(row);
  layer.y2.push_back(row);
}

}  // namespace

Figure ranking_figure(const Comparison& comparison, const ComparisonCurve& curve) {
  const ComparisonPoint& point = curve.points[0];
  std::vector<std::size_t> policies = ranking(point);
  policies.insert(policies.end(), {comparison.tests.size(), comparison.tests.size() + 1});
  const Axis rows{"", {output::figure::forest_row(policies.size()) + 0.3, 0.7}};
  const double height = kPolicyRowHeight * (rows.range.upper - rows.range.lower);
  Panel left{"", 250, height, ranking_axis(point), rows};
  Panel right{"", 120, height, output::figure::axis_over("P(best)", {0, 1}, 2, true), rows};

  Layer predicted{Mark::segment, "95% prediction interval", {output::figure::colour::kGrey, 1}};
  Layer credible{Mark::segment, "95% credible interval", {output::figure::colour::kGrey, 3}};
  const std::vector<std::string> labels = policy_labels(comparison);
  std::vector<std::string> names;
  std::vector<std::string> chances;
  for (const std::size_t policy : policies) {
    const double row = output::figure::forest_row(names.size());
    const Estimate typical = benefit_of_policy(point.summary, policy);
    const bool is_shown = typical.value >= left.x.range.lower;
    if (is_shown) {
      add_interval(typical, row, credible);
      add_interval(benefit_of_policy(point.new_setting, policy), row, predicted);
      left.layers.push_back(
          {Mark::point, "", policy_mark(comparison, policy, 5), {typical.value}, {row}});
    }
    names.push_back(labels[policy] + (is_shown ? "" : " (off the axis)"));
    const double chance = point.new_setting.p_best[policy].value;
    chances.push_back(benefit::chance(chance));
    const Style fill{policy_style(comparison, policy).colour};
    right.layers.push_back({Mark::tile, "", fill, {0}, {row - 0.3}, {chance}, {row + 0.3}});
  }
  left.layers.insert(left.layers.begin(),
                     {output::figure::vertical_rule(left, 0, kBackground), credible});
  if (!curve.local) left.layers.insert(left.layers.begin(), predicted);
  left.left = {output::figure::forest_column("Policy", names)};
  left.left[0].numeric = false;
  right.right = {output::figure::forest_column("", chances)};
  return {.title = fmt::format("Net benefit of {} at threshold {}{}", rivals_phrase(comparison),
                               point.threshold, place_phrase(comparison, curve)),
          .caption = fmt::format(
              "Net benefit from the joint model, and the probability that each policy is the best "
              "one in {} setting. The order is that of the net benefit to be expected there.",
              curve.local ? "your" : "a new"),
          .columns = 2,
          .panels = {left, right}};
}

}  // namespace metabenefit::analyses::compare
