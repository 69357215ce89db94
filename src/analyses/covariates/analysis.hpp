#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Why studies differ: regression on their covariates, and subgroups.
AnalysisSpec covariates_analysis();

}  // namespace metabenefit
