#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "metabenefit/evidence.hpp"

namespace metabenefit::data::patients {

/// Stands for the level of a risk that is missing.
inline constexpr std::size_t kNoRisk = std::numeric_limits<std::size_t>::max();

/// How many of some rising thresholds a risk reaches, or `kNoRisk`.
std::size_t level_of(double risk, std::span<const double> thresholds);

/// Crosses every two models' results at all thresholds, in one pass over a centre's patients. Both
/// are positive as far as the lower of their levels, so a histogram of that is all that it takes.
class PairTally {
 public:
  PairTally(std::size_t models, std::size_t thresholds);

  /// Takes one level for each model.
  void add(std::span<const std::size_t> levels, bool event);
  /// By threshold.
  [[nodiscard]] std::vector<CrossCounts> crossed(std::size_t first, std::size_t second) const;

 private:
  /// Where the histogram of two models starts, without or with the event.
  [[nodiscard]] std::size_t start(std::size_t a, std::size_t b, bool event) const;

  std::size_t models_;
  std::size_t levels_;
  std::vector<std::uint32_t> lower_;  ///< For a ≥ b, so a model with itself has its own levels.
  /// The levels of a where b has no risk: first for a > b, then for a < b. Empty until one lacks.
  std::vector<std::uint32_t> alone_;
};

}  // namespace metabenefit::data::patients
