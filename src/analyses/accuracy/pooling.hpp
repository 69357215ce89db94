#pragma once

#include "metabenefit/accuracy.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::accuracy {

/// The table has patients in both groups.
PooledAccuracy pool(const StudyTable& table, const AccuracyOptions& options,
                    numeric::Runner& runner);

}  // namespace metabenefit::analyses::accuracy
