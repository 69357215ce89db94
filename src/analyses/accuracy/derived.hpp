#pragma once

#include <vector>

#include "metabenefit/accuracy.hpp"

namespace metabenefit::analyses::accuracy {

/// Adds all that follows from the fitted means and covariances: ratios, heterogeneity, regions,
/// the HSROC form and predictive values.
void add_derived(PooledAccuracy& fit, const std::vector<double>& prevalences);

}  // namespace metabenefit::analyses::accuracy
