#pragma once

#include "metabenefit/accuracy.hpp"
#include "numeric/optimise.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::accuracy {

/// The table has patients in both groups.
PooledAccuracy pool(const StudyTable& table, const AccuracyOptions& options,
                    numeric::Runner& runner);

/// The two rates and their variances alone, which is all that a refit needs.
/// Fits of nearly the same studies may share a `start`, which the first of them fills in.
PooledAccuracy pool_margins(const StudyTable& table, int quadrature, numeric::Runner& runner,
                            numeric::Maximum* start = nullptr);

}  // namespace metabenefit::analyses::accuracy
