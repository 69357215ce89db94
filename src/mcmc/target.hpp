#pragma once

#include <cstddef>
#include <span>

#include "numeric/batch.hpp"

namespace metabenefit::mcmc {

/// Where a target writes its results for a batch of points. Null pointers are not wanted.
/// Like positions, each array holds coordinate i of chain c at [i * kBatch + c].
struct Evaluation {
  double* gradient = nullptr;
  double* log_density = nullptr;
  double* parameters = nullptr;  ///< The global coordinates on their natural scale.
  double* effects = nullptr;     ///< The effects' coordinates on their natural scale.

  [[nodiscard]] bool wants_density() const { return log_density != nullptr || effects != nullptr; }
  /// The same for the chains from this one on.
  [[nodiscard]] Evaluation from_lane(std::size_t lane) const {
    const auto advanced = [lane](double* to) { return to == nullptr ? nullptr : to + lane; };
    return {advanced(gradient), advanced(log_density), advanced(parameters), advanced(effects)};
  }
};

/// A guess at a coordinate's posterior mean and standard deviation.
struct Guess {
  double centre = 0;
  double scale = 1;
};

/// A smooth density over a few global coordinates followed by those of many effects. The latter
/// must be roughly standard normal; the sampler learns the shape of the global ones.
class Target {
 public:
  virtual ~Target() = default;

  /// One per global coordinate.
  [[nodiscard]] virtual std::span<const Guess> guesses() const = 0;
  [[nodiscard]] virtual std::size_t effects() const = 0;

  /// Safe to call from several threads.
  /// Outside the support the log density is NaN or minus infinity.
  virtual void evaluate(const double* position, const Evaluation& out) const = 0;

  [[nodiscard]] std::size_t globals() const { return guesses().size(); }
  [[nodiscard]] std::size_t dimension() const { return globals() + effects(); }
};

}  // namespace metabenefit::mcmc
