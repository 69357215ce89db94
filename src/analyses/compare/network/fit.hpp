#pragma once

#include <vector>

#include "analyses/compare/contest/lineup.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::compare::network {

/// By as few fits as the tests' counts and the prior allow.
Comparison fit_network(const contest::Lineup& lineup, numeric::Runner& runner);

/// The same with the evidence's covariates.
ComparisonRegression regress_network(const contest::Lineup& lineup,
                                     const std::vector<Assignment>& at, numeric::Runner& runner);

/// Throws the InputError that this would, with no fit.
void check_regression(const contest::Lineup& lineup, const std::vector<Assignment>& at);

}  // namespace metabenefit::analyses::compare::network
