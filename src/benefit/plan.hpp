#pragma once

#include <string>
#include <vector>

#include "benefit/fit.hpp"

namespace metabenefit {

/// Why no table has a net benefit, or nothing if one has.
std::string benefit_obstacle(const Evidence& evidence);

/// The fewest fits that cover every test and threshold: thresholds with the same counts and prior
/// share one. A test with too little data is left out with a note, or is an error if it is alone.
std::vector<FitPlan> plan_fits(const Evidence& evidence, const BenefitOptions& options,
                               std::vector<std::string>& notes);

}  // namespace metabenefit
