#include <fmt/format.h>

#include "data/prior_entries.hpp"
#include "data/text.hpp"
#include "metabenefit/benefit.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {
namespace {

void check_shares(std::string_view option, const std::vector<double>& values, std::size_t most) {
  if (values.size() > most) {
    throw InputError(
        fmt::format("{}: {} values are more than the limit of {}", option, values.size(), most));
  }
  for (const double value : values) {
    if (value > 0 && value < 1) continue;
    const bool percentage = value > 1 && value < 100;
    throw InputError(
        fmt::format("{}: {} is not strictly between 0 and 1{}", option, value,
                    percentage ? fmt::format("; for a percentage write {}%", value) : ""));
  }
}

}  // namespace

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
