#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numeric/batch.hpp"

namespace metabenefit::mcmc {

inline constexpr std::size_t kBatches = 2;
inline constexpr std::size_t kChains = kBatches * numeric::kBatch;

/// One quantity's draws: iteration i of chain c is at [i * kChains + c].
using Series = numeric::AlignedVector;

/// Every draw of the global parameters, and an evenly thinned sample of the effects.
class Draws {
 public:
  Draws(std::size_t globals, std::size_t effects);

  /// Makes room for the iterations below `iterations`, thinning the effects further if need be.
  void grow(std::size_t iterations);
  [[nodiscard]] bool keeps_effects(std::size_t iteration) const {
    return effect_count_ > 0 && iteration % stride_ == 0;
  }
  /// Different batches may be stored at the same time.
  void store_parameters(std::size_t iteration, std::size_t batch, std::span<const double> values);
  void store_effects(std::size_t iteration, std::size_t batch, std::span<const double> values);

  [[nodiscard]] std::size_t iterations() const { return iterations_; }
  [[nodiscard]] const std::vector<Series>& parameters() const { return parameters_; }
  [[nodiscard]] Series effect(std::size_t index) const;
  /// A parameter at the iterations whose effects were kept.
  [[nodiscard]] Series beside_effects(std::size_t parameter) const;

 private:
  [[nodiscard]] std::size_t kept() const { return (iterations_ + stride_ - 1) / stride_; }

  std::size_t effect_count_;
  std::size_t capacity_;
  std::size_t iterations_ = 0;
  std::size_t stride_ = 1;
  std::vector<Series> parameters_;
  std::vector<std::vector<float>> effects_;  ///< [kept iteration][batch][effect][chain]
};

}  // namespace metabenefit::mcmc
