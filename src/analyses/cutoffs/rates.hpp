#pragma once

#include <span>
#include <vector>

#include "mcmc/draws.hpp"

// A setting's curves at one standardised cut-off w, for many draws. `effects` are its five effects
// and then the two lambdas; group 0 has the condition.
namespace metabenefit::analyses::cutoffs {

/// Logit sensitivity for group 0, and logit specificity for group 1.
void accuracy_logits(const std::vector<mcmc::Series>& effects, std::size_t group, double w,
                     std::span<double> out);

/// The share of the group that is positive.
void positive_shares(const std::vector<mcmc::Series>& effects, std::size_t group, double w,
                     std::span<double> out);

}  // namespace metabenefit::analyses::cutoffs
