#pragma once

#include "metabenefit/document.hpp"
#include "metabenefit/heterogeneity.hpp"

namespace metabenefit::analyses::compare {

/// Each test's accuracy and how the tests differ, in tables that fit a terminal: the more tests,
/// the less is shown of each pair. The fit must have converged.
void describe_accuracy_league(const AccuracyComparison& fit, Document& document);

}  // namespace metabenefit::analyses::compare
