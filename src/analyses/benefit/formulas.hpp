#pragma once

#include <cmath>

#include "metabenefit/estimate.hpp"

namespace metabenefit::analyses::benefit {

/// The harm of a false positive as a multiple of the benefit of a true positive.
inline double harm_ratio(double threshold) { return threshold / (1 - threshold); }

inline double net_benefit(double prevalence, double sensitivity, double specificity,
                          double threshold) {
  return sensitivity * prevalence - (1 - specificity) * (1 - prevalence) * harm_ratio(threshold);
}

/// The summary of shift + factor * x, for a positive factor, from that of x.
inline Estimate rescaled(const Estimate& x, double factor, double shift = 0) {
  return {shift + factor * x.value, shift + factor * x.lower, shift + factor * x.upper,
          factor * x.mcse};
}

/// The summary of x from that of its logarithm, whose mean becomes the geometric one.
inline Estimate from_logarithm(const Estimate& x) {
  return {std::exp(x.value), std::exp(x.lower), std::exp(x.upper), std::exp(x.value) * x.mcse};
}

/// The net benefit of treating all is linear in the prevalence.
inline Estimate treat_all_benefit(const Estimate& prevalence, double threshold) {
  return rescaled(prevalence, 1 + harm_ratio(threshold), -harm_ratio(threshold));
}

}  // namespace metabenefit::analyses::benefit
