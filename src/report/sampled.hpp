#pragma once

#include <string>
#include <vector>

#include "metabenefit/results.hpp"

namespace metabenefit {

/// A Bayesian fit of any analysis, for what all of them report alike.
struct SampledFit {
  std::string test;
  const std::vector<double>* thresholds;
  bool per_threshold;
  const Diagnostics* diagnostics;
  const std::vector<Parameter>* parameters;
  bool local_is_out_of_reach = false;

  /// Why it gives no verdict, or nothing.
  [[nodiscard]] std::string failure() const;
};

SampledFit sampled(const BenefitFit& fit);
std::vector<SampledFit> sampled_fits(const Comparison& comparison);
/// Of net benefit, its regression and the comparison.
std::vector<SampledFit> sampled_fits(const Results& results);

}  // namespace metabenefit
