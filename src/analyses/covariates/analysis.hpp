#pragma once

#include "analyses/common/analysis.hpp"

namespace metabenefit::analyses::covariates {

/// Why studies differ: regression on their covariates, and subgroups.
common::AnalysisSpec covariates_analysis();

}  // namespace metabenefit::analyses::covariates
