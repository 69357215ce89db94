#pragma once

#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// The verdict on one test, or on one cut-off of it, at the chosen threshold.
struct VerdictCard {
  Verdict verdict = Verdict::depends;
  double p_useful = 0;
  bool is_local = false;  ///< It is for the user's own setting.
  std::string headline;
  std::string sentence;
};

/// A test with many cut-offs comes first, with its best one and then each that was named.
std::vector<VerdictCard> verdict_cards(const Results& results);

}  // namespace metabenefit::interactive
