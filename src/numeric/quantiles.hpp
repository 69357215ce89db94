#pragma once

#include <span>
#include <vector>

#include "metabenefit/estimate.hpp"

namespace metabenefit::numeric {

/// The quantile of sorted values by linear interpolation: R's default, type 7.
double sorted_quantile(std::span<const double> sorted, double probability);

/// Equal-tailed 95% intervals of many arrays, reusing its memory.
class IntervalFinder {
 public:
  /// Exactly the type 7 quantiles. The length is a multiple of kBatch.
  Interval operator()(std::span<const double> values);

 private:
  std::vector<double> below_;
  std::vector<double> above_;
};

}  // namespace metabenefit::numeric
