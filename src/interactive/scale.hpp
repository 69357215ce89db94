#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interactive/scope.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit::interactive {

/// The thresholds at which the page's slider stops.
struct ThresholdScale {
  std::vector<double> stops;  ///< In rising order.
  std::vector<double> curve;  ///< Those that the decision curve has, besides the user's.
  bool is_closed = false;     ///< The files have counts at the stops alone.
  /// Then each stop needs a fit of its own, and local positives hold at only one of them.
  bool of_risk_model = false;
  bool has_cutoffs = false;       ///< Some test is read at many cut-offs.
  bool has_rivals = false;        ///< There are several tests.
  Scope scope = Scope::settings;  ///< With any other, the slider is not shown.

  /// The threshold as it was typed, in percent, or else the stop nearest to the usual one.
  [[nodiscard]] std::string shown(const std::optional<std::string>& typed) const;
  /// Throws InputError unless the files can answer for it.
  [[nodiscard]] double threshold_of(std::string_view percent) const;
};

/// A table for each test or threshold, where a test with many cut-offs has each study once.
std::vector<StudyTable> all_tables(const Evidence& evidence);

/// Patient rows can be counted at any threshold, and counts by threshold have only their own.
ThresholdScale scale_for(const Evidence& evidence, bool has_patients_risks);

/// Whether some test has no study that tells its prevalence.
bool needs_prevalence(const Evidence& evidence);

/// The one of some thresholds that is nearest to another.
double nearest(const std::vector<double>& thresholds, double wanted);

/// A threshold on the slider, and what is written around it.
struct Stop {
  std::string percent;    ///< "20"
  std::string needless;   ///< "4 people"
  std::string spoken;     ///< For a screen reader.
  std::string positives;  ///< To follow the label of the local positives; may be empty.
};

Stop stop_at(double threshold, bool of_risk_model);

}  // namespace metabenefit::interactive
