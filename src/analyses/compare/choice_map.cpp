#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "analyses/benefit/figures.hpp"
#include "analyses/compare/figures.hpp"
#include "analyses/compare/looks.hpp"
#include "output/figure/kit.hpp"
#include "output/figure/layout.hpp"
#include "output/figure/lettering.hpp"

namespace metabenefit::analyses::compare {
namespace {

constexpr double kMapHeight = 240;

struct Certainty {
  double below;
  const char* name;
  const char* colour;
};

constexpr std::array<Certainty, 4> kCertainties{{{0.5, "P(best) under 50%", "#F4F4F4"},
                                                 {0.7, "50–70%", "#D0D0D0"},
                                                 {0.9, "70–90%", "#A0A0A0"},
                                                 {2, "90% or more", "#686868"}}};

/// The best choices as a grid.
struct ChoiceGrid {
  explicit ChoiceGrid(const std::vector<BestChoice>& all) : choices(&all) {
    for (const BestChoice& x : all) {
      if (thresholds.empty() || x.threshold != thresholds.back()) thresholds.push_back(x.threshold);
      if (thresholds.size() == 1) prevalences.push_back(x.prevalence);
    }
    across = benefit::edges_of(thresholds);
    up = benefit::edges_of(prevalences);
  }
  [[nodiscard]] const BestChoice& at(std::size_t t, std::size_t p) const {
    return choices->at(t * prevalences.size() + p);
  }

  const std::vector<BestChoice>* choices;
  std::vector<double> thresholds, prevalences;
  std::vector<double> across, up;  ///< The cells' borders.
};

Layer choice_borders(const ChoiceGrid& grid) {
  Layer borders{Mark::segment, "", {output::figure::colour::kInk, 1}};
  const auto add = [&](std::size_t t, std::size_t p, std::size_t to_t, std::size_t to_p) {
    borders.x.push_back(grid.across[t]);
    borders.y.push_back(grid.up[p]);
    borders.x2.push_back(grid.across[to_t]);
    borders.y2.push_back(grid.up[to_p]);
  };
  for (std::size_t t = 0; t < grid.thresholds.size(); ++t) {
    for (std::size_t p = 0; p < grid.prevalences.size(); ++p) {
      if (t > 0 && grid.at(t - 1, p).policy != grid.at(t, p).policy) add(t, p, t, p + 1);
      if (p > 0 && grid.at(t, p - 1).policy != grid.at(t, p).policy) add(t, p, t + 1, p);
    }
  }
  return borders;
}

/// A place for a policy's label, and how many times the label would fit around it.
struct Clearing {
  double threshold = 0;
  double prevalence = 0;
  double room = 0;
};

// The middle of the cell, and its distance in pixels from the nearer end of its run of like cells.
std::pair<double, double> place_in_run(const std::vector<double>& edges, std::size_t cell,
                                       double pixels, const auto& is_alike) {
  std::size_t first = cell;
  std::size_t end = cell + 1;
  while (first > 0 && is_alike(first - 1)) --first;
  while (end + 1 < edges.size() && is_alike(end)) ++end;
  const double middle = (edges[cell] + edges[cell + 1]) / 2;
  return {middle, pixels * std::min(middle - edges[first], edges[end] - middle) /
                      (edges.back() - edges.front())};
}

// The last policy comes first, since a legend lists layers from the top down.
std::map<std::size_t, Clearing, std::greater<>> clearings(const ChoiceGrid& grid,
                                                          const Panel& panel,
                                                          const std::vector<std::string>& labels) {
  std::map<std::size_t, Clearing, std::greater<>> widest;
  for (std::size_t t = 0; t < grid.thresholds.size(); ++t) {
    for (std::size_t p = 0; p < grid.prevalences.size(); ++p) {
      const std::size_t policy = grid.at(t, p).policy;
      const auto [x, beside] = place_in_run(grid.across, t, panel.width, [&](std::size_t other) {
        return grid.at(other, p).policy == policy;
      });
      const auto [y, above] = place_in_run(grid.up, p, panel.height, [&](std::size_t other) {
        return grid.at(t, other).policy == policy;
      });
      const double width = output::figure::text_width(labels[policy], output::figure::font::kSmall);
      const double room = std::min(beside / std::max(width / 2, 8.0), above / 20);
      if (room > widest[policy].room) widest[policy] = {x, y, room};
    }
  }
  return widest;
}

Panel choice_panel(const Comparison& comparison, const ChoiceGrid& grid) {
  const std::vector<std::string> labels = policy_labels(comparison);
  std::vector<Layer> tints;
  for (std::size_t policy = 0; policy < labels.size(); ++policy) {
    tints.push_back(
        {Mark::tile,
         "",
         {policy_style(comparison, policy).colour, 0, policy + 1 < labels.size() ? 0.35 : 0.06}});
  }
  Panel panel = benefit::tiled_panel(grid.thresholds, grid.prevalences, std::move(tints),
                                     [&](auto t, auto p) { return grid.at(t, p).policy; });
  std::erase_if(panel.layers, [](const Layer& layer) { return layer.x.empty(); });
  panel.title = "The best choice";
  panel.height = kMapHeight;
  panel.layers.push_back(choice_borders(grid));
  const double line = 14 * (grid.up.back() - grid.up.front()) / panel.height;
  for (const auto& [policy, place] : clearings(grid, panel, labels)) {
    panel.layers.push_back({Mark::point,
                            labels[policy],
                            policy_mark(comparison, policy, 4.5),
                            {place.threshold},
                            {place.prevalence}});
    if (place.room < 1) continue;
    panel.layers.push_back({.mark = Mark::text,
                            .style = {output::figure::colour::kInk},
                            .x = {place.threshold},
                            .y = {place.prevalence - line},
                            .labels = {labels[policy]}});
  }
  return panel;
}

Panel certainty_panel(const ChoiceGrid& grid) {
  std::vector<Layer> shades;
  for (const Certainty& x : kCertainties)
    shades.insert(shades.begin(), {Mark::tile, x.name, {x.colour}});
  Panel panel = benefit::tiled_panel(
      grid.thresholds, grid.prevalences, std::move(shades), [&](auto t, auto p) {
        return static_cast<std::size_t>(
            std::count_if(kCertainties.begin(), kCertainties.end() - 1,
                          [&](auto& x) { return grid.at(t, p).p_best.value < x.below; }));
      });
  panel.title = "How sure that choice is";
  panel.height = kMapHeight;
  panel.layers.push_back(choice_borders(grid));
  return panel;
}

}  // namespace

Figure choice_map(const Comparison& comparison) {
  const ChoiceGrid grid(comparison.best_choices);
  Figure figure{
      .title = "The best of " + rivals_phrase(comparison) + " by prevalence and threshold",
      .caption =
          "Above: the policy of highest expected net benefit in a new setting of known prevalence, "
          "over the prevalences that the studies saw. Below: the probability that it is the best "
          "one there. In pale areas another policy may well be better.",
      .panels = {choice_panel(comparison, grid), certainty_panel(grid)}};
  for (Panel& panel : figure.panels) {
    if (grid.thresholds.size() == 1)
      panel.x.ticks = {{grid.thresholds[0], fmt::to_string(grid.thresholds[0])}};
  }
  figure.panels[0].x.title.clear();
  return figure;
}

}  // namespace metabenefit::analyses::compare
