#include "data/table/risk_scale.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "data/cells/place.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {
namespace {

// The log likelihood ratio of proportions against percentages, for a centre whose risks are all
// tiny: from how rare such risks are elsewhere, and from its events, as a Poisson count.
double evidence_for_proportions(const RiskScale& centre, const RiskScale& others) {
  const double tiny_elsewhere =
      (static_cast<double>(others.tiny) + 1) / (static_cast<double>(others.patients) + 2);
  return -static_cast<double>(centre.patients) * std::log(tiny_elsewhere) +
         static_cast<double>(centre.events) * std::log(100.0) - 99 * centre.sum;
}

}  // namespace

void check_risk_units(const std::vector<CentreScale>& centres) {
  std::map<std::string_view, RiskScale> in_percent;
  for (const CentreScale& centre : centres) {
    if (centre.scale.tiny == centre.scale.patients) continue;
    in_percent[centre.column].patients += centre.scale.patients;
    in_percent[centre.column].tiny += centre.scale.tiny;
  }
  for (const CentreScale& centre : centres) {
    const RiskScale& scale = centre.scale;
    if (scale.tiny < scale.patients || scale.sum == 0 || !in_percent.contains(centre.column) ||
        evidence_for_proportions(scale, in_percent[centre.column]) < std::log(1000.0))
      continue;
    throw cells::Place{centre.source, centre.row, centre.column}.error(fmt::format(
        "no risk of centre {} is above 1, so they look like proportions, while other centres give "
        "percentages; use one unit throughout, or drop {} and give each risk a % sign",
        text::in_quotes(centre.centre), text::option("risk-unit")));
  }
}

}  // namespace metabenefit::data::table
