#include "interactive/session.hpp"

#include <algorithm>

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/cutoffs/analysis.hpp"
#include "analyses/cutoffs/finding.hpp"
#include "analyses/tailor/analysis.hpp"
#include "analyses/tailor/finding.hpp"
#include "interactive/r_code.hpp"

namespace metabenefit::interactive {
namespace {

// New settings to simulate: enough for P(useful) within about 0.01, which the form's caveat says,
// and few enough to follow the controls.
constexpr std::size_t kSettingsInFit = 24'000;
constexpr std::size_t kSettingsInUpdate = 8'000;
// The model of all cut-offs answers from `reconsider`, and never from what its fit predicted.
constexpr std::size_t kFewestSettings = 1'000;

// Draws would bring figures of priors and traces, which take long and are not shown here.
void drop_draws(auto& fits) {
  for (auto& fit : fits) {
    for (Parameter& parameter : fit.parameters) parameter.draws.clear();
  }
}

CutoffResult reconsidered(CutoffResult result, const Request& whole) {
  CutoffOptions options = analyses::cutoffs::cutoff_options(whole);
  options.benefit = analyses::benefit::bare(options.benefit);
  options.benefit.settings = kSettingsInUpdate;
  options.answer_alone = true;
  // The program lets a single cut-off stand for that of the positives. Here they would then move,
  // unseen, with each cut-off that is asked about.
  CutoffOptions{.benefit = options.benefit, .audit = options.audit}.validate();
  reconsider(result, options);
  drop_draws(result.fits);
  return result;
}

}  // namespace

AnswerView Session::answer(const Question& question) {
  const Plan plan(question);
  const Request whole("report", plan.all());
  refresh_fit(plan, whole);

  Results shown = fitted_.value;
  shown.findings.clear();
  if (const auto* with_cutoffs = fitted_.value.find<CutoffResult>()) {
    shown.findings.push_back(
        std::make_shared<analyses::cutoffs::CutoffFinding>(reconsidered(*with_cutoffs, whole)));
  }
  // The report's own refusals and remarks about cut-offs.
  analyses::common::Run screening(whole, shown);
  analyses::cutoffs::cutoffs_analysis().screen(screening);

  located_.refresh(plan.local, [&] { return locate(whole); });
  const std::vector<std::string>& remarks = located_.value.remarks;
  shown.omissions.insert(shown.omissions.end(), remarks.begin(), remarks.end());
  if (std::optional<BenefitResult> in_focus = located_.value.benefit) {
    in_focus->options.focus = analyses::benefit::benefit_options(whole).focus;
    shown.findings.push_back(
        std::make_shared<analyses::benefit::BenefitFinding>(std::move(*in_focus)));
  }
  if (located_.value.tailored)
    shown.findings.push_back(
        std::make_shared<analyses::tailor::TailorFinding>(*located_.value.tailored, false));
  AnswerView view = answer_view(shown);
  view.command = command_line({.command = whole.command,
                               .product = whole.product,
                               .arguments = whole.arguments,
                               .sources = sources()});
  view.r_code = r_report_call(sources(), whole.arguments);
  return view;
}

ReportView Session::report(const Question& question) const {
  const Request request("report", Plan(question).all());
  Results results = run(request, read(request), control_);
  results.sources = sources();
  return report_view(results);
}

Evidence Session::read(const Request& request) const {
  EvidenceReader reader(request.reading);
  feed(held_, request.file, reader);
  return reader.finish();
}

void Session::refresh_fit(const Plan& plan, const Request& whole) {
  const std::size_t modelled = evidence_.value.cutoff_tables.size();
  evidence_.refresh(plan.reading(), [&] { return read({"benefit", plan.reading()}); });
  if (evidence_.value.cutoff_tables.size() != modelled) fitted_.made_with.reset();
  analyses::benefit::require_one_test(evidence_.value,
                                      analyses::benefit::benefit_options(whole).local);
  const std::vector<Argument> of_fit = arguments_of_fit(plan);
  if (fitted_.refresh(of_fit, [&] { return fit(of_fit); })) located_.made_with.reset();
}

// Where no study tells the prevalence, the fit itself needs the user's.
std::vector<Argument> Session::arguments_of_fit(const Plan& plan) const {
  std::vector<Argument> arguments = plan.fit;
  if (needs_prevalence(evidence_.value)) {
    std::copy_if(plan.local.begin(), plan.local.end(), std::back_inserter(arguments),
                 [](const Argument& x) { return x.name == "prevalence"; });
  }
  return arguments;
}

Results Session::fit(const std::vector<Argument>& arguments) const {
  Request request("benefit", arguments);
  const bool has_own_fits =
      !evidence_.value.tables.empty() && !analyses::cutoffs::asks_for_joint_curve(request);
  request.wanted = {.studies = false,
                    .draws = true,
                    .new_settings = has_own_fits ? kSettingsInFit : kFewestSettings};
  return run(request, evidence_.value, control_);
}

Session::Located Session::locate(const Request& whole) const {
  const LocalSetting local = analyses::benefit::benefit_options(whole).local;
  Located located;
  if (const auto* fitted = fitted_.value.find<BenefitResult>()) {
    BenefitResult& benefit = located.benefit.emplace(*fitted);
    localise(benefit, local, kSettingsInUpdate);
    drop_draws(benefit.fits);
  }
  if (!local.positive_rate) return located;
  // As the report does it, which knows the studies that share the user's threshold or cut-off.
  Results results{.evidence = evidence_.value};
  analyses::common::Run tailoring(whole, results);
  analyses::tailor::tailor_analysis().analyse(tailoring);
  // If none do, the report may yet find some: it counts a marker at the user's cut-off too.
  if (const auto* tailored = results.find<TailorResult>()) {
    located.tailored = *tailored;
    located.remarks = std::move(results.omissions);
  }
  return located;
}

std::vector<Source> Session::sources() const {
  std::vector<Source> all;
  all.reserve(held_.size());
  for (const HeldFile& file : held_) all.push_back(file.source);
  return all;
}

}  // namespace metabenefit::interactive
