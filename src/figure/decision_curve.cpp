#include <fmt/format.h>

#include <algorithm>

#include "data/format.hpp"
#include "figure/builders.hpp"
#include "figure/kit.hpp"

namespace metabenefit {
namespace {

using Pick = Estimate (*)(const CurvePoint&);

// A long curve ends where the test has stopped being of any use.
Interval threshold_range(const Curve& curve) {
  double last = curve.back().threshold();
  if (curve.size() > 60) {
    const auto alive =
        std::find_if(curve.rbegin(), curve.rend(), [](auto& x) { return x.p_useful() > 0.03; });
    if (alive != curve.rend())
      last = std::clamp(1.1 * alive->threshold(), std::min(0.1, last), last);
  }
  const double first = curve.front().threshold();
  const Interval range = rounded_out(
      {first > 0.6 * last && curve.size() > 1 ? first : 0, curve.size() > 1 ? last : 2 * last}, 8);
  return {range.lower, std::min(range.upper, 1.0)};
}

Axis harm_ratio_axis(const Axis& thresholds) {
  Axis axis{"Harm ratio (false positive : false negative)", thresholds.range};
  for (const Tick& tick : thresholds.ticks) {
    if (tick.at < 1e-9 || tick.at > 1 - 1e-9) continue;
    axis.ticks.push_back({tick.at, tick.at <= 0.5 ? "1:" + needless_per_case(tick.at)
                                                  : needless_per_case(1 - tick.at) + ":1"});
  }
  return axis;
}

// Between a few thresholds nothing was computed, so they are marked; one alone has no line.
void add_line(Panel& panel, const Curve& curve, Pick pick, const std::string& name,
              const Style& style) {
  Layer line{Mark::line, name, style};
  for (const CurvePoint& point : curve) {
    line.x.push_back(point.threshold());
    line.y.push_back(pick(point).value);
  }
  panel.layers.push_back(line);
  if (curve.size() > 12) return;
  line.mark = Mark::point;
  line.style.size = 3.5;
  panel.layers.push_back(std::move(line));
}

void add_band(Panel& panel, const Curve& curve, Pick pick, const std::string& name, Style style) {
  style.size = 14;
  Layer band{curve.size() > 1 ? Mark::band : Mark::segment, name, style};
  for (const CurvePoint& point : curve) {
    band.x.push_back(point.threshold());
    band.y.push_back(pick(point).lower);
    band.y2.push_back(pick(point).upper);
  }
  band.x2 = band.x;
  if (band.y != band.y2) panel.layers.push_back(std::move(band));
}

Panel benefit_panel(const Curve& curve, const Axis& thresholds) {
  Extent extent;
  extent.add(0);
  for (const CurvePoint& point : curve) {
    if (point.threshold() > thresholds.range.upper) break;
    extent.add(point.new_setting().test);
    extent.add(std::max(point.summary().treat_all.value, 0.0));
  }
  // Treating all plunges at high thresholds, and is left to run off the panel.
  const double top =
      std::max(extent.range().upper, 0.3 * curve[0].outlook->summary.prevalence.value);
  const double deepest = curve.size() > 3 ? -0.3 * top : -top;
  const Interval range{std::clamp(extent.range().lower - 0.04 * top, deepest, -0.08 * top),
                       1.06 * top};
  Panel panel{
      "", 520, 290, thresholds, axis_over("Net benefit", range), harm_ratio_axis(thresholds)};
  panel.x.title.clear();

  const Pick test = [](const CurvePoint& x) { return x.summary().test; };
  const Pick all = [](const CurvePoint& x) { return x.summary().treat_all; };
  const bool local = curve[0].outlook->local;  // One setting has no second band.
  if (!local)
    add_band(panel, curve, [](const CurvePoint& x) { return x.new_setting().treat_all; }, "",
             {colour::kVermilion, 0, 0.07});
  add_band(panel, curve, all, "", {colour::kVermilion, 0, 0.16});
  if (!local)
    add_band(panel, curve, [](const CurvePoint& x) { return x.new_setting().test; },
             "95% prediction band", {colour::kBlue, 0, 0.13});
  add_band(panel, curve, test, "95% credible band", {colour::kBlue, 0, 0.3});
  panel.layers.push_back(horizontal_rule(panel, 0, {colour::kInk, 1.2}, "Treat none"));
  add_line(panel, curve, all,
           all(curve[0]).value < range.lower ? "Treat all (below the axis)" : "Treat all",
           {colour::kVermilion, 2, 1, Stroke::dashed, Shape::triangle});
  add_line(panel, curve, test, "Test", {colour::kBlue, 2.5});
  return panel;
}

}  // namespace

Figure decision_curve(const Curve& curve) {
  const Axis thresholds = axis_over("Risk threshold", threshold_range(curve), 8);
  Panel useful{"",
               520,
               120,
               thresholds,
               {"P(useful)", {-0.04, 1.04}, {{0.1, "10%"}, {0.5, "50%"}, {0.9, "90%"}}}};
  for (const double cut : {kVerdictCuts.lower, kVerdictCuts.upper}) {
    useful.layers.push_back(horizontal_rule(useful, cut, {colour::kGrey, 1, 1, Stroke::dotted}));
  }
  add_line(useful, curve, [](const CurvePoint& x) { return x.new_setting().p_useful; }, "",
           {colour::kBlue, 2.5});

  return {.title = "Decision curve" + subject_of({curve[0].fit->table.test}) +
                   where_phrase(*curve[0].outlook),
          .caption = fmt::format(
              "Above: net benefit with 95% credible bands{}. Below: the probability that testing "
              "beats both treating all and treating none there. It is recommended above 90% and "
              "not advised below 10%.",
              curve[0].outlook->local ? " for your setting"
                                      : " (dark), and prediction bands for a new setting (light)"),
          .panels = {benefit_panel(curve, thresholds), useful}};
}

}  // namespace metabenefit
