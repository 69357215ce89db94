#include "analyses/cutoffs/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/plan.hpp"
#include "analyses/cutoffs/scale.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"

namespace metabenefit {

using text::option;

std::optional<double> CutoffOptions::audit_cutoff() const {
  if (!audit && at.size() == 1) return at[0];
  return audit;
}

void CutoffOptions::validate() const {
  benefit.validate();
  if (at.size() > limits::kNamedCutoffs)
    throw InputError(
        fmt::format("{}: at most {} cut-offs can be named", option("at"), limits::kNamedCutoffs));
  if (benefit.form != Form::accuracy || !benefit.prior.entries.empty() || benefit.fit_priors) {
    throw InputError(
        fmt::format("{} and prior files are for one cut-off or threshold at a time, and do not go "
                    "with the model of all of them",
                    option("form", "predictive")));
  }
  const bool has_positives = benefit.local.has_positives();
  if (has_positives && !audit_cutoff()) {
    throw InputError(
        fmt::format("your setting's positives belong to one cut-off or threshold; give it with {}",
                    option("audit-cutoff")));
  }
  if (audit && !has_positives) {
    throw InputError(
        fmt::format("{} says where your setting's positives were counted; give them with {} or {}",
                    option("audit-cutoff"), option("positive-rate"), option("table")));
  }
  if (question == CutoffQuestion::named && at.empty())
    throw InputError(option("at") + ": name a cut-off");
}

}  // namespace metabenefit

namespace metabenefit::analyses::cutoffs {
namespace {

// Far from the data the curves are all prior, and in the end they overflow.
void require_on_scale(const Scale& scale, std::string_view key, double cutoff) {
  constexpr double kFarthest = 12;
  if (std::abs(scale.w(cutoff)) <= kFarthest || scale.covers(cutoff)) return;
  throw InputError(
      fmt::format("{}: {} is too far from the cut-offs of the studies, {} to {}, for even an "
                  "extrapolation; check its unit",
                  option(key), cutoff, scale.range().lower, scale.range().upper));
}

}  // namespace

std::string cutoff_obstacle(const CutoffTable& table, const CutoffOptions& options) {
  // Accuracy can do without a prevalence.
  return benefit::benefit_obstacle(plain_table(table), options.question == CutoffQuestion::accuracy
                                                           ? BenefitOptions{.prevalences = {0.5}}
                                                           : options.benefit);
}

void check_options_fit(const CutoffTable& table, bool of_risks, const CutoffOptions& options) {
  const Scale scale(table, of_risks);
  const std::vector<double>& reported = scale.reported();
  for (const double cutoff : options.at) require_on_scale(scale, "at", cutoff);
  if (options.audit) require_on_scale(scale, "audit-cutoff", *options.audit);
  if (of_risks && options.audit &&
      !std::binary_search(reported.begin(), reported.end(), *options.audit))
    throw InputError(fmt::format("{} is not one of the thresholds; add it to {}",
                                 option("audit-cutoff"), option("thresholds")));
  if (options.customary && !scale.covers(*options.customary)) {
    throw InputError(fmt::format("{}: {} is outside the cut-offs of the studies, {} to {}",
                                 option("customary"), *options.customary, scale.range().lower,
                                 scale.range().upper));
  }
  benefit::require_focus_among(of_risks
                                   ? std::set(reported.begin(), reported.end())
                                   : benefit::thresholds_of(plain_table(table), options.benefit),
                               options.benefit);
}

std::vector<CutoffTable> plan_fits(std::vector<CutoffTable> tables, bool of_risks,
                                   const CutoffOptions& options, std::vector<std::string>& notes) {
  options.validate();
  Evidence plain;
  for (CutoffTable& table : tables) {
    table.validate();
    for (CutoffStudy& study : table.studies) {
      if (study.design_doubt.empty()) continue;
      if (options.question != CutoffQuestion::accuracy) throw InputError(study.design_doubt);
      study.informs_prevalence = false;
    }
    plain.tables.push_back(plain_table(table));
  }
  const auto place_of = [&](const StudyTable& table) {
    return static_cast<std::size_t>(&table - plain.tables.data());
  };
  const auto obstacle = [&](const StudyTable& table) {
    return cutoff_obstacle(tables[place_of(table)], options);
  };
  std::vector<CutoffTable> usable;
  for (const StudyTable* table : data::usable_tables(plain, obstacle, notes)) {
    usable.push_back(std::move(tables[place_of(*table)]));
    check_options_fit(usable.back(), of_risks, options);
  }
  return usable;
}

}  // namespace metabenefit::analyses::cutoffs
