#pragma once

#include <limits>

namespace metabenefit {

/// A number that does not apply or could not be estimated.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A point estimate with its 95% interval and, if it was simulated, its Monte Carlo error.
struct Estimate {
  double value = kMissing;
  double lower = kMissing;
  double upper = kMissing;
  double mcse = kMissing;
};

/// With both of its ends; `lower` is at most `upper`.
struct Interval {
  double lower = 0;
  double upper = 1;
};

}  // namespace metabenefit
