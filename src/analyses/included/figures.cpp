// QUADAS-2. Symbols and counts say all that the colours do.
#include <algorithm>
#include <array>

#include "analyses/common/forest_columns.hpp"
#include "analyses/included/finding.hpp"
#include "output/figure/forest_panel.hpp"
#include "output/figure/gallery.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::included {

using output::figure::forest_row;

namespace {

constexpr std::array kDomainNames{"Patient selection", "Index test", "Reference standard",
                                  "Flow and timing"};
constexpr std::array kShortDomainNames{"Selection", "Index test", "Reference", "Flow"};
constexpr std::array kKindNames{"Risk of bias", "Applicability concerns"};

/// From light to dark, so that grey print keeps their order.
struct Level {
  char rating;
  const char* name;
  const char* fill;
  const char* ink;
};
constexpr std::array<Level, 3> kLevels{{{'l', "Low", "#CDEBDC", "#222222"},
                                        {'u', "Unclear", "#E6B93C", "#222222"},
                                        {'h', "High", "#9C2A00", "#FFFFFF"}}};

/// Tiles by level, and over them their symbols.
class RatedTiles {
 public:
  RatedTiles() {
    // A legend starts with the last layer.
    for (std::size_t i = kLevels.size(); i-- > 0;) {
      const Level& level = kLevels[i];
      layers_.push_back({Mark::tile,
                         std::string(level.name) + " (" + common::rating_symbol(level.rating) + ")",
                         {level.fill}});
      layers_.push_back({Mark::text, "", {level.ink}});
    }
  }

  void add(std::size_t level, Interval x, double y, bool has_room) {
    Layer& tiles = layers_[2 * (kLevels.size() - 1 - level)];
    tiles.x.push_back(x.lower);
    tiles.x2.push_back(x.upper);
    tiles.y.push_back(y - 0.43);
    tiles.y2.push_back(y + 0.43);
    if (!has_room) return;
    Layer& symbols = *(&tiles + 1);
    symbols.x.push_back((x.lower + x.upper) / 2);
    symbols.y.push_back(y);
    symbols.labels.push_back(common::rating_symbol(kLevels[level].rating));
  }

  std::vector<Layer> layers() && {
    std::erase_if(layers_, [](const Layer& x) { return x.x.empty(); });
    return std::move(layers_);
  }

 private:
  std::vector<Layer> layers_;
};

Figure quality_bars(const StudyTable& table) {
  TextColumn names{.numeric = false};
  std::vector<TextColumn> counts;
  for (const Level& level : kLevels) counts.push_back({level.name});
  RatedTiles tiles;
  for (std::size_t domain = 0; domain < kQualityDomains.size(); ++domain) {
    if (domain % kBiasDomains == 0)
      names.cells.push_back(
          {forest_row(names.cells.size()), kKindNames[domain / kBiasDomains], true});
    const double y = forest_row(names.cells.size());
    names.cells.push_back({y, kDomainNames[domain % kBiasDomains]});
    double from = 0;
    for (std::size_t level = 0; level < kLevels.size(); ++level) {
      const std::size_t count = count_rated(table, domain, kLevels[level].rating);
      const double share = static_cast<double>(count) / static_cast<double>(table.studies.size());
      counts[level].cells.push_back({y, std::to_string(count)});
      if (count > 0) tiles.add(level, {from, from + share}, y, share > 0.05);
      from += share;
    }
  }
  const Interval rows{forest_row(names.cells.size()) + 0.3, 0.6};
  return {.title = "Risk of bias and applicability" + output::figure::subject_of(table),
          .caption =
              "The share and the number of studies with each QUADAS-2 rating. A bar that "
              "ends early has studies with no rating.",
          .panels = {{.width = 320,
                      .height = 22 * (rows.upper - rows.lower),
                      .x = output::figure::axis_over("Studies", {0, 1}, 4, true),
                      .y = {"", rows},
                      .left = {names},
                      .right = counts,
                      .layers = std::move(tiles).layers()}}};
}

Panel traffic_panel(const StudyTable& table, std::size_t kind) {
  const std::size_t first = kind * kBiasDomains;
  const std::size_t domains = std::min(kBiasDomains, kQualityDomains.size() - first);
  Axis across{"", {-0.5, static_cast<double>(domains) - 0.5}};
  RatedTiles tiles;
  for (std::size_t domain = 0; domain < domains; ++domain) {
    const auto x = static_cast<double>(domain);
    across.ticks.push_back({x, kShortDomainNames[domain]});
    for (std::size_t i = 0; i < table.studies.size(); ++i) {
      const auto level = std::ranges::find(
          kLevels, common::rating_of(table.studies[i], first + domain), &Level::rating);
      if (level != kLevels.end())
        tiles.add(static_cast<std::size_t>(level - kLevels.begin()), {x - 0.47, x + 0.47},
                  forest_row(i), true);
    }
  }
  const Interval rows{forest_row(table.studies.size()) + 0.4, 0.6};
  return {.width = 66 * static_cast<double>(domains),
          .height = 17 * (rows.upper - rows.lower),
          .x = across,
          .y = {"", rows},
          .top = {kKindNames[kind], across.range, across.ticks},
          .layers = std::move(tiles).layers()};
}

Figure traffic_lights(const StudyTable& table) {
  Figure figure{
      .title = "Each study's risk of bias and applicability" + output::figure::subject_of(table),
      .caption =
          "QUADAS-2 ratings for patient selection, index test, reference standard, and flow "
          "and timing: + low, ? unclear, − high. An empty cell was not rated.",
      .columns = 2,
      .panels = {traffic_panel(table, 0), traffic_panel(table, 1)}};
  figure.panels[0].left = {output::figure::forest_column("Study", common::labels_of(table))};
  figure.panels[0].left[0].numeric = false;
  return figure;
}

}  // namespace

std::size_t count_rated(const StudyTable& table, std::size_t domain, char rating) {
  return static_cast<std::size_t>(std::ranges::count_if(
      table.studies, [&](const Study& x) { return common::rating_of(x, domain) == rating; }));
}

void IncludedFinding::draw(output::figure::Gallery& gallery) const {
  for (const StudyTable& table : result().rated) {
    gallery.add(quality_bars(table), kIncludedTopic, "quadas-summary", table);
    if (table.studies.size() <= output::figure::kMostForestRows)
      gallery.add(traffic_lights(table), kIncludedTopic, "quadas-studies", table);
  }
}

}  // namespace metabenefit::analyses::included
