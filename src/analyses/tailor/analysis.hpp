#pragma once

#include "analyses/common/analysis.hpp"
#include "metabenefit/tailor.hpp"

namespace metabenefit::analyses::tailor {

/// The studies that could apply to the user's setting, beside the local estimate.
common::AnalysisSpec tailor_analysis();

TailorOptions tailor_options(const Request& request);

}  // namespace metabenefit::analyses::tailor
