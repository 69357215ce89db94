#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::compare {

/// Chooses the rivals, and compares their net benefit.
common::AnalysisSpec compare_analysis();
/// Compares their accuracy by maximum likelihood.
common::AnalysisSpec relative_accuracy_analysis();

}  // namespace metabenefit::analyses::compare
