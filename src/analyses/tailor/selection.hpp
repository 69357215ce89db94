#pragma once

#include "metabenefit/tailor.hpp"

namespace metabenefit::analyses::tailor {

/// Whether either rate is given as counts, and so needs an interval.
bool has_counts(const TailorOptions& options);

Region region_of(const TailorOptions& options);

StudyTable compatible_studies(const StudyTable& table, const Region& region,
                              double exclusion = TailorOptions().exclusion);

}  // namespace metabenefit::analyses::tailor
