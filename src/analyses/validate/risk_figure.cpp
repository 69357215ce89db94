#include <fmt/format.h>

#include <algorithm>

#include "analyses/validate/finding.hpp"
#include "numeric/quantiles.hpp"
#include "output/figure/gallery.hpp"
#include "output/figure/kit.hpp"
#include "output/figure/lettering.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::validate {
namespace {

constexpr std::size_t kMostCentres = 15;
// A curve through fewer patients would show each one's risk.
constexpr std::size_t kFewestInCurve = 10;

struct Group {
  std::string label;
  std::array<std::vector<double>, 2> risks;  ///< Without and with the event.

  [[nodiscard]] std::size_t size() const { return risks[0].size() + risks[1].size(); }
  [[nodiscard]] bool drawn() const {
    return std::max(risks[0].size(), risks[1].size()) >= kFewestInCurve;
  }
};

Panel density_panel(const Group& group, Interval range) {
  Panel panel{fmt::format("{} ({}/{})", output::figure::elided(group.label, 12, 140),
                          text::with_commas(static_cast<std::int64_t>(group.risks[1].size())),
                          text::with_commas(static_cast<std::int64_t>(group.size()))),
              150, 84, output::figure::axis_over("", range, 4)};
  double top = 0;
  for (const bool event : {false, true}) {
    const std::vector<double>& risks = group.risks[event ? 1 : 0];
    if (risks.size() < kFewestInCurve) continue;
    Layer line = output::figure::density_curve(
        risks, range, {},
        std::max(output::figure::rule_of_thumb_bandwidth(risks), range.upper / 40));
    line.name = event ? "With the outcome" : "Without the outcome";
    line.style = {event ? output::figure::colour::kVermilion : output::figure::colour::kBlue, 1.5,
                  1, event ? Stroke::solid : Stroke::dashed};
    top = std::max(top, *std::max_element(line.y.begin(), line.y.end()));
    panel.layers.push_back({Mark::band,
                            line.name,
                            {line.style.colour, 0, event ? 0.25 : 0.12},
                            line.x,
                            line.y,
                            {},
                            std::vector<double>(line.x.size())});
    panel.layers.push_back(std::move(line));
  }
  panel.y.range = {0, 1.08 * std::max(top, 1e-9)};
  return panel;
}

// Nothing if there are too few patients to hide each one in a curve.
std::optional<Figure> risk_distributions(const Patients& patients, std::size_t model) {
  Group all{"All centres"};
  std::vector<Group> centres;
  for (const CentrePatients& centre : patients.centres) {
    Group group{centre.label, patients.risks_of(centre, model)};
    for (std::size_t event = 0; event < 2; ++event) {
      all.risks[event].insert(all.risks[event].end(), group.risks[event].begin(),
                              group.risks[event].end());
    }
    if (!group.drawn()) continue;
    centres.insert(std::upper_bound(centres.begin(), centres.end(), group,
                                    [](auto& a, auto& b) { return a.size() > b.size(); }),
                   std::move(group));
    if (centres.size() > kMostCentres) centres.pop_back();
  }
  if (!all.drawn()) return {};
  double highest = 0.01;
  for (std::vector<double>& risks : all.risks) {
    std::sort(risks.begin(), risks.end());
    if (!risks.empty()) highest = std::max(highest, numeric::sorted_quantile(risks, 0.995));
  }
  const Interval range{
      0, highest > 0.5 ? 1 : output::figure::rounded_out({0, 1.2 * highest}, 4).upper};

  Figure figure{
      .title = "Predicted risks by outcome: " + patients.models[model],
      .caption = fmt::format(
          "Smoothed distributions in all centres together and in the largest {} of {}, with "
          "events/patients. Groups of under {} patients are not drawn.",
          centres.size(), patients.centres.size(), kFewestInCurve),
      .columns = 4,
      .panels = {density_panel(all, range)}};
  for (const Group& centre : centres) figure.panels.push_back(density_panel(centre, range));
  for (std::size_t i = figure.panels.size() - std::min<std::size_t>(4, figure.panels.size());
       i < figure.panels.size(); ++i) {
    figure.panels[i].x.title = "Predicted risk";
  }
  return figure;
}

}  // namespace

void RisksFinding::draw(output::figure::Gallery& gallery) const {
  const Patients& patients = gallery.results().evidence.patients;
  for (std::size_t model = 0; model < patients.models.size(); ++model) {
    if (patients.is_binary(model)) continue;
    if (std::optional<Figure> figure = risk_distributions(patients, model))
      gallery.add(std::move(*figure), kValidateTopic, "risks", {patients.models[model]});
  }
}

}  // namespace metabenefit::analyses::validate
