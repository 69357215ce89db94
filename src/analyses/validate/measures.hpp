#pragma once

#include <array>
#include <span>
#include <vector>

#include "metabenefit/validate.hpp"

namespace metabenefit::analyses::validate {

/// A model's sorted risks without and with the event.
using Risks = std::array<std::vector<double>, 2>;

/// Rounding leaves risks of exactly 0 or 1, which are moved inwards by this for their logit.
inline constexpr double kLeastRisk = 1e-4;
double risk_logit(double risk);

/// On the scale of pooling; missing where it has no finite estimate.
struct Measured {
  double value = kMissing;
  double variance = kMissing;
};

/// The c-statistic, with ties as half. Both outcomes occur.
double concordance(const Risks& risks);

/// Whether no risk separates the two outcomes, so that a slope is finite.
bool outcomes_overlap(const Risks& risks);

/// Logit c-statistic, log O:E ratio, calibration intercept and calibration slope.
std::array<Measured, 4> measure(const Risks& risks);

/// What to add to each logit for the predicted and observed events to agree.
Measured calibration_intercept(const Risks& risks);

/// Logistic regression on a spline of the logit of risk, or on a line if events are few. Given
/// the centres that the patients come from, the band allows for how those differ.
CalibrationCurve calibration_curve(const Risks& risks, std::span<const Risks> centres = {});

}  // namespace metabenefit::analyses::validate
