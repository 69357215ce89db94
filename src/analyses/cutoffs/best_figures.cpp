// Net benefit along the cut-offs, and where each cut-off is best.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analyses/benefit/curve_layers.hpp"
#include "analyses/benefit/figures.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/cutoffs/choices.hpp"
#include "analyses/cutoffs/figures.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::cutoffs {

namespace colour = output::figure::colour;

namespace {

// Lighter to darker throughout, so that the order survives in grey.
constexpr std::array<const char*, 7> kShades{"#D5E8F3", "#A9CEE6", "#7FB2D2", "#5599C7",
                                             "#2F7DB4", "#15629A", "#06406B"};

// The cut-off that starts each shade: from the grid, so that the shades share out the map's area.
std::vector<double> shade_starts(const CutoffFit& fit, const std::vector<double>& sorted_best) {
  std::vector<double> starts = distinct(sorted_best);
  if (starts.size() <= kShades.size()) return starts;
  std::vector<double> round = Scale(fit.table, false).round_values(3 * kShades.size());
  std::erase_if(round,
                [&](double x) { return x <= sorted_best.front() || x > sorted_best.back(); });
  starts = {sorted_best.front()};
  for (std::size_t i = 1; i < kShades.size() && !round.empty(); ++i) {
    const double wanted = sorted_best[i * sorted_best.size() / kShades.size()];
    starts.push_back(*std::min_element(round.begin(), round.end(), [&](double a, double b) {
      return std::abs(a - wanted) < std::abs(b - wanted);
    }));
  }
  return distinct(std::move(starts));
}

}  // namespace

Figure benefit_by_cutoff(const CutoffFit& fit, const CutoffOutlook& outlook) {
  const CutoffAxis axis(fit);
  const CutoffChoice& choice = outlook.new_setting;
  const BestCutoff& best = choice.best[focus_place(fit)];
  benefit::Track expected{{}, choice.at_focus};
  for (const double cutoff : fit.candidates) expected.thresholds.push_back(axis.at(cutoff));
  const double treat_all = benefit::net_benefit(choice.prevalence, 1, 0, best.threshold);

  // Prediction bands would flatten the curve, whose peak is the point.
  output::figure::Extent extent;
  extent.add({0, std::max(treat_all, 0.0)});
  for (const Estimate& x : choice.at_focus) extent.add(outlook.local ? x : Estimate{x.value});
  const double top = std::max(extent.range().upper, 0.3 * choice.prevalence);
  const Interval range{std::clamp(extent.range().lower - 0.04 * top,
                                  std::min(-0.4 * top, 2 * best.net_benefit.value), -0.06 * top),
                       1.12 * top};
  Panel panel{"", 520, 290, axis.axis(8), output::figure::axis_over("Expected net benefit", range)};
  if (best.gain > 0 && best.nearly_as_good.lower < best.nearly_as_good.upper) {
    panel.layers.push_back({Mark::tile,
                            "Nearly as good",
                            {colour::kGreen, 0, 0.16},
                            {axis.at(best.nearly_as_good.lower)},
                            {range.lower},
                            {axis.at(best.nearly_as_good.upper)},
                            {range.upper}});
  }
  if (outlook.local)
    benefit::add_band(panel, expected, "95% credible band", {colour::kBlue, 0, 0.2});
  panel.layers.push_back(
      output::figure::horizontal_rule(panel, 0, {colour::kInk, 1.2}, "Treat none"));
  panel.layers.push_back(output::figure::horizontal_rule(
      panel, treat_all, {colour::kVermilion, 2, 1, Stroke::dashed},
      treat_all < range.lower ? "Treat all (below the axis)" : "Treat all"));
  benefit::add_line(panel, expected, "Test", {colour::kBlue, 2.5});
  const auto mark = [&](std::string_view name, double cutoff, double loss, Style style) {
    panel.layers.push_back({Mark::point,
                            fmt::format("{}, {}", name, cutoff),
                            style,
                            {axis.at(cutoff)},
                            {best.net_benefit.value - loss}});
  };
  mark("Youden's", fit.youden.value, best.youden_loss,
       {colour::kInk, 9, 1, Stroke::solid, Shape::ring});
  if (best.gain > 0)
    mark("Best", best.cutoff.value, 0, {colour::kGreen, 8, 1, Stroke::solid, Shape::diamond});
  if (fit.customary)
    mark("Customary", *fit.customary, best.customary_loss,
         {colour::kPurple, 4.5, 1, Stroke::solid, Shape::square});
  return {.title = fmt::format("Net benefit{} by cut-off, at threshold {}{}",
                               output::figure::subject_of({fit.table.test}), best.threshold,
                               benefit::where_phrase(outlook)),
          .caption = fmt::format("The net benefit to expect in {} setting. A cut-off helps only "
                                 "where the curve is above both treating all and treating none.",
                                 outlook.local ? "your" : "a new"),
          .panels = {panel},
          .prominence = 5};
}

Figure best_cutoff_map(const CutoffFit& fit) {
  std::vector<double> prevalences;
  std::vector<double> used;
  for (const CutoffOutlook& row : fit.by_prevalence) {
    prevalences.push_back(*row.known_prevalence);
    for (const BestCutoff& best : row.new_setting.best) {
      if (best.gain > 0) used.push_back(best.cutoff.value);
    }
  }
  std::sort(used.begin(), used.end());
  const std::vector<double> starts = shade_starts(fit, used);
  std::vector<Layer> layers{{Mark::tile, "Treat all", {"#F6D3A5"}},
                            {Mark::tile, "Treat none", {"#EDEDED"}}};
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const double last = i + 1 < starts.size()
                            ? std::lower_bound(used.begin(), used.end(), starts[i + 1])[-1]
                            : used.back();
    layers.push_back(
        {Mark::tile,
         last > starts[i] ? fmt::format("{} to {}", starts[i], last) : fmt::to_string(starts[i]),
         {kShades[starts.size() > 1 ? i * (kShades.size() - 1) / (starts.size() - 1) : 3]}});
  }
  Panel panel = benefit::tiled_panel(
      fit.thresholds, prevalences, std::move(layers),
      [&](std::size_t t, std::size_t p) -> std::size_t {
        const BestCutoff& best = fit.by_prevalence[p].new_setting.best[t];
        if (best.gain <= 0) return best.better_default == SameAs::treat_all ? 0 : 1;
        return 1 + static_cast<std::size_t>(
                       std::upper_bound(starts.begin(), starts.end(), best.cutoff.value) -
                       starts.begin());
      });
  std::erase_if(panel.layers, [](const Layer& layer) { return layer.x.empty(); });
  // The legend starts with the last layer.
  std::reverse(panel.layers.begin(), panel.layers.end());
  return {
      .title = "The best cut-off" + output::figure::subject_of({fit.table.test}) +
               " by prevalence and threshold",
      .caption = fmt::format("The cut-off{} with the highest expected net benefit in a new setting "
                             "of known prevalence, or the policy that beats every cut-off, "
                             "over the prevalences that the studies saw.",
                             fit.table.unit.empty() ? "" : fmt::format(" ({})", fit.table.unit)),
      .panels = {panel}};
}

}  // namespace metabenefit::analyses::cutoffs
