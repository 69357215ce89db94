#pragma once

#include <optional>

#include "analyses/benefit/curve.hpp"
#include "metabenefit/figure.hpp"

// One function per kind of figure. `figures` gives each its name and topic.
namespace metabenefit {

/// A forest plot with more rows than this would be too long for any page.
inline constexpr std::size_t kMostForestRows = 1100;

Figure decision_curve(const Curve& curve);
Figure rival_curves(const Comparison& comparison, const ComparisonCurve& curve);
/// How many centres have results of their own, and so a place in figures.
std::size_t large_centres(const ModelValidation& model);
/// The c-statistic with the O:E ratio, or the calibration intercept with the slope.
Figure validation_forest(const ModelValidation& model, bool second_pair);
Figure calibration_overall(const ModelValidation& model);
Figure calibration_by_centre(const ModelValidation& model);
Figure funnel_plot(const PooledAccuracy& fit);
Figure thousand_patients(const Performance& performance, const std::string& where);
Figure benefit_forest(const CurvePoint& point);
Figure accuracy_forest(const PooledAccuracy& fit);
Figure summary_roc(const PooledAccuracy& fit);
Figure tailored_roc(const TailoredTable& table, const Region& region, const Outlook* local);
/// The curve's fits have `by_prevalence`.
Figure usefulness_map(const Curve& curve);
/// Nothing if there are too few patients to hide each one in a curve.
std::optional<Figure> risk_distributions(const Patients& patients, std::size_t model);
/// The fit has kept its draws.
Figure prior_and_posterior(const CurvePoint& point, const BenefitOptions& options);
Figure traces(const CurvePoint& point);

}  // namespace metabenefit
