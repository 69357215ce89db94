#pragma once

#include <string>
#include <vector>

#include "analyses/benefit/fit.hpp"

namespace metabenefit::analyses::benefit {

/// Moves the fits into the result, with what users should know about them. A remark that holds for
/// several thresholds of a test is made once.
void gather(std::vector<FitOutcome> outcomes, BenefitResult& result);

}  // namespace metabenefit::analyses::benefit
