#pragma once

#include <vector>

namespace metabenefit::data::patients {

/// A test matters at thresholds around the prevalence, so below this one, low thresholds are shown.
inline constexpr double kRareCondition = 0.05;

/// The default thresholds below 0.01, in rising order. Only a rare condition has any.
std::vector<double> low_thresholds(double prevalence);

}  // namespace metabenefit::data::patients
