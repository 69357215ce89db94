#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Two tests or models head to head: in net benefit, and in accuracy.
AnalysisSpec compare_analysis();

}  // namespace metabenefit
