#pragma once

#include <array>

#include "metabenefit/rate.hpp"
#include "numeric/batch.hpp"

namespace metabenefit::analyses::benefit {

/// A rate that rises from 0 to 1 with a standard normal variable s:
/// share * expit(first + first_slope * s) + (1 - share) * expit(second + second_slope * s).
/// Both slopes are positive.
struct RisingRate {
  double first = 0;
  double first_slope = 1;
  double share = 1;
  double second = 0;
  double second_slope = 1;
  /// Counts may see it through a reference, which calls from `seen.lower` to `seen.upper` positive.
  Interval seen;
};

/// A weighted draw of a logit, given what is known of a rate.
struct Conditioned {
  double s = 0;
  double log_weight = 0;
  /// The chances of a rate as low as the one seen, and as high.
  double below = 1;
  double above = 1;
};

template <class Value>
using Batch = std::array<Value, numeric::kBatch>;

/// Importance draws of s, given what is known of the rate. They follow the likelihood however
/// narrow that is, so an audit of millions costs no more than one of twenty.
Batch<Conditioned> condition(const Batch<RisingRate>& rates, const Rate& known,
                             const Batch<double>& uniforms, bool with_tails);

}  // namespace metabenefit::analyses::benefit
