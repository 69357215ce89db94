#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Net benefit on average, in a new setting and in the user's own.
AnalysisSpec benefit_analysis();

}  // namespace metabenefit
