#pragma once

#include <cstddef>
#include <span>

#include "mcmc/chains.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::mcmc {

/// How hard the warm-up tries.
struct Effort {
  double acceptance;   ///< The mean acceptance probability to aim at; higher gives smaller steps.
  std::size_t window;  ///< Iterations in the shortest adaptation window.
  double fewest_steps = 4;
};

/// What sampling uses, fixed from the end of the warm-up.
struct Tuning {
  Gaussian gaussian;
  double step = 0;
  std::size_t steps = 0;
  std::size_t warmup = 0;  ///< The iterations that it took.
};

/// Brings the chains into the posterior and learns one tuning from all of them together.
Tuning warm_up(const Target& target, std::span<ChainBatch> batches, Effort effort,
               numeric::Runner& runner);

}  // namespace metabenefit::mcmc
