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

/// A summary of a - b - shift from a few draws, with the mean that all draws of a and b give.
inline Estimate sharpened(Estimate rough, const Estimate& a, const Estimate& b, double shift = 0) {
  if (rough.mcse > 0) rough.value = a.value - b.value - shift;
  rough.mcse = std::fmin(rough.mcse, a.mcse + b.mcse);
  return rough;
}

/// The net benefit of treating all is linear in the prevalence.
inline Estimate treat_all_benefit(const Estimate& prevalence, double threshold) {
  return rescaled(prevalence, 1 + harm_ratio(threshold), -harm_ratio(threshold));
}

}  // namespace metabenefit::analyses::benefit
