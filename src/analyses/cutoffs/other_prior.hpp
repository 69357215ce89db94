#pragma once

#include "analyses/common/run.hpp"
#include "metabenefit/cutoffs.hpp"

namespace metabenefit::analyses::cutoffs {

/// Fits again under the other built-in prior, and adds words on whether the verdicts change.
void add_other_prior(const CutoffResult& used, common::Run& run);

}  // namespace metabenefit::analyses::cutoffs
