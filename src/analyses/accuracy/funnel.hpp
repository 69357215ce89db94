#pragma once

#include "metabenefit/accuracy.hpp"

namespace metabenefit::analyses::accuracy {

/// Adds Deeks' test where it means something: 3 or more studies have both groups, they differ in
/// size, and at most half have an empty cell.
void add_funnel(PooledAccuracy& fit);

}  // namespace metabenefit::analyses::accuracy
