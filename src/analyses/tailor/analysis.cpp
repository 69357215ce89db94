#include "analyses/tailor/analysis.hpp"

#include <fmt/format.h>

#include <array>

#include "analyses/accuracy/analysis.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/common/options.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/cutoffs/analysis.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "analyses/tailor/finding.hpp"
#include "analyses/tailor/selection.hpp"
#include "data/cautions.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "options/reading.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::tailor {

using common::Run;

namespace {

constexpr std::array<std::string_view, 2> kIntervalMethods{"wilson", "clopper-pearson"};
constexpr options::Choice<IntervalMethod> kInterval{
    {.name = "interval",
     .placeholder = "METHOD",
     .help = "For rates given as counts: wilson (the default) or clopper-pearson",
     .label = "Interval for counts",
     .choices = kIntervalMethods}};
constexpr options::Option<data::cells::required_share> kLevel{
    {.name = "level",
     .placeholder = "LEVEL",
     .help = "Of those intervals (default 99%)",
     .label = "Its level",
     .kind = OptionKind::number}};
constexpr options::Flag kBonferroni{{.name = "bonferroni",
                                     .help = "Make the two intervals hold together at that level",
                                     .label = "Bonferroni"}};
constexpr options::Option<data::cells::required_share> kExclusion{
    {.name = "exclusion",
     .placeholder = "P",
     .help = "Exclude a study whose compatibility is below this (default 0.025)",
     .label = "Exclude below",
     .kind = OptionKind::number}};

constexpr std::string_view kTailor = "tailor";

BenefitOptions local_options(const Request& request) {
  return benefit::audited_options(request, request.command == kTailor
                                               ? benefit::ExactPrevalence::local
                                               : benefit::ExactPrevalence::known);
}

void prepare_tailoring(Request& request) {
  benefit::take_prior(request);
  const TailorOptions options = tailor_options(request);
  const bool is_asked = request.command == kTailor || options.positive_rate ||
                        request.has(kInterval.name) || request.has(kLevel.name) ||
                        request.has(kBonferroni.name) || request.has(kExclusion.name);
  if (!is_asked) return;
  AccuracyOptions{options.quadrature}.validate();
  options.validate();
  if (has_counts(options)) return;
  for (const std::string_view name : {kInterval.name, kLevel.name}) {
    if (request.has(name))
      throw InputError(text::option(name) + " applies only to a rate given as counts");
  }
}

// Net benefit takes the same rates, so they are checked there too.
void screen_setting(Run& run) {
  const TailorOptions options = tailor_options(run.request());
  if (!options.positive_rate) return;
  if (run.request().reading.by.empty() && benefit::audited_test(run.request()).empty())
    benefit::require_one_test(run.evidence(), {options.positive_rate});
  const Region region = region_of(options);
  data::note_contradiction(region.positive_rate, region.prevalence, run.results().omissions);
}

// A report has it from its net benefit.
void add_local_estimate(Run& run) {
  constexpr double kEnoughForRates = 20'000;
  const Evidence& binary = run.binary_tests();
  BenefitOptions options = benefit::bare(local_options(run.request()));
  if (const std::string obstacle = benefit::benefit_obstacle(binary, options); !obstacle.empty())
    return run.remark("There is no local estimate: " + obstacle + ".");
  options.ess = options.ess.value_or(kEnoughForRates);
  if (options.thresholds.empty())
    options.thresholds = {binary.tables[0].risk_threshold.value_or(0.1)};
  LocalEstimate local{metabenefit::benefit(binary, options, run.control())};
  for (const output::SampledFit& fit : benefit::sampled_fits_of(local)) {
    if (!fit.failure.empty()) run.remark(fit.failure);
  }
  run.add<LocalFinding>(std::move(local));
}

// Only a study that reports the user's cut-off can be held against the user's positive rate.
Evidence comparable_studies(Run& run) {
  Evidence chosen = run.binary_tests();
  if (const std::string name = benefit::audited_test(run.request()); !name.empty()) {
    const std::string audited = data::find_test(chosen, name, common::kPositiveRate.name);
    std::erase_if(chosen.tables, [&](const StudyTable& table) { return table.test != audited; });
  }
  for (const CutoffTable& table : run.evidence().cutoff_tables) {
    const double cutoff = *cutoffs::cutoff_options(run.request()).audit_cutoff();
    StudyTable at = cutoffs::reporting_studies(table, cutoff);
    std::vector<std::string> others;
    for (const CutoffStudy& study : table.studies) {
      if (cutoffs::row_at(study, cutoff) == nullptr) others.push_back(text::in_quotes(study.label));
    }
    if (at.studies.empty()) {
      run.remark(fmt::format("Tailoring is left out: no study{} reports cut-off {}.",
                             common::of_test(table.test), cutoff));
      continue;
    }
    if (!others.empty()) {
      run.remark(fmt::format(
          "Tailoring selects among the {} that report cut-off {}. Only the local estimate also "
          "uses {}.",
          text::counted(at.studies.size(), "study", "studies"), cutoff, text::listed(others)));
    }
    chosen.tables.push_back(std::move(at));
  }
  return chosen;
}

void analyse_tailoring(Run& run) {
  const bool alone = run.request().command == kTailor;
  if (!alone && !(run.is_report() && run.request().has(common::kPositiveRate.name))) return;
  const Evidence studies = comparable_studies(run);
  if (studies.tables.empty()) return;
  run.add<TailorFinding>(
      metabenefit::tailor(studies, tailor_options(run.request()), run.control(0)), !alone);
  if (alone && !run.has_only_cutoffs()) add_local_estimate(run);
}

}  // namespace

TailorOptions tailor_options(const Request& request) {
  const LocalSetting local = local_options(request).local;
  TailorOptions options{.positive_rate = local.positive_rate,
                        .prevalence = local.prevalence,
                        .method = kInterval.in(request),
                        .bonferroni = kBonferroni.is_on(request),
                        .quadrature = accuracy::quadrature_points(request)};
  options.level = kLevel.in(request, options.level);
  options.exclusion = kExclusion.in(request, options.exclusion);
  return options;
}

void TailorFinding::record(output::table::Json& json) const {
  const TailorOptions& options = result().options;
  json["settings"].update({{"positive_rate", common::rate_json(options.positive_rate)},
                           {"prevalence", common::rate_json(options.prevalence)},
                           {"interval", kInterval.word_for(options.method)},
                           {"level", options.level},
                           {"bonferroni", options.bonferroni},
                           {"exclusion", options.exclusion},
                           {"quadrature", options.quadrature}});
  record_selection(json);
}

common::AnalysisSpec tailor_analysis() {
  const std::vector<OptionSpec> own{kInterval, kLevel, kBonferroni, kExclusion};
  return {
      .commands = {{.name = kTailor,
                    .question = "Which studies could apply to my setting, and what do they say?",
                    .examples = {"examples/centor.csv --positive-rate 7/83 --prevalence 5/45",
                                 "examples/phq9.csv --positive-rate 28/124 --prevalence 1%:10%",
                                 "examples/mammography.csv --positive-rate 67415/1722677"}}},
      .roles = {{kTailor, common::joined({{common::kPositiveRate, common::kPrevalence},
                                          own,
                                          {options::kThresholds, accuracy::kQuadrature},
                                          benefit::bayesian_options()})},
                {"benefit"},
                {"report", own}},
      .prepare = prepare_tailoring,
      .screen = screen_setting,
      .cost = [](const Run& run) { return run.request().command == kTailor ? 1.0 : 0; },
      .analyse = analyse_tailoring};
}

}  // namespace metabenefit::analyses::tailor
