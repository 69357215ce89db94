#pragma once

#include "metabenefit/tailor.hpp"

namespace metabenefit {

Region region_of(const TailorOptions& options);

StudyTable compatible_studies(const StudyTable& table, const Region& region,
                              double exclusion = TailorOptions().exclusion);

}  // namespace metabenefit
