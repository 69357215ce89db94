#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyses/benefit/fit.hpp"

namespace metabenefit::analyses::benefit {

inline constexpr std::string_view kBeyondCovariates =
    "it is an extrapolation, beyond the covariate values of the studies";

/// Of a test that is the same as a default policy.
std::string same_as_note(const BenefitFit& fit);

/// Moves the fits into the result, with what users should know about them. A remark that holds for
/// several thresholds of a test is made once.
void gather(std::vector<FitOutcome> outcomes, BenefitResult& result);

}  // namespace metabenefit::analyses::benefit
