#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "analyses/compare/figures.hpp"
#include "analyses/compare/looks.hpp"
#include "output/figure/kit.hpp"
#include "text/text.hpp"

// The axes are in pixels, with the middle of the circle of tests at the origin.
namespace metabenefit::analyses::compare {
namespace {

// Of more tests, the nodes have numbers and a key has the names.
constexpr std::size_t kMostNamedNodes = 6;
constexpr double kLargestNode = 15;
constexpr double kKeyRow = 17;
constexpr double kCountRadius = 8.5;

struct Node {
  std::size_t test = 0;
  std::size_t studies = 0;
  std::size_t group = 0;  ///< The first test that a chain of studies joins it to.
  double radius = 0;
  double x = 0;
  double y = 0;
  std::size_t number = 0;  ///< From 1, clockwise.
};

// By test. Linked tests stand side by side, so that no edge runs past an unlinked group.
std::vector<Node> nodes_on_circle(const Comparison& comparison, double circle) {
  std::vector<Node> nodes(comparison.tests.size());
  std::size_t most = 1;
  for (std::size_t test = 0; test < nodes.size(); ++test) {
    nodes[test] = {.test = test, .group = test};
    for (const BenefitFit& fit : comparison.each.fits) {
      if (fit.table.test == comparison.name_of(test))
        nodes[test].studies = std::max(nodes[test].studies, fit.table.studies.size());
    }
    most = std::max(most, nodes[test].studies);
  }
  for (const RivalPair& pair : comparison.pairs) {
    std::size_t& group = nodes[pair.tests[1]].group;
    if (pair.linked) group = std::min(group, pair.tests[0]);
  }
  std::vector<Node> order = nodes;
  std::stable_sort(order.begin(), order.end(), [](auto& a, auto& b) { return a.group < b.group; });
  const double step = 2 * std::numbers::pi / static_cast<double>(nodes.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    Node& node = nodes[order[place].test];
    // Of an even number, no test stands straight above another's name or beside the middle.
    const double angle = step * (static_cast<double>(place) - (nodes.size() % 2 == 0 ? 0.5 : 0));
    node.x = circle * std::sin(angle);
    node.y = circle * std::cos(angle);
    node.number = place + 1;
    node.radius =
        std::max(4.0, std::min(kLargestNode, 0.36 * step * circle) *
                          std::sqrt(static_cast<double>(node.studies) / static_cast<double>(most)));
  }
  return nodes;
}

// Around the tests outside the largest linked group, or around all if no study ran two.
Layer unlinked_halos(const std::vector<Node>& nodes) {
  std::map<std::size_t, std::size_t> sizes;
  for (const Node& node : nodes) ++sizes[node.group];
  const auto largest = std::max_element(sizes.begin(), sizes.end(),
                                        [](auto& a, auto& b) { return a.second < b.second; });
  Layer halos{Mark::point, "No chain of studies links it to the rest", {"#FBD9BF", 7}};
  for (const Node& node : nodes) {
    if (largest->second > 1 && node.group == largest->first) continue;
    halos.x.push_back(node.x);
    halos.y.push_back(node.y);
    halos.sizes.push_back(1.3 * node.radius + 7);
  }
  return halos;
}

// The heaviest edges get their numbers first, each as near its middle as there is room. Returns
// whether all got one.
bool add_edges(const Comparison& comparison, const std::vector<Node>& nodes, Panel& panel) {
  std::vector<RivalPair> edges = comparison.pairs;
  std::erase_if(edges, [](const RivalPair& x) { return x.studies == 0; });
  std::stable_sort(edges.begin(), edges.end(),
                   [](auto& a, auto& b) { return a.studies > b.studies; });
  const double heaviest = edges.size() > 45 ? 2 : 5;
  std::map<std::size_t, Layer> by_weight;
  Layer counts{Mark::text, "", {output::figure::colour::kInk}};
  std::vector<Node> taken = nodes;
  for (const RivalPair& edge : edges) {
    const Node& from = nodes[edge.tests[0]];
    const Node& to = nodes[edge.tests[1]];
    const double weight = static_cast<double>(edge.studies) /
                          static_cast<double>(std::max<std::size_t>(edges[0].studies, 6));
    Layer& lines = by_weight
                       .try_emplace(edge.studies,
                                    Layer{Mark::segment, "", {"#A8A8A8", 0.6 + heaviest * weight}})
                       .first->second;
    lines.x.push_back(from.x);
    lines.y.push_back(from.y);
    lines.x2.push_back(to.x);
    lines.y2.push_back(to.y);
    // Among many edges, a single study goes without saying.
    if (edge.studies == 1 && edges.size() > 15) continue;
    for (const double share : {0.44, 0.56, 0.5, 0.34, 0.66, 0.25, 0.75}) {
      const double along = edges.size() <= 3 ? 0.5 : share;
      const Node spot{.radius = kCountRadius,
                      .x = std::lerp(from.x, to.x, along),
                      .y = std::lerp(from.y, to.y, along)};
      if (std::any_of(taken.begin(), taken.end(), [&](const Node& other) {
            return std::hypot(other.x - spot.x, other.y - spot.y) < other.radius + spot.radius + 3;
          }))
        continue;
      taken.push_back(spot);
      counts.x.push_back(spot.x);
      counts.y.push_back(spot.y);
      counts.labels.push_back(fmt::to_string(edge.studies));
      break;
    }
  }
  for (auto& [studies, lines] : by_weight) panel.layers.push_back(std::move(lines));
  panel.layers.push_back({Mark::point, "", {"#FFFFFF", kCountRadius}, counts.x, counts.y});
  panel.layers.push_back(counts);
  return counts.x.size() == edges.size();
}

// Above the upper nodes and below the lower ones, where no edge runs.
void add_node_names(const Comparison& comparison, const std::vector<Node>& nodes, Panel& panel) {
  const std::vector<std::string> labels = policy_labels(comparison, 125);
  Layer names{Mark::text, "", {output::figure::colour::kInk}};
  for (const Node& node : nodes) {
    const bool is_above = node.y > 1;
    const double gap = 1.3 * node.radius + 17;
    const double first = is_above ? node.y + gap + 17 : node.y - gap;
    const double outward =
        nodes.size() > 4 && std::abs(node.x) > 100 ? std::copysign(22, node.x) : 0;
    names.x.insert(names.x.end(), 2, node.x + outward);
    names.y.insert(names.y.end(), {first, first - 17});
    names.labels.insert(names.labels.end(),
                        {labels[node.test], comparison.settings.risk_threshold
                                                ? text::counted(node.studies, "centre", "centres")
                                                : text::counted(node.studies, "study", "studies")});
  }
  panel.layers.push_back(std::move(names));
}

void add_node_key(const Comparison& comparison, const std::vector<Node>& nodes, Panel& panel) {
  const std::vector<std::string> labels = policy_labels(comparison, 170);
  Layer numbers{Mark::text, "", {output::figure::colour::kInk}};
  TextColumn key{
      .heading = comparison.settings.risk_threshold ? "Model (centres)" : "Test (studies)",
      .numeric = false};
  for (const Node& node : nodes) {
    const double outward = 1 + (1.3 * node.radius + 15) / std::hypot(node.x, node.y);
    numbers.x.push_back(outward * node.x);
    numbers.y.push_back(outward * node.y);
    numbers.labels.push_back(fmt::format("#{}", node.number));
    key.cells.push_back({panel.y.range.upper - kKeyRow * (static_cast<double>(node.number) - 0.5),
                         fmt::format("#{} {} ({})", node.number, labels[node.test], node.studies)});
  }
  panel.layers.push_back(std::move(numbers));
  panel.left = {std::move(key)};
}

}  // namespace

Figure network_figure(const Comparison& comparison) {
  const std::size_t tests = comparison.tests.size();
  const bool has_key = tests > kMostNamedNodes;
  const double circle = has_key ? std::max(150.0, 7.0 * static_cast<double>(tests)) : 115;
  const std::vector<Node> nodes = nodes_on_circle(comparison, circle);
  output::figure::Extent heights;
  for (const Node& node : nodes) {
    for (const double side : {-1, 1}) heights.add(node.y + side * (has_key ? 48 : 66));
  }
  const double reach = circle + (has_key ? 50 : 95);
  const Interval up = heights.range();
  Panel panel{"", 2 * reach, up.upper - up.lower, {"", {-reach, reach}}, {"", up}};

  if (Layer halos = unlinked_halos(nodes); !halos.x.empty())
    panel.layers.push_back(std::move(halos));
  const bool counts_all = add_edges(comparison, nodes, panel);
  for (const Node& node : nodes) {
    panel.layers.push_back({.mark = Mark::point,
                            .style = policy_mark(comparison, node.test, node.radius),
                            .x = {node.x},
                            .y = {node.y},
                            .labels = {comparison.tests[node.test]}});
  }
  (has_key ? add_node_key : add_node_names)(comparison, nodes, panel);
  const std::string_view units = comparison.settings.risk_threshold ? "centres" : "studies";
  return {.title = fmt::format("How the {} link {}", units, rivals_phrase(comparison)),
          .caption = fmt::format(
              "A mark grows with the number of its {0}, and a line with that of the {0} that ran "
              "both its ends, which is written on it{1}. Two that have no line between them are "
              "compared only indirectly.",
              units, counts_all ? "" : " unless it is one or there is no room"),
          .panels = {panel}};
}

}  // namespace metabenefit::analyses::compare
