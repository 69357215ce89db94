#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "numeric/runner.hpp"
#include "simulate.hpp"

// Means over replicates, as rows of a Markdown table.
namespace metabenefit::validation {

/// A sum and the number of its terms.
using Share = std::array<double, 2>;

inline void add(Share& share, double value) { share = {share[0] + value, share[1] + 1}; }
inline void add_covered(Share& share, const Estimate& interval, double truth) {
  add(share, interval.lower <= truth && truth <= interval.upper ? 1 : 0);
}

/// A mean with no terms is missing.
template <std::size_t N>
std::array<double, N> means_over(
    std::size_t replicates, unsigned threads,
    const std::function<void(Dice&, std::array<Share, N>&)>& replicate) {
  std::vector<std::array<Share, N>> all(replicates);
  numeric::Runner({.threads = threads})
      .for_each(replicates, [&](std::size_t i, std::size_t /*worker*/) {
        Dice dice(2, i);
        replicate(dice, all[i]);
      });
  std::array<double, N> means{};
  for (std::size_t column = 0; column < N; ++column) {
    Share total{};
    for (const auto& one : all) total = {total[0] + one[column][0], total[1] + one[column][1]};
    means[column] = total[0] / total[1];
  }
  return means;
}

/// Prints each mean as a percentage, and returns them.
template <std::size_t N>
std::array<double, N> print_row(
    const std::string& label, std::size_t replicates, unsigned threads,
    const std::function<void(Dice&, std::array<Share, N>&)>& replicate) {
  const std::array<double, N> means = means_over(replicates, threads, replicate);
  fmt::print("| {} |", label);
  for (const double mean : means)
    fmt::print(" {} |", std::isnan(mean) ? "-" : fmt::format("{:.1f}%", 100 * mean));
  fmt::print("\n");
  std::fflush(stdout);
  return means;
}

}  // namespace metabenefit::validation
