#pragma once

#include <vector>

#include "mcmc/draws.hpp"
#include "metabenefit/diagnostics.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::mcmc {

/// R-hat, bulk ESS and tail ESS of each series, as R's `posterior` package defines them.
/// The series have the same, even, number of iterations.
std::vector<Convergence> assess_convergence(const std::vector<Series>& series,
                                            numeric::Runner& runner);

/// The largest R-hat and the smallest sample sizes. A missing value is worse than any other.
Convergence worst_of(const std::vector<Convergence>& all);

}  // namespace metabenefit::mcmc
