#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Patient rows as counts per centre and threshold.
AnalysisSpec counts_analysis();

}  // namespace metabenefit
