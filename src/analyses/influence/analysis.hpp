#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Which single studies move the results.
AnalysisSpec influence_analysis();

}  // namespace metabenefit
