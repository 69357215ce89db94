#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/curve_layers.hpp"
#include "analyses/compare/figures.hpp"
#include "analyses/compare/looks.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::compare {
namespace {

constexpr std::size_t kMostBands = 3;
constexpr std::size_t kMarksPerLine = 6;
// Up to here every threshold is marked, since nothing was computed between them.
constexpr std::size_t kMostMarkedThresholds = 12;

benefit::Track track_along(const ComparisonCurve& curve, const auto& pick) {
  benefit::Track along;
  for (const ComparisonPoint& point : curve.points) {
    along.thresholds.push_back(point.threshold);
    along.values.push_back(pick(point));
  }
  return along;
}

Layer line_along(const benefit::Track& track, const std::string& name, const Style& style) {
  Layer line{Mark::line, name, style, track.thresholds};
  for (const Estimate& x : track.values) line.y.push_back(x.value);
  return line;
}

// Marks at even steps along the axis. A `phase` from 0 to 1 keeps those of different lines apart.
Layer marks_on(const Layer& line, const Style& style, const Panel& panel, double phase) {
  if (line.x.size() <= kMostMarkedThresholds)
    return {Mark::point, line.name, style, line.x, line.y};
  Layer marks{Mark::point, line.name, style};
  const Interval axis = panel.x.range;
  const double step = (axis.upper - axis.lower) / kMarksPerLine;
  for (std::size_t i = 0; i < kMarksPerLine; ++i) {
    const auto at = std::lower_bound(line.x.begin(), line.x.end(),
                                     axis.lower + step * (static_cast<double>(i) + phase));
    if (at == line.x.end() || *at > axis.upper) break;
    const double y = line.y[static_cast<std::size_t>(at - line.x.begin())];
    if (y < panel.y.range.lower) continue;
    marks.x.push_back(*at);
    marks.y.push_back(y);
  }
  return marks;
}

// The leader is drawn last, and so comes first in the legend.
void add_rival_lines(const Comparison& comparison, const std::vector<std::size_t>& featured,
                     const std::vector<benefit::Track>& tracks, bool named, Panel& panel) {
  const std::vector<std::string> labels = policy_labels(comparison);
  const std::string others =
      named ? fmt::format("The other {}", tracks.size() - featured.size()) : "";
  for (std::size_t test = 0; test < tracks.size(); ++test) {
    if (std::count(featured.begin(), featured.end(), test) == 0)
      panel.layers.push_back(line_along(tracks[test], others, kBackground));
  }
  for (std::size_t rank = featured.size(); rank-- > 0;) {
    const std::size_t test = featured[rank];
    const Layer line =
        line_along(tracks[test], named ? labels[test] : "", policy_style(comparison, test));
    panel.layers.push_back(line);
    panel.layers.push_back(
        marks_on(line, policy_mark(comparison, test, 3.6), panel,
                 (static_cast<double>(rank) + 0.5) / static_cast<double>(featured.size())));
  }
}

}  // namespace

Figure rival_curves(const Comparison& comparison, const ComparisonCurve& curve) {
  const std::size_t tests = comparison.tests.size();
  const auto chance_of = [&](std::size_t policy) {
    return track_along(curve, [policy](auto& x) { return x.new_setting.p_best[policy]; });
  };
  std::vector<benefit::Track> benefits;
  std::vector<benefit::Track> chances;
  for (std::size_t test = 0; test < tests; ++test) {
    benefits.push_back(track_along(curve, [test](auto& x) { return x.summary.tests[test]; }));
    chances.push_back(chance_of(test));
  }
  const Axis thresholds = benefit::threshold_axis(track_along(curve, [tests](auto& x) {
    return Estimate{1 - x.new_setting.p_best[tests].value - x.new_setting.p_best[tests + 1].value};
  }));
  const benefit::Track all = track_along(curve, [](auto& x) { return x.summary.treat_all; });
  const std::vector<std::size_t> featured = featured_tests(comparison, curve);

  Panel above = benefit::benefit_panel(thresholds, benefits, all,
                                       curve.known_prevalence.value_or(comparison.prevalence));
  for (std::size_t test = 0; test < tests && tests <= kMostBands; ++test)
    benefit::add_band(above, benefits[test], "", {policy_style(comparison, test).colour, 0, 0.14});
  benefit::add_default_policies(above, all);
  add_rival_lines(comparison, featured, benefits, true, above);

  Panel below{"", 520, tests > 2 ? 170.0 : 130, thresholds,
              output::figure::axis_over("P(best)", {-0.04, 1.04}, 2, true)};
  for (const std::size_t policy : {tests + 1, tests})
    benefit::add_line(below, chance_of(policy), "", policy_style(comparison, policy));
  add_rival_lines(comparison, featured, chances, false, below);
  return {
      .title = "Decision curves of " + rivals_phrase(comparison) + place_phrase(comparison, curve),
      .caption = fmt::format(
          "Above: net benefit from the joint model{}. Below: the probability that each policy "
          "is the best one in {} setting.{}",
          tests <= kMostBands ? ", with 95% credible bands" : "", curve.local ? "your" : "a new",
          featured.size() < tests
              ? " Those that come nearest to being the best at some threshold are in colour."
              : ""),
      .panels = {above, below}};
}

}  // namespace metabenefit::analyses::compare
