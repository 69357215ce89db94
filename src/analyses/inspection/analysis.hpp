#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::inspection {

/// How the files were read, with no fit.
common::AnalysisSpec check_analysis();

}  // namespace metabenefit::analyses::inspection
