#pragma once

#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// The verdict on one test, on one cut-off of it, or on the best of several, at the chosen
/// threshold.
struct VerdictCard {
  Verdict verdict = Verdict::depends;
  double p_useful = 0;    ///< Of the best of several, the chance that it is the best.
  bool is_local = false;  ///< It is for the user's own setting.
  std::string headline;
  std::string sentence;

  /// That chance alone, as the sentence has it.
  [[nodiscard]] std::string chance() const;
};

/// The best of several tests comes first. A test with many cut-offs follows, with its best one and
/// then each that was named.
std::vector<VerdictCard> verdict_cards(const Results& results);

}  // namespace metabenefit::interactive
