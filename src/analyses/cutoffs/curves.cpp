#include "analyses/cutoffs/curves.hpp"

#include <cmath>

#include "numeric/ensure.hpp"

namespace metabenefit::analyses::cutoffs {

void Curves::add(const model::observation::Binomial& prevalence,
                 const std::array<GroupCounts, kGroups>& groups) {
  settings_.push_back({prevalence, {add_group(groups[0]), add_group(groups[1])}});
}

// A cut-off with nobody on either side of it adds nothing to the likelihood.
Curves::Group Curves::add_group(const GroupCounts& counts) {
  const std::vector<Positives>& rows = counts.by_rising_w;
  Group group{knots_.size()};
  double information = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double before = (i == 0 ? counts.size : rows[i - 1].count) - rows[i].count;
    const double after = rows[i].count - (i + 1 == rows.size() ? 0 : rows[i + 1].count);
    numeric::ensure(before >= 0 && after >= 0 && (i == 0 || rows[i - 1].w < rows[i].w),
                    "positives fall as w rises");
    if (before + after == 0) continue;
    knots_.push_back({rows[i].w, before, after});
    const double weight =
        (before + after) * (rows[i].count + 0.5) * (counts.size - rows[i].count + 0.5);
    information += weight;
    group.ridge.w += (rows[i].w - group.ridge.w) * weight / information;
  }
  group.end = knots_.size();
  return group;
}

bool Curves::suits(const model::kernel::ModelStructure& structure) const {
  return structure.settings() == settings_.size() && structure.effects.size() >= kCurveEffects;
}

void Curves::anchor(const model::kernel::RoughValues& rough) {
  const std::size_t size = rough.effects.size() / settings_.size();
  for (std::size_t j = 0; j < settings_.size(); ++j) {
    for (std::size_t g = 0; g < kGroups; ++g) {
      Ridge& ridge = settings_[j].groups[g].ridge;
      const double log_slope = rough.effects[(j + 1) * size - kGroups + g];
      const double lambda = rough.parameters[g];
      constexpr double kStep = 1e-4;
      ridge.by_log_slope = std::exp(log_slope) * box_cox(ridge.w, lambda);
      ridge.by_lambda =
          (std::exp(log_slope) * box_cox(ridge.w, lambda + kStep) - ridge.by_log_slope) / kStep;
      ridge.constant = ridge.by_log_slope * (1 - log_slope) - ridge.by_lambda * lambda;
    }
  }
}

}  // namespace metabenefit::analyses::cutoffs
