#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::benefit {

/// Net benefit on average, in a new setting and in the user's own.
common::AnalysisSpec benefit_analysis();

}  // namespace metabenefit::analyses::benefit
