#pragma once

#include <vector>

#include "analyses/compare/network/build.hpp"
#include "mcmc/draws.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::compare::network {

/// Fits each pair of tests on the studies that ran both, and holds that against the `whole`
/// network's draws. A pair is passed over if no study ran both, or if every study of either did.
std::vector<HeadToHead> fit_pairs(const contest::Tables& tables, const model::ModelPrior& prior,
                                  const BuiltNetwork& whole, const std::vector<mcmc::Series>& draws,
                                  const Comparison& comparison, numeric::Runner& runner);

/// Adds a doubt if any pair disagrees.
void note_disagreement(Comparison& comparison);

}  // namespace metabenefit::analyses::compare::network
