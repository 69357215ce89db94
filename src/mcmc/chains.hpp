#pragma once

#include <cstddef>
#include <span>

#include "mcmc/leapfrog.hpp"
#include "mcmc/target.hpp"
#include "numeric/random.hpp"

namespace metabenefit::mcmc {

/// What came of one proposal by each chain of a batch.
struct Transition {
  PerChain acceptance{};  ///< The Metropolis probability of each chain's proposal.
  std::size_t divergences = 0;
};

/// A batch of independent Hamiltonian Monte Carlo chains, one per vector lane.
class alignas(64) ChainBatch {
 public:
  /// Starts each chain at its own point, dispersed more widely than the posterior.
  ChainBatch(const Target& target, const numeric::RandomStream& random);

  /// The same chains from here on, with other random numbers.
  [[nodiscard]] ChainBatch branch(const numeric::RandomStream& random) const {
    ChainBatch other = *this;
    other.random_ = random;
    return other;
  }

  /// One proposal per chain, of `steps` leapfrog steps whose size is jittered around `step`.
  Transition advance(const Gaussian& gaussian, const PerChain& step, std::size_t steps,
                     bool wants_effects = false);

  [[nodiscard]] std::span<const double> position() const { return current_.position; }
  [[nodiscard]] std::span<const double> gradient() const { return current_.gradient; }
  [[nodiscard]] std::span<const double> parameters() const { return current_.parameters; }
  /// Costs one evaluation of the target, unless the transition before the last wanted them too.
  std::span<const double> effects();

 private:
  struct Point {
    explicit Point(const Target& target);
    numeric::AlignedVector position;
    numeric::AlignedVector gradient;
    numeric::AlignedVector parameters;
    numeric::AlignedVector effects;  ///< Empty unless they are known.
    PerChain log_density{};
  };

  void evaluate_proposal();
  void accept(const PerChain& flags);

  const Target* target_;
  numeric::RandomStream random_;
  Point current_;
  Point proposal_;
  numeric::AlignedVector momentum_;
};

}  // namespace metabenefit::mcmc
