#include "interactive/session.hpp"

#include <algorithm>

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/tailor/analysis.hpp"
#include "analyses/tailor/finding.hpp"
#include "data/usable.hpp"
#include "interactive/r_code.hpp"

namespace metabenefit::interactive {
namespace {

// New settings to simulate: enough for P(useful) within about 0.01, which the form's caveat says,
// and few enough to follow the controls.
constexpr std::size_t kSettingsInFit = 24'000;
constexpr std::size_t kSettingsInUpdate = 8'000;

}  // namespace

AnswerView Session::answer(const Question& question) {
  const Plan plan(question);
  const Request whole("report", plan.all());
  evidence_.refresh(plan.fit, [&] { return read({"benefit", plan.fit}); });
  const std::vector<Argument> of_fit = arguments_of_fit(plan);
  if (fitted_.refresh(of_fit, [&] { return fit(of_fit); })) located_.made_with.reset();
  located_.refresh(plan.local, [&] { return locate(whole); });

  BenefitResult in_focus = located_.value.benefit;
  in_focus.options.focus = analyses::benefit::benefit_options(whole).focus;
  Results shown = fitted_.value;
  shown.findings = {std::make_shared<analyses::benefit::BenefitFinding>(std::move(in_focus))};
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

// Where no study tells the prevalence, the fit itself needs the user's.
std::vector<Argument> Session::arguments_of_fit(const Plan& plan) const {
  std::vector<Argument> arguments = plan.fit;
  const std::vector<StudyTable>& tables = evidence_.value.tables;
  if (!std::all_of(tables.begin(), tables.end(), analyses::benefit::gives_prevalence)) {
    std::copy_if(plan.local.begin(), plan.local.end(), std::back_inserter(arguments),
                 [](const Argument& x) { return x.name == "prevalence"; });
  }
  return arguments;
}

Results Session::fit(const std::vector<Argument>& arguments) const {
  Request request("benefit", arguments);
  request.wanted = {.studies = false, .draws = true, .new_settings = kSettingsInFit};
  return run(request, evidence_.value, control_);
}

Session::Located Session::locate(const Request& whole) const {
  const LocalSetting local = analyses::benefit::benefit_options(whole).local;
  analyses::benefit::require_one_test(evidence_.value, local);
  Located located{*fitted_.value.find<BenefitResult>()};
  localise(located.benefit, local, kSettingsInUpdate);
  // Draws would bring figures of priors and traces, which take long and are not shown here.
  for (BenefitFit& fit : located.benefit.fits) {
    for (Parameter& parameter : fit.parameters) parameter.draws.clear();
  }
  if (local.positive_rate) {
    located.tailored = tailor(data::at_thresholds(evidence_.value, whole.reading.thresholds),
                              analyses::tailor::tailor_options(whole));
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
