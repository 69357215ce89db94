#pragma once

#include "analyses/compare/contest/lineup.hpp"
#include "numeric/runner.hpp"

// Risk models on the same patients. Each model has its own trivariate fit, each pair a model of its
// differences (pair_model.hpp), and a copula joins those into a ranking (ranking.hpp).
namespace metabenefit::analyses::compare::paired {

/// Whether `compare_paired` can answer these options.
inline bool takes(const BenefitOptions& options) {
  return options.local.empty() && options.prior.entries.empty() && !options.heavy_tails;
}

/// For tests of which `data::is_paired` holds.
Comparison compare_paired(const contest::Lineup& lineup, numeric::Runner& runner);

}  // namespace metabenefit::analyses::compare::paired
