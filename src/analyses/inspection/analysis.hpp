#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// How the files were read, with no fit.
AnalysisSpec check_analysis();

}  // namespace metabenefit
