#pragma once

#include "metabenefit/accuracy.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::accuracy {

/// The table has patients in both groups.
PooledAccuracy pool(const StudyTable& table, const AccuracyOptions& options,
                    numeric::Runner& runner);

/// The two rates and their variances alone, which is all that a refit needs.
PooledAccuracy pool_margins(const StudyTable& table, int quadrature, numeric::Runner& runner);

}  // namespace metabenefit::analyses::accuracy
