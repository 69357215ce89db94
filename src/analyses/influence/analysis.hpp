#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::influence {

/// Which single studies move the results.
common::AnalysisSpec influence_analysis();

}  // namespace metabenefit::analyses::influence
