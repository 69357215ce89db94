#pragma once

#include <array>

#include "metabenefit/estimate.hpp"

namespace metabenefit::analyses::accuracy {

/// The estimated logits of two rates. One is infinite for a rate of 0 or 1. Where a variance is
/// missing, so are the intervals.
struct LogitPair {
  std::array<double, 2> logits{};
  std::array<double, 2> variances{};
  double covariance = 0;
  double reach = kMissing;  ///< Of a 95% interval, in standard errors.

  [[nodiscard]] Estimate log_odds_ratio() const;

  // These two span the values within `reach` of the logits. So they stay in range near a rate of 0
  // or 1, and exclude equality just when the odds ratio does.
  [[nodiscard]] Estimate difference() const;
  [[nodiscard]] Estimate ratio() const;

  /// By the delta method on the log scale, as is usual for two tests.
  [[nodiscard]] Estimate delta_ratio() const;
};

}  // namespace metabenefit::analyses::accuracy
