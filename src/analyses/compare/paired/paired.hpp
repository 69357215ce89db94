#pragma once

#include "metabenefit/compare.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::compare::paired {

/// Whether `compare_paired` can answer these options.
inline bool takes(const BenefitOptions& /*options*/) { return false; }

/// Fills in a comparison that has all that is known before any fit.
inline void compare_paired(const Evidence& /*evidence*/, Comparison& /*comparison*/,
                           numeric::Runner& /*runner*/) {}

}  // namespace metabenefit::analyses::compare::paired
