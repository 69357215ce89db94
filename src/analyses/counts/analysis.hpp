#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::counts {

/// Patient rows as counts per centre and threshold.
common::AnalysisSpec counts_analysis();

}  // namespace metabenefit::analyses::counts
