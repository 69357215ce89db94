#pragma once

#include <vector>

#include "analyses/compare/contest/lineup.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::compare::network {

/// By as few fits as the tests' counts and the prior allow.
Comparison fit_network(const contest::Lineup& lineup, numeric::Runner& runner);

/// The lineup's last curve, from the kept draws of a fit of the same tests and thresholds.
Comparison forecast_again(const Comparison& fitted, const contest::Lineup& lineup,
                          numeric::Runner& runner);

/// As `fit_network`, with the evidence's covariates.
ComparisonRegression regress_network(const contest::Lineup& lineup,
                                     const std::vector<Assignment>& at, numeric::Runner& runner);

/// Throws the InputError that this would, with no fit.
void check_regression(const contest::Lineup& lineup, const std::vector<Assignment>& at);

}  // namespace metabenefit::analyses::compare::network
