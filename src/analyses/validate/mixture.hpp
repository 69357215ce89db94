#pragma once

#include <vector>

#include "metabenefit/estimate.hpp"

namespace metabenefit::analyses::validate {

/// The logarithm of a gamma variable, shifted and scaled. It is normal where `skew` is 0, and
/// describes a mean logit well even when that rests on a handful of events.
struct Peak {
  double mode = 0;
  double scale = 1;  ///< From the curvature at the mode.
  double skew = 0;   ///< The log density's third derivative there, in units of `scale`.

  [[nodiscard]] double cdf(double x) const;
  /// With an independent normal variable added, by matching three cumulants.
  [[nodiscard]] Peak widened(double variance) const;
};

/// A distribution as a weighted sum of peaks. The weights add up to 1.
struct Mixture {
  std::vector<double> weights;
  std::vector<Peak> peaks;

  [[nodiscard]] double cdf(double x) const;
  /// The median, with the equal-tailed 95% interval.
  [[nodiscard]] Estimate summary() const;
};

}  // namespace metabenefit::analyses::validate
