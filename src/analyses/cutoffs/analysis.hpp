#pragma once

#include "analyses/common/analysis.hpp"
#include "metabenefit/cutoffs.hpp"

namespace metabenefit::analyses::cutoffs {

/// All cut-offs of a test, or all thresholds of a risk model, in one fit.
common::AnalysisSpec cutoffs_analysis();

/// Throws InputError for a malformed list of cut-offs.
CutoffOptions cutoff_options(const Request& request);

/// Whether a risk model's thresholds are to be fitted at once.
bool asks_for_joint_curve(const Request& request);

}  // namespace metabenefit::analyses::cutoffs
