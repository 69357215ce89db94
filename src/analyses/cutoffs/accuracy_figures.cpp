// Observed and fitted accuracy along the cut-offs.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analyses/accuracy/roc.hpp"
#include "analyses/benefit/curve_layers.hpp"
#include "analyses/cutoffs/figures.hpp"
#include "analyses/cutoffs/fit_check.hpp"
#include "output/figure/kit.hpp"
#include "text/format.hpp"

namespace metabenefit::analyses::cutoffs {

namespace colour = output::figure::colour;

namespace {

// More lines than this only hide each other. The largest studies are drawn.
constexpr std::size_t kMostLines = 150;
constexpr std::size_t kMostPanels = 24;

// Sensitivity for group 0, and specificity for group 1. An empty group has neither.
double rate_of(double positives, const FittedCount& count, std::size_t group) {
  if (count.size == 0) return kMissing;
  return group == 0 ? positives / count.size : 1 - positives / count.size;
}

double observed_rate(const FittedRow& row, std::size_t group) {
  return rate_of(row.groups[group].observed, row.groups[group], group);
}

template <class Key>
std::vector<std::size_t> first_studies(const CutoffFit& fit, std::size_t most, const Key& key) {
  std::vector<std::size_t> order(fit.fitted.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) > key(b); });
  order.resize(std::min(order.size(), most));
  return order;
}

// A line for each study with several cut-offs, and a ring for each with one.
template <class Place>
std::vector<Layer> study_layers(const CutoffFit& fit, const Place& place) {
  Layer lines{Mark::line, "Study, several cut-offs", {colour::kGrey, 0.9, 0.6}};
  Layer rings{
      Mark::point, "Study, one cut-off", {colour::kGrey, 2.6, 0.9, Stroke::solid, Shape::ring}};
  if (fit.table.is_from_marker) lines.name = "Centre";
  for (const std::size_t i : first_studies(fit, kMostLines, [&](std::size_t j) {
         return fit.table.studies[j].counts.patients();
       })) {
    Layer& layer = fit.fitted[i].size() > 1 ? lines : rings;
    for (const FittedRow& row : fit.fitted[i]) {
      const auto [x, y] = place(row);
      if (std::isnan(x + y)) continue;
      layer.x.push_back(x);
      layer.y.push_back(y);
      if (&layer == &rings)
        rings.labels.push_back(
            fmt::format("{}, cut-off {}", fit.table.studies[i].label, row.cutoff));
    }
    if (&layer == &rings || lines.x.empty() || std::isnan(lines.x.back())) continue;
    lines.x.push_back(kMissing);
    lines.y.push_back(kMissing);
  }
  std::vector layers{lines, rings};
  std::erase_if(layers, [](const Layer& layer) { return layer.x.empty(); });
  return layers;
}

Axis percent_axis(std::string title, int ticks) {
  return output::figure::axis_over(std::move(title), {-0.03, 1.03}, ticks, true);
}

Panel fitted_panel(const std::string& label, const std::vector<FittedRow>& rows,
                   const CutoffAxis& axis) {
  Panel panel{label, 160, 110, axis.axis(3), percent_axis("", 2)};
  Layer failing{Mark::point, "Does not fit", {colour::kInk, 5.5, 1, Stroke::solid, Shape::ring}};
  for (std::size_t g = 0; g < 2; ++g) {
    const char* own = g == 0 ? colour::kBlue : colour::kVermilion;
    const std::string name = g == 0 ? "Sensitivity" : "Specificity";
    Layer fitted{
        rows.size() > 1 ? Mark::line : Mark::point,
        rows.size() > 1 ? name : "",
        {own, rows.size() > 1 ? 1.3 : 4, 1, g == 0 ? Stroke::solid : Stroke::dashed, Shape::ring}};
    Layer observed{Mark::point,
                   name,
                   {own, rows.size() > 15 ? 1.6 : 2.3, 1, Stroke::solid,
                    g == 0 ? Shape::circle : Shape::triangle}};
    for (const FittedRow& row : rows) {
      const FittedCount& count = row.groups[g];
      if (count.size == 0) continue;
      observed.x.push_back(axis.at(row.cutoff));
      observed.y.push_back(observed_rate(row, g));
      observed.labels.push_back(fmt::format("At {}: {:.0f} of {:.0f} positive, {:.1f} fitted",
                                            row.cutoff, count.observed, count.size, count.fitted));
      fitted.y.push_back(rate_of(count.fitted, count, g));
      if (!count.fails) continue;
      failing.x.push_back(observed.x.back());
      failing.y.push_back(observed.y.back());
    }
    fitted.x = observed.x;
    panel.layers.insert(panel.layers.begin(), fitted);
    panel.layers.push_back(observed);
  }
  // Rings are filled with white, so they lie under the points.
  panel.layers.insert(panel.layers.begin(), failing);
  std::erase_if(panel.layers, [](const Layer& layer) { return layer.x.empty(); });
  return panel;
}

