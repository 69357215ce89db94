#pragma once

#include <optional>
#include <vector>

#include "analyses/validate/centre_likelihood.hpp"
#include "analyses/validate/mixture.hpp"
#include "numeric/runner.hpp"

// One-stage models of centres, integrated by quadrature. Means are N(0, variance 1000), standard
// deviations half-normal(0.5), and a correlation is uniform. docs/architecture.md has the steps.
namespace metabenefit::analyses::validate {

/// The posterior of one coefficient that is normal between centres.
struct BetweenCentres {
  Mixture mean;
  Mixture new_centre;
  double variance = 0;  ///< Its posterior mean.
};

/// Of a in logit P = a + x. Nothing if the integration does not settle.
std::optional<BetweenCentres> pool_intercepts(const std::vector<CentreLikelihood>& centres,
                                              numeric::Runner& runner);

/// Of b in logit P = a + b x, where a and b are bivariate normal.
std::optional<BetweenCentres> pool_slopes(const std::vector<CentreLikelihood>& centres,
                                          numeric::Runner& runner);

}  // namespace metabenefit::analyses::validate
