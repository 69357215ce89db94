#include "interactive/session.hpp"

#include "analyses/benefit/lone.hpp"
#include "interactive/curve.hpp"
#include "interactive/r_code.hpp"

namespace metabenefit::interactive {
namespace {

void add_code(const Request& whole, std::vector<Source> sources, AnswerView& view) {
  Results asked{.command = whole.command,
                .product = whole.product,
                .arguments = whole.arguments,
                .sources = std::move(sources)};
  for (const Argument& argument : whole.arguments) {
    if (option_named(argument.name)->kind == OptionKind::flag) asked.flags[argument.name] = true;
  }
  view.command = command_line(asked);
  std::erase_if(asked.sources, [](const Source& x) { return x.is_prior; });
  view.r_code = r_report_call(asked.sources, whole.arguments);
}

}  // namespace

const Inspection& Session::inspection(const Question& question) {
  if (held_.edits != question.edits) {
    held_.edits = question.edits;
    inspection_ = {};
    report_ = {};
    along_curve_ = at_own_threshold_ = {held_, control_};
  }
  const Argument picked{std::string(kPicked), std::string(question.value_of(kPicked))};
  inspection_.refresh(followed_by(reading_arguments(question), {picked}),
                      [&] { return inspect(held_, question); });
  return inspection_.value;
}

AnswerView Session::answer(const Question& question) {
  const Inspection& seen = inspection(question);
  Plan plan(question, seen);
  AnswerView view;
  if (seen.features.scale.scope == Scope::validation) {
    Request request("validate", taken_by("validate", plan.all()));
    request.prepare_figures();
    view = validation_view(run_all(request));
  } else {
    view = answer_view(net_benefit(plan));
  }
  const Request whole = held_.request("report", plan.all());
  add_code(whole, held_.sources(whole), view);
  return view;
}

// A risk model's curve is kept while the user's threshold moves between its points.
Results Session::net_benefit(Plan& plan) {
  if (!plan.has_own_threshold || plan.needs_whole_run) return along_curve_.net_benefit(plan);
  Plan own = plan.at({plan.focus.value_or(0)});
  Results results = at_own_threshold_.net_benefit(own);
  plan.sampling = own.sampling;
  if (plan.curve.empty()) return results;
  Plan others = plan.at(plan.curve);
  add_curve(along_curve_.net_benefit(others), results);
  return results;
}

Results Session::run_all(const Request& request) const {
  Results results = run(request, held_.read(request), control_);
  results.sources = held_.sources(request);
  return results;
}

const Results& Session::report(const Question& question) {
  Plan plan(question, inspection(question));
  report_.refresh(plan.all(), [&] {
    Evidence evidence = held_.read(held_.request("report", plan.all()));
    if (analyses::benefit::has_only_lone_tests(evidence)) plan.sampling.clear();
    Request request = held_.request("report", plan.all());
    Results results = run(request, std::move(evidence), control_);
    results.sources = held_.sources(request);
    return results;
  });
  return report_.value;
}

// They need no answer, so nothing that is said of the user's setting can stand in their way.
Results Session::counts(const Question& question, bool as_risk_groups) {
  const Inspection& seen = inspection(question);
  if (seen.fault) throw InputError(*seen.fault);
  std::vector<Argument> arguments = taken_by("counts", seen.reading);
  if (as_risk_groups) arguments.push_back({"validation", "true"});
  for (const Control& control : page_controls({seen.features, question})) {
    if (control.key == "without" ||
        control.key == (as_risk_groups ? "smallest-cell" : "thresholds"))
      arguments = followed_by(arguments, control.arguments(question));
  }
  return run_all({"counts", arguments});
}

ReportView Session::view(const Question& question, std::string_view name) {
  const Results& results = report(question);
  return report_view(results, view_offers({inspection_.value.features, question}), name);
}

Download Session::download(const Question& question, std::string_view name) {
  if (name == kCountsFile || name == kRiskGroupsFile)
    return download_of(counts(question, name == kRiskGroupsFile), name);
  if (name != kPriorsFile) return download_of(report(question), name);
  const Plan plan(question, inspection(question));
  Request request = held_.request("benefit", plan.of_fit());
  request.wanted.prior_file = true;
  return download_of(run_all(request), name);
}

}  // namespace metabenefit::interactive
