#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// How well the conventional, tailored and local estimates predict studies that were left out.
AnalysisSpec backtest_analysis();

}  // namespace metabenefit
