#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::validate {

/// A risk model's discrimination and calibration across centres.
common::AnalysisSpec validate_analysis();

}  // namespace metabenefit::analyses::validate
