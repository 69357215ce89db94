#include <fmt/format.h>

#include "figure/builders.hpp"
#include "figure/curve_layers.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit {

Figure decision_curve(const Curve& curve) {
  const auto track = [&](const Benefit& (CurvePoint::*scope)() const, Estimate Benefit::*quantity) {
    Track along;
    for (const CurvePoint& point : curve) {
      along.thresholds.push_back(point.threshold());
      along.values.push_back((point.*scope)().*quantity);
    }
    return along;
  };
  const Outlook& outlook = *curve[0].outlook;
  const Track test = track(&CurvePoint::summary, &Benefit::test);
  const Track all = track(&CurvePoint::summary, &Benefit::treat_all);
  const Track next = track(&CurvePoint::new_setting, &Benefit::test);
  const Track chance = track(&CurvePoint::new_setting, &Benefit::p_useful);
  const Axis thresholds = threshold_axis(chance);

  Panel benefit = benefit_panel(thresholds, {next}, all, outlook.summary.prevalence.value);
  if (!outlook.local) {
    add_band(benefit, track(&CurvePoint::new_setting, &Benefit::treat_all), "",
             {colour::kVermilion, 0, 0.07});
    add_band(benefit, next, "95% prediction band", {colour::kBlue, 0, 0.13});
  }
  add_band(benefit, all, "", {colour::kVermilion, 0, 0.16});
  add_band(benefit, test, "95% credible band", {colour::kBlue, 0, 0.3});
  add_default_policies(benefit, all);
  add_line(benefit, test, "Test", {colour::kBlue, 2.5});

  Panel useful{"",
               520,
               120,
               thresholds,
               {"P(useful)", {-0.04, 1.04}, {{0.1, "10%"}, {0.5, "50%"}, {0.9, "90%"}}}};
  for (const double cut : {kVerdictCuts.lower, kVerdictCuts.upper}) {
    useful.layers.push_back(horizontal_rule(useful, cut, {colour::kGrey, 1, 1, Stroke::dotted}));
  }
  add_line(useful, chance, "", {colour::kBlue, 2.5});
  return {
      .title = "Decision curve" + subject_of({curve[0].fit->table.test}) + where_phrase(outlook),
      .caption = fmt::format(
          "Above: net benefit with 95% credible bands{}. Below: the probability that "
          "testing beats both treating all and treating none there. It is likely to help "
          "above 90%, and unlikely to below 10%.",
          outlook.local ? " for your setting"
                        : " (dark), and prediction bands for a new setting (light)"),
      .panels = {benefit, useful}};
}

Figure rival_curves(const Comparison& comparison, const ComparisonCurve& curve) {
  const auto track = [&](const auto& pick) {
    Track along;
    for (const ComparisonPoint& point : curve.points) {
      along.thresholds.push_back(point.threshold);
      along.values.push_back(pick(point));
    }
    return along;
  };
  const Axis thresholds = threshold_axis(track([](auto& x) {
    return Estimate{x.new_setting.p_best[0].value + x.new_setting.p_best[1].value};
  }));
  const std::vector<Track> tests{track([](auto& x) { return x.summary.tests[0]; }),
                                 track([](auto& x) { return x.summary.tests[1]; })};
  const Track all = track([](auto& x) { return x.summary.treat_all; });
  const std::array<Style, 4> styles{{{colour::kBlue, 2.5},
                                     {colour::kGreen, 2.8, 1, Stroke::dotted, Shape::square},
                                     {colour::kVermilion, 2, 1, Stroke::dashed, Shape::triangle},
                                     {colour::kInk, 1.2, 1, Stroke::solid, Shape::ring}}};
  Panel benefit =
      benefit_panel(thresholds, tests, all, curve.known_prevalence.value_or(comparison.prevalence));
  for (std::size_t test = 0; test < 2; ++test)
    add_band(benefit, tests[test], "", {styles[test].colour, 0, 0.16});
  add_default_policies(benefit, all);
  for (const std::size_t test : {1, 0})
    add_line(benefit, tests[test], "“" + comparison.tests[test] + "”", styles[test]);

  Panel best{"", 520, 130, thresholds, axis_over("P(best)", {-0.04, 1.04}, 2, true)};
  for (std::size_t policy = styles.size(); policy-- > 0;) {
    add_line(best, track([policy](auto& x) { return x.new_setting.p_best[policy]; }), "",
             styles[policy]);
  }
  return {.title = fmt::format("“{}” against “{}”{}", comparison.tests[0], comparison.tests[1],
                               where_phrase({curve.known_prevalence})),
          .caption =
              "Above: net benefit from the joint model, with 95% credible bands. Below: the "
              "probability that each of the four policies is the best one in a new setting.",
          .panels = {benefit, best}};
}

}  // namespace metabenefit
