#pragma once

#include <array>
#include <vector>

#include "analyses/validate/measures.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::validate {

/// The four measures over all centres, however small, without the centres' own estimates. `all`
/// holds the same patients together, and has both outcomes. A measure with no finite estimate is
/// left missing.
std::array<PooledMeasure, 4> pool_measures(const std::vector<Risks>& centres, const Risks& all,
                                           const ValidateOptions& options, numeric::Runner& runner);

}  // namespace metabenefit::analyses::validate
