#include "data/table/marker_tally.hpp"

#include <algorithm>
#include <utility>

namespace metabenefit::data::table {
namespace {

std::size_t bin_of(double value, const std::vector<double>& cutoffs) {
  const auto next = std::lower_bound(cutoffs.begin(), cutoffs.end(), value);
  return 2 * static_cast<std::size_t>(next - cutoffs.begin()) +
         (next != cutoffs.end() && *next == value ? 1 : 0);
}

}  // namespace

bool DetectionLimit::leaves_open(double cutoff, Direction direction) const {
  if (sign == Relation::less) return cutoff < value;
  if (sign == Relation::greater) return cutoff > value;
  if (cutoff != value) return (cutoff < value) == (sign == Relation::at_most);
  return direction != (sign == Relation::at_most ? Direction::low : Direction::high);
}

void MarkerTally::add(const cells::Cutoff& result, bool event, std::size_t row,
                      const std::vector<double>& cutoffs) {
  double value = result.value;
  if (result.sign != Relation::equal) {
    const bool is_below = result.direction() == Direction::low;
    std::optional<DetectionLimit>& known = is_below ? floor : ceiling;
    const DetectionLimit limit{value, result.sign, row};
    if (!known || (value == known->value ? known->leaves_open(value, Direction::unknown) <
                                               limit.leaves_open(value, Direction::unknown)
                                         : (value > known->value) == is_below))
      known = limit;
    if (result.is_strict()) value = std::nextafter(value, is_below ? -HUGE_VAL : HUGE_VAL);
  }
  ++patients;
  least = std::min(least, value);
  most = std::max(most, value);
  if (cutoffs.empty()) return values[event ? 1 : 0].push_back(value);
  bins.resize(2 * cutoffs.size() + 1);
  ++bins[bin_of(value, cutoffs)][event ? 1 : 0];
}

void MarkerTally::count_at(const std::vector<double>& cutoffs) {
  bins.resize(2 * cutoffs.size() + 1);
  for (std::size_t event = 0; event < 2; ++event) {
    for (const double value : std::exchange(values[event], {}))
      ++bins[bin_of(value, cutoffs)][event];
  }
}

std::vector<Counts> MarkerTally::counts(Direction direction) const {
  Counts high;
  for (const auto& [without, with] : bins) high += {with, without};
  std::vector<Counts> all;
  for (std::size_t bin = 0; bin + 1 < bins.size(); ++bin) {
    const auto [without, with] = bins[bin];
    high += {-with, -without, with, without};
    if (direction == Direction::high && bin % 2 == 0) all.push_back(high);
    if (direction == Direction::low && bin % 2 == 1)
      all.push_back({high.fn, high.tn, high.tp, high.fp});
  }
  return all;
}

}  // namespace metabenefit::data::table
