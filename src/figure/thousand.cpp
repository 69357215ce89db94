#include <fmt/format.h>

#include <algorithm>

#include "figure/builders.hpp"
#include "figure/kit.hpp"

namespace metabenefit {

Figure thousand_patients(const Performance& performance, const std::string& where) {
  constexpr int kRows = 20;
  const Counts n = per_thousand(performance);
  Panel panel{"", 560, 224, {"", {-0.5, 49.5}}, {"", {-0.5, kRows - 0.5}}};
  int placed = 0;
  const auto add = [&](std::int64_t count, const char* what, const Style& style) {
    Layer& layer =
        panel.layers.emplace_back(Layer{Mark::point, fmt::format("{} {}", count, what), style});
    for (std::int64_t i = 0; i < count; ++i, ++placed) {
      const int column = placed / kRows;
      layer.x.push_back(column);
      layer.y.push_back(kRows - 1 - placed % kRows);
    }
  };
  add(n.tp, "cases found", {colour::kBlue, 3.8});
  add(n.fn, "cases missed", {colour::kBlue, 3.8, 1, Stroke::solid, Shape::ring});
  add(n.fp, "false alarms", {colour::kVermilion, 3.4, 1, Stroke::solid, Shape::triangle});
  add(n.tn, "rightly cleared", {"#C4C4C4", 2.6});
  std::reverse(panel.layers.begin(), panel.layers.end());
  return {.title = "Of 1,000 patients tested" + where,
          .caption = "Each mark is one patient. Blue ones have the condition.",
          .panels = {panel}};
}

}  // namespace metabenefit
