#pragma once

#include <set>
#include <utility>
#include <vector>

#include "metabenefit/benefit.hpp"

namespace metabenefit::analyses::benefit {

/// A chance at each of some rising thresholds or prevalences.
using Chances = std::vector<std::pair<double, Estimate>>;

/// The places that have a verdict. On a fine grid, a chance within a point of a cut goes with its
/// neighbours, so that noise neither splits a range nor makes one.
std::set<double> places_with(Verdict wanted, const Chances& chances);

/// Whether two simulated chances give different verdicts, and differ by more than their noise.
bool verdicts_differ(const Estimate& a, const Estimate& b);

}  // namespace metabenefit::analyses::benefit
