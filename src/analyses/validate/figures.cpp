#include <fmt/format.h>

#include <algorithm>

#include "analyses/validate/finding.hpp"
#include "output/figure/forest_panel.hpp"
#include "output/figure/gallery.hpp"
#include "output/figure/kit.hpp"
#include "output/figure/lettering.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::validate {

using text::with_commas;

namespace {

// Only these have results of their own, and so a place in figures.
std::size_t large_centres(const ModelValidation& model) {
  return static_cast<std::size_t>(std::count_if(model.centres.begin(), model.centres.end(),
                                                [](auto& x) { return x.is_large(); }));
}

Panel measure_panel(const ModelValidation& model, std::size_t index) {
  constexpr std::array kNames{"C-statistic", "O:E ratio", "Intercept", "Slope"};
  constexpr std::array kIdeals{kMissing, 1.0, 0.0, 1.0};
  const PooledMeasure& measure = model.measures[index];
  output::figure::Forest forest{{}, {}, measure.summary, measure.new_centre};
  std::vector<std::string> sizes;
  for (std::size_t i = 0; i < model.centres.size(); ++i) {
    const ValidatedCentre& centre = model.centres[i];
    if (!centre.is_large()) continue;
    forest.labels.push_back(centre.label);
    forest.studies.push_back(measure.centres[i]);
    sizes.push_back(with_commas(centre.events) + "/" + with_commas(centre.patients));
  }
  Interval range = output::figure::rounded_out(forest.range(), 4);
  if (index == 0) range = {std::max(range.lower, 0.0), std::min(range.upper, 1.0)};
  Panel panel = forest.panel(output::figure::axis_over(kNames[index], range, 4),
                             fmt::format("{} (95% CI)", kNames[index]),
                             [](auto& x) { return text::with_interval(x, 2); });
  panel.layers.insert(
      panel.layers.begin(),
      output::figure::vertical_rule(panel, kIdeals[index], {output::figure::colour::kGrey, 1}));
  if (index % 2 == 0)
    panel.left = {forest.label_column("Centre"),
                  output::figure::forest_column("Events/patients", sizes)};
  return panel;
}

Layer curve_layer(const CalibrationCurve& curve, Mark mark, std::string name, Style style) {
  Layer layer{mark, std::move(name), style, curve.predicted};
  for (const Estimate& x : curve.observed) {
    layer.y.push_back(mark == Mark::band ? x.lower : x.value);
    layer.y2.push_back(x.upper);
  }
  return layer;
}

Panel calibration_panel(std::string title, double side, double top, const CalibrationCurve& curve,
                        const std::string& name) {
  const int ticks = side > 200 ? 5 : 3;
  Panel panel{std::move(title), side, side, output::figure::axis_over("", {0, top}, ticks),
              output::figure::axis_over("", {0, top}, ticks)};
  panel.layers = {
      {Mark::line, "Perfect", {output::figure::colour::kInk, 1, 1, Stroke::dashed}, {0, 1}, {0, 1}},
      curve_layer(curve, Mark::band, "95% confidence band",
                  {output::figure::colour::kBlue, 0, 0.22}),
      curve_layer(curve, Mark::line, name, {output::figure::colour::kBlue, 2.2})};
  return panel;
}

double highest_risk(const ModelValidation& model) {
  output::figure::Extent extent;
  extent.add(0);
  for (const double risk : model.curve.predicted) extent.add(risk);
  for (const Estimate& risk : model.curve.observed) extent.add(risk.value);
  return extent.range().upper > 0.6
             ? 1
             : output::figure::rounded_out({0, 1.2 * extent.range().upper}, 4).upper;
}

std::string small_centres_sentence(const ModelValidation& model) {
  const std::size_t small = model.centres.size() - large_centres(model);
  if (small == 0) return {};
  return fmt::format(
      " The summary also counts {0} with under {1} events or {1} non-events, not shown.",
      text::counted(small, "centre", "centres"), ValidatedCentre::kFewestInGroup);
}

// The c-statistic with the O:E ratio, or the calibration intercept with the slope.
Figure validation_forest(const ModelValidation& model, bool second_pair) {
  const std::size_t first = second_pair ? 2 : 0;
  return {
      .title = (second_pair ? "Calibration intercept and slope" : "Discrimination and O:E ratio") +
               output::figure::subject_of({model.model}),
      .caption =
          (second_pair ? "A perfect model has intercept 0 and slope 1. A slope below 1 means "
                         "that risks are too extreme."
                       : "The c-statistic is 0.5 for guessing and 1 at best. An O:E ratio "
                         "above 1 means that risks are too low.") +
          small_centres_sentence(model),
      .columns = 2,
      .panels = {measure_panel(model, first), measure_panel(model, first + 1)}};
}

Figure calibration_overall(const ModelValidation& model) {
  Panel panel = calibration_panel("", 420, highest_risk(model), model.curve, "All patients");
  panel.x.title = "Predicted risk";
  panel.y.title = "Observed risk";
  Layer centres{Mark::line,
                "One centre",
                {output::figure::colour::kGrey, 0.8, model.centres.size() > 60 ? 0.25 : 0.55}};
  for (const ValidatedCentre& centre : model.centres) {
    for (std::size_t i = 0; i < centre.curve.predicted.size(); i += 2) {
      centres.x.push_back(centre.curve.predicted[i]);
      centres.y.push_back(centre.curve.observed[i].value);
    }
    centres.x.push_back(kMissing);
    centres.y.push_back(kMissing);
  }
  panel.layers.insert(panel.layers.begin(), std::move(centres));
  return {
      .title = "Calibration" + output::figure::subject_of({model.model}),
      .caption =
          "Smoothed observed risk against predicted risk. The band is for all patients "
          "together, with centres as the units of sampling; a single centre may lie outside it.",
      .panels = {panel}};
}

Figure calibration_by_centre(const ModelValidation& model) {
  constexpr std::size_t kMostPanels = 16;
  std::vector<ValidatedCentre> centres = model.centres;
  std::erase_if(centres, [](const ValidatedCentre& centre) { return !centre.is_large(); });
  std::stable_sort(centres.begin(), centres.end(),
                   [](auto& a, auto& b) { return a.patients > b.patients; });
  centres.resize(std::min(centres.size(), kMostPanels));
  Figure figure{
      .title = "Calibration" + output::figure::subject_of({model.model}) + " by centre",
      .caption = fmt::format("Observed risk (up) against predicted risk (across) in {} large ones "
                             "of the {} centres, with events/patients.",
                             centres.size(), model.centres.size()),
      .columns = 4};
  for (const ValidatedCentre& centre : centres) {
    const std::string title =
        fmt::format("{} ({}/{})", output::figure::elided(centre.label, 12, 120),
                    with_commas(centre.events), with_commas(centre.patients));
    figure.panels.push_back(
        calibration_panel(title, 130, highest_risk(model), centre.curve, "Observed"));
  }
  return figure;
}

}  // namespace

void ValidationFinding::draw(output::figure::Gallery& gallery) const {
  for (const ModelValidation& model : result().models) {
    const StudyTable named{model.model};
    const std::size_t shown = large_centres(model);
    if (shown > 0 && shown <= output::figure::kMostForestRows) {
      gallery.add(validation_forest(model, false), kValidateTopic, "forest-discrimination", named);
      gallery.add(validation_forest(model, true), kValidateTopic, "forest-calibration", named);
    }
    gallery.add(calibration_overall(model), kValidateTopic, "calibration", named).prominence = 1;
    if (shown > 0)
      gallery.add(calibration_by_centre(model), kValidateTopic, "calibration-by-centre", named);
  }
}

}  // namespace metabenefit::analyses::validate