// Those of the grid that would not crowd each other.
std::vector<Layer> marked_cutoffs(const CutoffFit& fit) {
  Layer points{Mark::point, "Summary, by cut-off", {colour::kBlue, 4}};
  Layer labels{Mark::text, "", {colour::kInk}};
  const std::vector<double> grid = Scale(fit.table, false).grid();
  for (const CutoffAccuracy& at : fit.curve) {
    if (!std::binary_search(grid.begin(), grid.end(), at.cutoff)) continue;
    const double x = 1 - at.specificity.value;
    const double y = at.sensitivity.value;
    if (!points.x.empty() && std::hypot(x - points.x.back(), y - points.y.back()) < 0.045) continue;
    points.x.push_back(x);
    points.y.push_back(y);
    points.labels.push_back(fmt::format("Cut-off {}: sensitivity {}, specificity {}", at.cutoff,
                                        text::percent(y), text::percent(1 - x)));
    labels.x.push_back(std::min(x + 0.04, 0.97));
    labels.y.push_back(std::max(y - 0.035, 0.02));
    labels.labels.push_back(fmt::to_string(at.cutoff));
  }
  return {points, labels};
}

}  // namespace

Figure accuracy_by_cutoff(const CutoffFit& fit) {
  const CutoffAxis axis(fit);
  Figure figure{.title = "Accuracy" + output::figure::subject_of({fit.table.test}) + " by cut-off",
                .caption = fmt::format(
                    "The summary curves with 95% credible bands (dark) and prediction bands for a "
                    "new setting (light), over what {} observed.",
                    fit.fitted.size() > kMostLines ? fmt::format("the {} largest", kMostLines)
                                                   : "each study"),
                .columns = 2,
                .prominence = 3};
  for (std::size_t g = 0; g < 2; ++g) {
    const auto track = [&](Estimate CutoffAccuracy::*rate) {
      benefit::Track along;
      for (const CutoffAccuracy& at : fit.curve) {
        along.thresholds.push_back(axis.at(at.cutoff));
        along.values.push_back(at.*rate);
      }
      return along;
    };
    const benefit::Track summary =
        track(g == 0 ? &CutoffAccuracy::sensitivity : &CutoffAccuracy::specificity);
    Panel panel{"", 320, 280, axis.axis(6),
                percent_axis(g == 0 ? "Sensitivity" : "Specificity", 5)};
    panel.layers = study_layers(fit, [&](const FittedRow& row) {
      return std::pair(axis.at(row.cutoff), observed_rate(row, g));
    });
    benefit::add_band(
        panel, track(g == 0 ? &CutoffAccuracy::new_sensitivity : &CutoffAccuracy::new_specificity),
        "95% prediction band", {colour::kBlue, 0, 0.11});
    benefit::add_band(panel, summary, "95% credible band", {colour::kBlue, 0, 0.3});
    benefit::add_line(panel, summary, "Summary", {colour::kBlue, 2.5});
    figure.panels.push_back(std::move(panel));
  }
  return figure;
}

Figure summary_roc(const CutoffFit& fit) {
  std::vector<Layer> layers = study_layers(fit, [](const FittedRow& row) {
    return std::pair(1 - observed_rate(row, 1), observed_rate(row, 0));
  });
  std::vector<RocPoint> curve;
  for (const CutoffAccuracy& at : fit.curve)
    curve.push_back({at.sensitivity.value, at.specificity.value});
  layers.push_back(
      accuracy::through(Mark::line, "Summary, by cut-off", {colour::kBlue, 2.5}, curve));
  for (Layer& layer : marked_cutoffs(fit)) layers.push_back(std::move(layer));
  return accuracy::whole_roc_figure(
      "Summary ROC curve" + output::figure::subject_of({fit.table.test}),
      fmt::format("The curve runs over the reported cut-offs. Followed to both corners, it has an "
                  "area of {}.",
                  text::with_interval(fit.area, 3)),
      std::move(layers));
}

Figure fitted_counts(const CutoffFit& fit) {
  const CutoffAxis axis(fit);
  const std::vector<std::size_t> shown = first_studies(fit, kMostPanels, [&](std::size_t i) {
    return std::tuple(any_fails(fit.fitted[i]), fit.fitted[i].size(),
                      fit.table.studies[i].counts.patients());
  });
  Figure figure{
      .title = "Observed and fitted accuracy" + output::figure::subject_of({fit.table.test}),
      .caption = fmt::format("Points are observed at each {}, and lines or rings are fitted.{}",
                             fit.is_joint_curve ? "threshold" : "cut-off",
                             shown.size() < fit.fitted.size()
                                 ? fmt::format(" These {} of {} fit worst or have most data.",
                                               shown.size(), fit.fitted.size())
                                 : ""),
      .columns = 4};
  for (const std::size_t i : shown)
    figure.panels.push_back(fitted_panel(fit.table.studies[i].label, fit.fitted[i], axis));
  // Where all report the same cut-offs, their sums make a curve too.
  if (fit.table.is_from_marker) {
    if (figure.panels.size() == kMostPanels) figure.panels.pop_back();
    figure.panels.insert(figure.panels.begin(),
                         fitted_panel("All, summed", fit.fitted_totals, axis));
  }
  return figure;
}

}  // namespace metabenefit::analyses::cutoffs
