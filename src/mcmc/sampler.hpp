#pragma once

#include <cstdint>
#include <functional>

#include "mcmc/draws.hpp"
#include "mcmc/target.hpp"
#include "metabenefit/diagnostics.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::mcmc {

inline constexpr std::size_t kMostDrawsForPrecision = 640'000;

/// When sampling may stop.
struct Goal {
  double ess = 1000;  ///< The bulk effective sample size that each parameter must reach.
  /// Optional: how many times the present draws the caller's own estimates need. It is followed
  /// up to `most_draws`, and a fit that stops there still counts as converged.
  std::function<double(const Draws&)> shortfall;
  std::size_t most_draws = kMostDrawsForPrecision;
  bool effects = false;  ///< Whether to keep draws of the effects, which take most memory.
};

/// The draws of the last attempt, which may be trusted only if the diagnostics say so.
struct Posterior {
  Draws draws;
  Diagnostics diagnostics;
};

/// Samples until the goal is met. On trouble it starts again with smaller steps and a longer
/// warm-up; if that does not help, the diagnostics say why.
Posterior sample(const Target& target, const Goal& goal, std::uint64_t seed, numeric::Job& job);

}  // namespace metabenefit::mcmc
