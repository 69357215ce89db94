#pragma once

#include <string>

#include "analyses/benefit/curve.hpp"
#include "output/figure/gallery.hpp"

namespace metabenefit::analyses::benefit {

Figure decision_curve(const Curve& curve);
Figure thousand_patients(const Performance& performance, const std::string& where);
/// The curve's fits have `by_prevalence`.
Figure usefulness_map(const Curve& curve);
/// The fit has kept its draws.
Figure prior_and_posterior(const CurvePoint& point, const BenefitOptions& options);
Figure traces(const CurvePoint& point);

/// What happens to patients in the settings that were asked about.
void draw_answers(const BenefitResult& result, output::figure::Gallery& gallery);

}  // namespace metabenefit::analyses::benefit
