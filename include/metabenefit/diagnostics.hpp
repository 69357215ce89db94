#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "metabenefit/estimate.hpp"

namespace metabenefit {

/// A global parameter of a model, such as the mean or variance of a logit between settings.
struct Parameter {
  std::string name;
  Estimate estimate;
  std::vector<double> draws;  ///< If asked for: iteration i of chain c at [i * chains + c].
};

/// Rank-normalised split R-hat and effective sample sizes (Vehtari et al. 2021).
struct Convergence {
  double rhat = kMissing;
  double ess_bulk = kMissing;
  double ess_tail = kMissing;
};

/// How a Markov chain Monte Carlo fit went. Failure to converge is a result, not an exception.
struct Diagnostics {
  bool converged = false;
  std::string problem;  ///< Why the fit is not to be trusted; empty when it converged.
  std::size_t attempts = 0;
  std::size_t chains = 0;
  std::size_t warmup = 0;  ///< Iterations per chain.
  std::size_t draws = 0;   ///< Over all chains.
  std::size_t divergences = 0;
  double step_size = kMissing;
  double gradients_per_draw = kMissing;
  Convergence worst;
  std::vector<Convergence> parameters;
};

}  // namespace metabenefit
