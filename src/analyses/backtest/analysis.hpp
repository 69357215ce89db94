#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::backtest {

/// How well the conventional, tailored and local estimates, or the model of all cut-offs, predict
/// studies that were left out.
common::AnalysisSpec backtest_analysis();

}  // namespace metabenefit::analyses::backtest
