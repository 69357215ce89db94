#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// A risk model's discrimination and calibration across centres.
AnalysisSpec validate_analysis();

}  // namespace metabenefit
