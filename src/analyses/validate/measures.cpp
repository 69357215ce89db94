#include "analyses/validate/measures.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/validate/regression.hpp"

namespace metabenefit::analyses::validate {
namespace {

// By the delta method.
Measured logit_c_statistic(const Cohort& cohort) {
  const auto [c, variance] = cohort.c;
  if (!(variance > 1e-14)) return {};
  return {numeric::logit(c), variance / std::pow(c * (1 - c), 2)};
}

Measured log_oe_ratio(const Cohort& cohort) {
  if (cohort.mean_risk == 0) return {};
  const double observed = cohort.prevalence();
  return {std::log(observed / cohort.mean_risk), (1 - observed) / (observed * cohort.sizes.all)};
}

Measured calibration_slope(const Cohort& cohort) {
  if (!outcomes_overlap({&cohort, 1})) return {};
  const auto fit = Regressors<2>(cohort.risks, line_basis).fit(cohort.scale());
  return fit ? Measured{1 + fit->coefficients[1], fit->covariance(1, 1)} : Measured();
}

}  // namespace

bool outcomes_overlap(std::span<const Cohort> cohorts) {
  std::array<Interval, 2> ranges{{{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
  for (const Cohort& cohort : cohorts) {
    for (std::size_t event = 0; event < 2; ++event) {
      if (cohort.risks[event].empty()) continue;
      ranges[event] = {std::min(ranges[event].lower, cohort.risks[event].front().risk),
                       std::max(ranges[event].upper, cohort.risks[event].back().risk)};
    }
  }
  return ranges[0].upper > ranges[1].lower && ranges[1].upper > ranges[0].lower;
}

Measured calibration_intercept(const Risks& risks, double scale) {
  const auto fit = Regressors<1>(risks, level_basis).fit(scale);
  return fit ? Measured{fit->coefficients[0], fit->covariance(0, 0)} : Measured();
}

std::array<Measured, 4> measure(const Cohort& cohort) {
  return {logit_c_statistic(cohort), log_oe_ratio(cohort),
          calibration_intercept(cohort.risks, cohort.scale()), calibration_slope(cohort)};
}

}  // namespace metabenefit::analyses::validate
