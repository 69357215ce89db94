#include <fmt/format.h>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/curve_layers.hpp"
#include "analyses/compare/finding.hpp"
#include "output/figure/gallery.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::compare {
namespace {

Figure rival_curves(const Comparison& comparison, const ComparisonCurve& curve) {
  const auto track = [&](const auto& pick) {
    benefit::Track along;
    for (const ComparisonPoint& point : curve.points) {
      along.thresholds.push_back(point.threshold);
      along.values.push_back(pick(point));
    }
    return along;
  };
  const Axis thresholds = benefit::threshold_axis(track([](auto& x) {
    return Estimate{x.new_setting.p_best[0].value + x.new_setting.p_best[1].value};
  }));
  const std::vector<benefit::Track> tests{track([](auto& x) { return x.summary.tests[0]; }),
                                          track([](auto& x) { return x.summary.tests[1]; })};
  const benefit::Track all = track([](auto& x) { return x.summary.treat_all; });
  const std::array<Style, 4> styles{
      {{output::figure::colour::kBlue, 2.5},
       {output::figure::colour::kGreen, 2.8, 1, Stroke::dotted, Shape::square},
       {output::figure::colour::kVermilion, 2, 1, Stroke::dashed, Shape::triangle},
       {output::figure::colour::kInk, 1.2, 1, Stroke::solid, Shape::ring}}};
  Panel benefit = benefit::benefit_panel(thresholds, tests, all,
                                         curve.known_prevalence.value_or(comparison.prevalence));
  for (std::size_t test = 0; test < 2; ++test)
    benefit::add_band(benefit, tests[test], "", {styles[test].colour, 0, 0.16});
  benefit::add_default_policies(benefit, all);
  for (const std::size_t test : {1, 0})
    benefit::add_line(benefit, tests[test], "“" + comparison.tests[test] + "”", styles[test]);

  Panel best{"", 520, 130, thresholds,
             output::figure::axis_over("P(best)", {-0.04, 1.04}, 2, true)};
  for (std::size_t policy = styles.size(); policy-- > 0;) {
    benefit::add_line(best, track([policy](auto& x) { return x.new_setting.p_best[policy]; }), "",
                      styles[policy]);
  }
  return {.title = fmt::format("“{}” against “{}”{}", comparison.tests[0], comparison.tests[1],
                               benefit::where_phrase(curve)),
          .caption =
              "Above: net benefit from the joint model, with 95% credible bands. Below: the "
              "probability that each of the four policies is the best one in a new setting.",
          .panels = {benefit, best},
          .prominence = 5};
}

}  // namespace

void ComparisonFinding::draw(output::figure::Gallery& gallery) const {
  for (const ComparisonCurve& curve : result().curves) {
    if (curve.points.empty() || result().tests.size() > 2) continue;
    gallery.add(rival_curves(result(), curve), kCompareTopic,
                "comparison-" + benefit::condition_of(curve), {});
  }
}

}  // namespace metabenefit::analyses::compare
