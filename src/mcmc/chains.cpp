#include "mcmc/chains.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric/ensure.hpp"

namespace metabenefit::mcmc {

using numeric::kBatch;

namespace {

// Stan's limit on the energy error of a trajectory.
constexpr double kDivergentError = 1000;
// Starts lie within this many guessed standard deviations.
constexpr double kDispersion = 4;
constexpr int kStartAttempts = 200;

}  // namespace

ChainBatch::Point::Point(const Target& target)
    : position(target.dimension() * kBatch),
      gradient(position.size()),
      parameters(target.globals() * kBatch) {
  log_density.fill(-std::numeric_limits<double>::infinity());
}

ChainBatch::ChainBatch(const Target& target, const numeric::RandomStream& random)
    : target_(&target),
      random_(random),
      current_(target),
      proposal_(target),
      momentum_(current_.position.size()) {
  const std::span<const Guess> guesses = target.guesses();
  const std::span<double> globals(proposal_.position.data(), guesses.size() * kBatch);
  const auto finite = [](double x) { return std::isfinite(x); };
  for (int attempt = 0; attempt < kStartAttempts; ++attempt) {
    random_.fill_normal(proposal_.position);
    random_.fill_uniform(globals);
    for (std::size_t at = 0; at < globals.size(); ++at) {
      const Guess& guess = guesses[at / kBatch];
      globals[at] = guess.centre + kDispersion * guess.scale * (2 * globals[at] - 1);
    }
    evaluate_proposal();
    PerChain waiting{};
    for (std::size_t c = 0; c < kBatch; ++c) waiting[c] = finite(current_.log_density[c]) ? 0 : 1;
    accept(waiting);
    if (std::all_of(current_.log_density.begin(), current_.log_density.end(), finite)) break;
  }
}

void ChainBatch::evaluate_proposal() {
  target_->evaluate(proposal_.position.data(),
                    {.gradient = proposal_.gradient.data(),
                     .log_density = proposal_.log_density.data(),
                     .parameters = proposal_.parameters.data(),
                     .effects = proposal_.effects.empty() ? nullptr : proposal_.effects.data()});
}

void ChainBatch::accept(const PerChain& flags) {
  if (std::ranges::count(flags, 0) == 0) return std::swap(current_, proposal_);
  copy_chains(flags, proposal_.position, current_.position);
  copy_chains(flags, proposal_.gradient, current_.gradient);
  copy_chains(flags, proposal_.parameters, current_.parameters);
  copy_chains(flags, proposal_.effects, current_.effects);
  copy_chains(flags, proposal_.log_density, current_.log_density);
}

Transition ChainBatch::advance(const Gaussian& gaussian, const PerChain& step, std::size_t steps,
                               bool wants_effects) {
  METABENEFIT_ASSERT(steps >= 2 && gaussian.centre.size() == target_->globals());
  if (!wants_effects) current_.effects.clear();
  proposal_.effects.resize(current_.effects.size());
  // Jitter varies the length of a trajectory, so that none returns to its start every time, and
  // its short steps reach narrow regions that the usual step would overshoot.
  PerChain jittered{};
  random_.fill_uniform(jittered);
  for (std::size_t c = 0; c < kBatch; ++c) {
    const double u = jittered[c];
    jittered[c] = step[c] * (u < 0.05 ? 0.1 + 12 * u : 0.7 + 0.6 * (u - 0.05) / 0.95);
  }

  random_.fill_normal(momentum_);
  const PerChain kinetic_before = kinetic_energy(momentum_);
  to_velocity(gaussian, momentum_);
  double* position = proposal_.position.data();
  double* gradient = proposal_.gradient.data();
  leap(gaussian, jittered,
       {stage_of(0, steps), current_.gradient.data(), current_.position.data(), position},
       momentum_);
  for (std::size_t i = 1; i < steps; ++i) {
    target_->evaluate(position, {.gradient = gradient});
    leap(gaussian, jittered, {stage_of(i, steps), gradient, position, position}, momentum_);
  }
  evaluate_proposal();
  leap(gaussian, jittered, {stage_of(steps, steps), gradient, position, position}, momentum_);
  to_momentum(gaussian, momentum_);
  const PerChain kinetic_after = kinetic_energy(momentum_);

  Transition transition;
  PerChain accepted{};
  random_.fill_uniform(accepted);
  for (std::size_t c = 0; c < kBatch; ++c) {
    const double error = (current_.log_density[c] - proposal_.log_density[c]) +
                         (kinetic_after[c] - kinetic_before[c]);
    const bool sound = std::isfinite(error) && error < kDivergentError;
    transition.divergences += sound ? 0 : 1;
    transition.acceptance[c] = sound ? std::exp(std::min(-error, 0.0)) : 0;
    accepted[c] = accepted[c] < transition.acceptance[c] ? 1 : 0;
  }
  accept(accepted);
  return transition;
}

std::span<const double> ChainBatch::effects() {
  if (current_.effects.empty()) {
    current_.effects.resize(target_->effects() * kBatch);
    target_->evaluate(current_.position.data(),
                      {.gradient = proposal_.gradient.data(), .effects = current_.effects.data()});
  }
  return current_.effects;
}

}  // namespace metabenefit::mcmc
