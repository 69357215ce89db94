#pragma once

#include <vector>

#include "validate/measures.hpp"

namespace metabenefit {

struct RandomEffectsFit {
  double mean = kMissing;
  double error = kMissing;  ///< Of Hartung and Knapp.
  double variance = kMissing;
};

/// Of two or more estimates, by restricted maximum likelihood.
RandomEffectsFit pool_by_reml(const std::vector<Measured>& estimates);

}  // namespace metabenefit
