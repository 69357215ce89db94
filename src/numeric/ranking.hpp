#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace metabenefit::numeric {

/// A value, and its place before sorting.
struct Ranked {
  double value;
  std::size_t index;

  auto operator<=>(const Ranked& other) const { return value <=> other.value; }
};

/// Sorts draws with their places. Boost's spreadsort is several times slower at this, and overflows
/// a signed integer on values of both signs.
class Ranker {
 public:
  /// Takes fewer than 2^32 finite values.
  void operator()(std::span<const double> values, std::vector<Ranked>& sorted);

 private:
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> spare_;
};

}  // namespace metabenefit::numeric
