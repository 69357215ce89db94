#include "data/patients/pair_tally.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace metabenefit::data::patients {

std::size_t level_of(double risk, std::span<const double> thresholds) {
  if (std::isnan(risk)) return kNoRisk;
  // As std::upper_bound, without its branches, which are guessed wrongly for every patient.
  std::size_t level = 0;
  for (std::size_t step = std::bit_floor(thresholds.size()); step > 0; step /= 2) {
    const std::size_t next = std::min(level + step, thresholds.size());
    level += (next - level) * static_cast<std::size_t>(thresholds[next - 1] <= risk);
  }
  return level;
}

PairTally::PairTally(std::size_t models, std::size_t thresholds)
    : models_(models), levels_(thresholds + 1), lower_(models * (models + 1) * levels_) {}

std::size_t PairTally::start(std::size_t a, std::size_t b, bool event) const {
  const std::size_t pairs = models_ * (models_ + 1) / 2;
  const std::size_t pair = a >= b ? a * (a + 1) / 2 + b : 2 * pairs + b * (b + 1) / 2 + a;
  return (pair + (event ? pairs : 0)) * levels_;
}

void PairTally::add(std::span<const std::size_t> levels, bool event) {
  for (std::size_t a = 0; a < models_; ++a) {
    if (levels[a] == kNoRisk) continue;
    std::size_t at = start(a, 0, event);
    for (std::size_t b = 0; b <= a; ++b, at += levels_) {
      if (levels[b] != kNoRisk) ++lower_[at + std::min(levels[a], levels[b])];
    }
  }
  for (std::size_t b = 0; b < models_; ++b) {
    if (levels[b] != kNoRisk) continue;
    alone_.resize(2 * lower_.size());
    for (std::size_t a = 0; a < models_; ++a) {
      if (levels[a] != kNoRisk) ++alone_[start(a, b, event) + levels[a]];
    }
  }
}

std::vector<CrossCounts> PairTally::crossed(std::size_t first, std::size_t second) const {
  std::vector<CrossCounts> all(levels_ - 1);
  for (const bool event : {false, true}) {
    const auto with_both = [&](std::size_t a, std::size_t b, std::size_t level) {
      return lower_[start(a, a, event) + level] -
             (alone_.empty() ? 0 : alone_[start(a, b, event) + level]);
    };
    const std::size_t lower = start(std::max(first, second), std::min(first, second), event);
    std::int64_t patients = 0;
    for (std::size_t level = 0; level < levels_; ++level) patients += lower_[lower + level];
    // Those whom the first, the second and both call positive.
    std::int64_t by_first = patients;
    std::int64_t by_second = patients;
    std::int64_t by_both = patients;
    const auto positive = event ? &Counts::tp : &Counts::fp;
    const auto negative = event ? &Counts::fn : &Counts::tn;
    for (std::size_t level = 0; level < all.size(); ++level) {
      by_first -= with_both(first, second, level);
      by_second -= with_both(second, first, level);
      by_both -= lower_[lower + level];
      auto& [no, yes] = all[level];
      yes.*positive = by_both;
      yes.*negative = by_second - by_both;
      no.*positive = by_first - by_both;
      no.*negative = patients - by_first - by_second + by_both;
    }
  }
  return all;
}

}  // namespace metabenefit::data::patients
