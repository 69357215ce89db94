#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::compare {

/// Two tests or models head to head: in net benefit, and in accuracy.
common::AnalysisSpec compare_analysis();

}  // namespace metabenefit::analyses::compare
