#pragma once

#include <string>
#include <vector>

#include "benefit/fit.hpp"

namespace metabenefit {

/// What users should know about the fits. A remark that holds for several thresholds of a test is
/// made once.
std::vector<std::string> collect_notes(const std::vector<FitOutcome>& outcomes,
                                       const BenefitOptions& options);

}  // namespace metabenefit
