#include "numeric/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace metabenefit::numeric {

// Two radix passes order the values by their place on a fine grid over their range. Few smooth
// draws share a cell, and those are then compared exactly.
void Ranker::operator()(std::span<const double> values, std::vector<Ranked>& sorted) {
  constexpr unsigned kBits = 11;
  constexpr std::uint32_t kDigits = 1U << kBits;
  constexpr unsigned kIndexBits = 32;
  double least = INFINITY;
  double most = -INFINITY;
  for (const double value : values) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  const double scale = (kDigits * kDigits - 1) / (most - least);
  const bool has_grid = std::isfinite(scale) && scale > 0;

  std::array<std::array<std::uint32_t, kDigits>, 2> starts{};
  keys_.resize(values.size());
  spare_.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint32_t cell =
        has_grid ? static_cast<std::uint32_t>((values[i] - least) * scale) : 0;
    keys_[i] = std::uint64_t{cell} << kIndexBits | i;
    ++starts[0][cell % kDigits];
    ++starts[1][cell / kDigits];
  }
  for (unsigned shift = kIndexBits; auto& start : starts) {
    std::exclusive_scan(start.begin(), start.end(), start.begin(), std::uint32_t{0});
    for (const std::uint64_t key : keys_) spare_[start[(key >> shift) % kDigits]++] = key;
    keys_.swap(spare_);
    shift += kBits;
  }

  sorted.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto index = static_cast<std::uint32_t>(keys_[i]);
    sorted[i] = {values[index], index};
  }
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i - 1].value <= sorted[i].value) continue;
    const auto in_cell = [&, cell = keys_[i] >> kIndexBits](std::size_t j) {
      return keys_[j] >> kIndexBits == cell;
    };
    std::size_t first = i;
    while (first > 0 && in_cell(first - 1)) --first;
    while (i + 1 < sorted.size() && in_cell(i + 1)) ++i;
    std::sort(sorted.data() + first, sorted.data() + i + 1);
  }
}

}  // namespace metabenefit::numeric
