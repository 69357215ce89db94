#pragma once

#include <algorithm>

namespace metabenefit::analyses::validate {

/// Newton's step for a logistic likelihood, shortened. From afar a full step overshoots, and
/// turning back shows that the last one did.
template <class Vector>
Vector damped(const Vector& step, const Vector& last_step) {
  const double longest = step.dot(last_step) < 0 ? last_step.norm() / 2 : 1.5;
  return step / std::max(step.norm() / longest, 1.0);
}

}  // namespace metabenefit::analyses::validate
