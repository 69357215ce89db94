#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <optional>
#include <span>

#include "mcmc/chains.hpp"

namespace metabenefit::mcmc {

/// With independent coordinates.
Gaussian guessed_gaussian(std::span<const Guess> guesses);

/// What the chains' global coordinates did over a stretch of the warm-up.
class Window {
 public:
  Window(std::size_t iterations, std::size_t batches, std::size_t globals);

  /// Different batches may be recorded at the same time.
  void record(std::size_t iteration, std::size_t batch, const ChainBatch& chains);

  /// The normal distribution that leaves the least of the gradients unexplained, if there is one.
  [[nodiscard]] std::optional<Gaussian> gaussian() const;
  /// The highest lag-one autocorrelation of a coordinate.
  [[nodiscard]] double slowest_correlation() const;

 private:
  std::size_t batches_;
  Eigen::MatrixXd positions_;  ///< A row per draw.
  Eigen::MatrixXd gradients_;
};

}  // namespace metabenefit::mcmc
