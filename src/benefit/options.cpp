#include <fmt/format.h>

#include "data/grammar.hpp"
#include "data/prior_entries.hpp"
#include "data/text.hpp"
#include "metabenefit/benefit.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {

void BenefitOptions::validate() const {
  check_shares("--thresholds", thresholds, limits::kThresholds);
  check_shares("--prevalence", prevalences, limits::kPrevalences);
  if (ess && !(*ess >= 100 && *ess <= limits::kEss)) {
    throw InputError(fmt::format("--ess: {} is not from 100 to {}", *ess,
                                 with_commas(static_cast<std::int64_t>(limits::kEss))));
  }
  if (prior.wishart && !prior.entries.empty()) {
    throw InputError("--prior: the Wishart prior has no separate parameters to replace");
  }
  for (const PriorEntry& entry : prior.entries) {
    if (const std::optional<EntryFault> fault = find_fault(entry)) {
      throw InputError(fmt::format("--prior: {}: {}", entry.parameter, fault->cause));
    }
  }
}

}  // namespace metabenefit
