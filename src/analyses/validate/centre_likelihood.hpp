#pragma once

#include <vector>

#include "analyses/validate/measures.hpp"

namespace metabenefit::analyses::validate {

/// One centre's likelihood for logit P(outcome) = a + b x. Its patients' values of x are replaced
/// by a few weighted points, so a centre of a million costs no more than one of fifty.
struct CentreLikelihood {
  CentreLikelihood() = default;
  /// With x the logit of risk. For each outcome, a bin of x that is `width` wide becomes two points
  /// that keep its count, mean, variance and skewness.
  CentreLikelihood(const Risks& risks, double width);
  /// One binomial, at x = 0. Its counts may be fractional.
  CentreLikelihood(double successes, double trials) : x{0}, weight{trials}, events(successes) {}

  [[nodiscard]] double expected_events(double a) const;

  std::vector<double> x;
  std::vector<double> weight;
  double events = 0;
  double x_of_events = 0;  ///< Their sum.
};

}  // namespace metabenefit::analyses::validate
