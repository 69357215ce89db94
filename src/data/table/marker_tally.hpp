#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "data/cells/cutoff.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit::data::table {

/// Of a value such as "<5", which is known only to lie beyond it.
struct DetectionLimit {
  double value = 0;
  Relation sign = Relation::less;
  std::size_t row = 0;

  /// Whether such a value could be positive or negative at the cut-off, in that direction or, if
  /// it is unknown, in either.
  [[nodiscard]] bool leaves_open(double cutoff, Direction direction) const;
};

/// One marker's values in one centre. Pairs are without and with the event.
struct MarkerTally {
  /// Kept only until the cut-offs are known.
  std::array<std::vector<double>, 2> values;
  /// Patients below the first cut-off, at it, between it and the next, and so on.
  std::vector<std::array<std::int64_t, 2>> bins;
  std::optional<DetectionLimit> floor;    ///< The highest.
  std::optional<DetectionLimit> ceiling;  ///< The lowest.
  std::size_t patients = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  /// `cutoffs` rise, and are empty if not yet known.
  void add(const cells::Cutoff& result, bool event, std::size_t row,
           const std::vector<double>& cutoffs);
  /// Moves `values` into `bins`.
  void count_at(const std::vector<double>& cutoffs);
  /// At each cut-off, where an equal result is positive.
  [[nodiscard]] std::vector<Counts> counts(Direction direction) const;
};

/// One marker of one file.
struct MarkerColumn {
  struct Centre {
    Study study;
    std::string group;  ///< As `--by` splits it.
    std::size_t row = 0;
    MarkerTally tally;
  };
  std::string name;
  std::string unit;
  std::vector<Centre> centres;
};

}  // namespace metabenefit::data::table
