#pragma once

#include <cmath>
#include <cstdint>

#include "metabenefit/estimate.hpp"

namespace metabenefit {

inline double logit(double probability) { return std::log(probability / (1 - probability)); }
inline double expit(double logit) { return 1 / (1 + std::exp(-logit)); }

double normal_quantile(double probability);

}  // namespace metabenefit
