#pragma once

#include "metabenefit/accuracy.hpp"
#include "numeric/runner.hpp"

namespace metabenefit {

/// The table has patients in both groups.
PooledAccuracy pool(const StudyTable& table, const AccuracyOptions& options, Runner& runner);

}  // namespace metabenefit
