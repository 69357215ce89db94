#include <fmt/format.h>

#include "data/cells/grammar.hpp"
#include "data/priors/prior_entries.hpp"
#include "metabenefit/benefit.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit {

double BenefitOptions::harm_of(std::string_view test) const {
  double harm = 0;
  for (const auto& [name, value] : harms) {
    if (name.empty() || is_test_or_its_group(test, name)) harm = value;
  }
  return harm;
}

void BenefitOptions::validate() const {
  check_shares("thresholds", thresholds, limits::kThresholds);
  check_shares("prevalence", prevalences, limits::kPrevalences);
  if (ess && !(*ess >= 100 && *ess <= limits::kEss)) {
    throw InputError(fmt::format("{}: {} is not from 100 to {}", option("ess"), *ess,
                                 with_commas(static_cast<std::int64_t>(limits::kEss))));
  }
  for (const auto& [test, harm] : harms) {
    if (!(harm >= 0 && harm < 1))
      throw InputError(fmt::format("{}: {} is not from 0 to below 1", option("harm"), harm));
  }
  if (local.table && (local.positive_rate || local.prevalence)) {
    throw InputError(option("table") +
                     " already gives the positive rate and prevalence, so leave those out");
  }
  if (local.table) StudyTable{.studies = {{option("table"), *local.table}}}.validate();
  if (settings && *settings < 1000) throw InputError("settings: at least 1,000 must be simulated");
  if (form == Form::predictive &&
      (!prevalences.empty() || by_prevalence || fit_priors || !prior.entries.empty())) {
    throw InputError(fmt::format(
        "{} has no parameter for prevalence, so it takes no list of prevalences, {} or prior file",
        option("form", "predictive"), option("by-prevalence")));
  }
  if (prior.wishart && !prior.entries.empty()) {
    throw InputError(option("prior") + ": the Wishart prior has no separate parameters to replace");
  }
  for (const PriorEntry& entry : prior.entries) {
    if (const std::optional<EntryFault> fault = find_fault(entry)) {
      throw InputError(fmt::format("{}: {}: {}", option("prior"), entry.parameter, fault->cause));
    }
  }
}

}  // namespace metabenefit
