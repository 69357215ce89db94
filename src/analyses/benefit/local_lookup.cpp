#include "metabenefit/results.hpp"

namespace metabenefit {

const Outlook* Results::local_for(const StudyTable& table) const {
  const std::optional<BenefitResult>& result = benefit ? benefit : local;
  if (!result) return nullptr;
  for (const BenefitFit& fit : result->fits) {
    const bool same = fit.table.test == table.test && fit.table.studies == table.studies;
    if (same && !fit.outlooks.empty() && fit.outlooks.back().local) return &fit.outlooks.back();
  }
  return nullptr;
}

}  // namespace metabenefit
