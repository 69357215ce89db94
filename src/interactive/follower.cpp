#include "interactive/follower.hpp"

#include <algorithm>

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/lone.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/compare/analysis.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/cutoffs/analysis.hpp"
#include "analyses/cutoffs/finding.hpp"
#include "analyses/single/analysis.hpp"
#include "analyses/tailor/analysis.hpp"
#include "analyses/tailor/finding.hpp"
#include "analyses/weighting/analysis.hpp"
#include "data/cautions.hpp"
#include "data/pairs.hpp"
#include "data/patients/patient_columns.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/single_centre.hpp"
#include "text/text.hpp"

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

// The program lets a single cut-off stand for that of the positives. Here they would then move,
// unseen, with each cut-off that is asked about.
void require_audit_cutoff(const CutoffOptions& options) {
  CutoffOptions{.benefit = options.benefit, .audit = options.audit}.validate();
}

CutoffResult reconsidered(CutoffResult result, const Request& whole) {
  CutoffOptions options = analyses::cutoffs::cutoff_options(whole);
  options.benefit = analyses::benefit::bare(options.benefit);
  options.benefit.settings = kSettingsInUpdate;
  options.answer_alone = true;
  require_audit_cutoff(options);
  reconsider(result, options);
  drop_draws(result.fits);
  return result;
}

std::vector<Argument> but_focus(std::vector<Argument> arguments) {
  std::erase_if(arguments, [](const Argument& x) { return x.name == "focus"; });
  return arguments;
}

// Nothing if some finding has to be made again.
template <class Change>
std::optional<Results> with_each(Results results, const Change& changed) {
  for (auto& finding : results.findings) {
    finding = changed(*finding);
    if (!finding) return {};
  }
  return results;
}

std::optional<Results> with_focus(Results results, double threshold) {
  return with_each(std::move(results), [&](const auto& x) { return x.with_focus(threshold); });
}

// Many separate answers would bury a ranking that covers them, and none knows another's positives.
bool wants_each_test(const Results& shown, const Request& whole) {
  const auto* comparison = shown.find<Comparison>();
  if (comparison == nullptr || !shown.evidence.cutoff_tables.empty()) return true;
  return analyses::benefit::audited_test(whole).empty() &&
         (data::tests_of(shown.evidence).size() == 2 || !comparison->converged());
}

// Where a report would leave the curves out with a remark, the page has no other answer to show.
void add_lone_tests(analyses::common::Run& run, bool are_all_lone) {
  const analyses::common::AnalysisSpec single = analyses::single::single_centre_analysis();
  single.screen(run);
  single.analyse(run);
  const Results& found = run.results();
  if (are_all_lone && !run.has_joint_model && found.find<SingleCentreResult>() == nullptr &&
      !found.omissions.empty())
    throw InputError(found.omissions.back());
}

}  // namespace

Results Follower::net_benefit(Plan& plan) {
  refresh_evidence(plan);
  // Switching studies off may leave one.
  if (analyses::benefit::has_only_lone_tests(evidence_.value)) plan.sampling.clear();
  const Request whole = held_->request("report", plan.all());
  return plan.needs_whole_run ? from_whole_run(plan, whole) : from_parts(plan, whole);
}

Results Follower::from_whole_run(const Plan& plan, const Request& whole) {
  const bool has_cutoffs = !evidence_.value.cutoff_tables.empty();
  if (has_cutoffs) require_audit_cutoff(analyses::cutoffs::cutoff_options(whole));
  Plan quick = plan;
  std::erase_if(quick.rest,
                [](const Argument& x) { return !text::is_one_of(x.name, "at customary"); });
  // As a report compares them unasked.
  Results screened{.evidence = evidence_.value};
  analyses::common::Run screening(whole, screened);
  screening.has_joint_curve = analyses::cutoffs::asks_for_joint_curve(whole);
  analyses::compare::compare_analysis().screen(screening);
  if (screening.has_joint_model && !whole.has("compare"))
    quick.rivals.push_back({"compare", "all"});
  const std::vector<Argument> arguments = taken_by("benefit", quick.all());
  whole_run_.refresh(arguments, [&] {
    if (plan.focus && whole_run_.made_with &&
        but_focus(*whole_run_.made_with) == but_focus(arguments)) {
      if (std::optional<Results> moved = with_focus(whole_run_.value, *plan.focus))
        return std::move(*moved);
    }
    if (!has_cutoffs && !screening.has_joint_model) {
      if (std::optional<Results> located = from_unlocated_run(quick, whole))
        return std::move(*located);
    }
    Request request = held_->request("benefit", arguments);
    request.wanted = {.studies = false, .new_settings = kSettingsInFit};
    return run(request, held_->read(request), *control_);
  });
  return whole_run_.value;
}

// Covariates and subgroups, whose fits need nothing of the user's setting.
std::optional<Results> Follower::from_unlocated_run(Plan plan, const Request& whole) {
  const BenefitOptions options = analyses::benefit::benefit_options(whole);
  const Evidence& evidence = evidence_.value;
  if (!plan.focus || options.local.empty() || !options.prevalences.empty() ||
      options.reference.is_imperfect() || needs_prevalence(evidence) ||
      !analyses::benefit::lone_tests(evidence).empty())
    return {};
  if (whole.reading.by.empty()) analyses::benefit::require_one_test(evidence, options.local);
  plan.local.clear();
  const std::vector<Argument> arguments = but_focus(taken_by("benefit", plan.all()));
  unlocated_.refresh(arguments, [&] {
    Request request = held_->request("benefit", arguments);
    request.wanted = {.studies = false,
                      .draws = true,
                      .draws_at_covariates = true,
                      .new_settings = kSettingsInFit};
    return run(request, held_->read(request), *control_);
  });
  std::optional<Results> located = with_each(unlocated_.value, [&](const auto& x) {
    return x.with_setting(options.local, kSettingsInUpdate);
  });
  return located ? with_focus(std::move(*located), *plan.focus) : std::nullopt;
}

Results Follower::from_parts(const Plan& plan, const Request& whole) {
  // As the report decides it, with its refusals and remarks.
  Results shown{.command = "benefit", .evidence = evidence_.value};
  analyses::common::Run screening(whole, shown);
  screening.has_joint_curve = analyses::cutoffs::asks_for_joint_curve(whole);
  analyses::weighting::weighting_analysis().analyse(screening);
  analyses::compare::compare_analysis().screen(screening);
  if (screening.has_joint_model) {
    Rivals rivals(screening.rivals);
    rivals.direct = whole.has("direct");
    add_comparison(plan, whole, rivals, shown);
  }
  const bool are_all_lone = analyses::benefit::has_only_lone_tests(shown.evidence);
  const bool answers_each = wants_each_test(shown, whole);
  if (answers_each && !are_all_lone) {
    add_each_test(plan, whole, shown);
  } else {
    data::note_reversed_coding(shown.evidence, shown.omissions);
  }
  if (answers_each) add_lone_tests(screening, are_all_lone);
  return shown;
}

void Follower::add_comparison(const Plan& plan, const Request& whole, const Rivals& rivals,
                              Results& shown) {
  const auto options_of = [](const Request& request) {
    BenefitOptions options = analyses::benefit::bare(analyses::benefit::audited_options(request));
    options.settings = kSettingsInUpdate;
    options.focus.reset();
    return options;
  };
  Rivals audited = rivals;
  audited.audited = analyses::benefit::audited_test(whole);
  // Any local counts turn paired models into a network, whose draws then serve all other counts.
  const bool is_unpaired =
      !options_of(whole).local.empty() && data::is_paired(shown.evidence, rivals.tests);
  const std::vector<Argument> of_fit = arguments_of_fit(plan);
  const auto fit_all = [&] {
    BenefitOptions options = options_of(is_unpaired ? whole : held_->request("benefit", of_fit));
    options.keep_draws = true;
    return metabenefit::compare(shown.evidence, is_unpaired ? audited : rivals, options, *control_);
  };
  std::vector<Argument> of_model = followed_by(of_fit, plan.rivals);
  if (is_unpaired) of_model.push_back({"unpaired", "true"});
  if (compared_.refresh(of_model, fit_all)) reconsidered_.made_with.reset();
  const std::vector<Argument> own = followed_by(plan.harms, plan.local);
  reconsidered_.refresh(own, [&] {
    // Only a paired model is fitted again, and has progress to show.
    const RunControl control = compared_.value.paired ? *control_ : RunControl();
    Comparison found = own.empty() ? compared_.value
                                   : reconsider(compared_.value, shown.evidence, audited,
                                                options_of(whole), control);
    drop_draws(found.fits);
    return found;
  });
  Comparison in_focus = reconsidered_.value;
  in_focus.options.focus = in_focus.each.options.focus =
      analyses::benefit::benefit_options(whole).focus;
  shown.findings.push_back(
      std::make_shared<analyses::compare::ComparisonFinding>(std::move(in_focus), false, true));
}

void Follower::add_each_test(const Plan& plan, const Request& whole, Results& shown) {
  analyses::benefit::require_one_test(shown.evidence,
                                      analyses::benefit::benefit_options(whole).local);
  const std::vector<Argument> of_fit = followed_by(arguments_of_fit(plan), plan.harms);
  // The choice of rivals may have taken studies out of the evidence.
  if (fitted_.refresh(followed_by(of_fit, plan.rivals),
                      [&] { return fit(of_fit, shown.evidence); }))
    located_.made_with.reset();
  shown.evidence = fitted_.value.evidence;
  shown.omissions.insert(shown.omissions.end(), fitted_.value.omissions.begin(),
                         fitted_.value.omissions.end());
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
  if (located_.value.beside) {
    shown.findings.push_back(
        std::make_shared<analyses::reference::ReferenceFinding>(*located_.value.beside));
  }
  if (located_.value.tailored)
    shown.findings.push_back(
        std::make_shared<analyses::tailor::TailorFinding>(*located_.value.tailored, false));
}

void Follower::refresh_evidence(const Plan& plan) {
  const std::size_t modelled = evidence_.value.cutoff_tables.size();
  evidence_.refresh(plan.reading(), [&] {
    Request request = held_->request("benefit", plan.reading());
    // Only the rows can pair the models of weighted patients.
    request.reading.keep_patients = data::patients::weighting_of(request.reading.patients).any();
    return held_->read(request);
  });
  if (evidence_.value.cutoff_tables.size() != modelled)
    fitted_.made_with = compared_.made_with = std::nullopt;
}

// Where no study tells the prevalence, the fit itself needs the user's.
std::vector<Argument> Follower::arguments_of_fit(const Plan& plan) const {
  std::vector<Argument> arguments = plan.of_fit();
  if (needs_prevalence(evidence_.value)) {
    std::copy_if(plan.local.begin(), plan.local.end(), std::back_inserter(arguments),
                 [](const Argument& x) { return text::is_one_of(x.name, "prevalence table"); });
  }
  return arguments;
}

Results Follower::fit(const std::vector<Argument>& arguments, const Evidence& evidence) const {
  Request request = held_->request("benefit", arguments);
  const bool has_own_fits =
      !evidence.tables.empty() && !analyses::cutoffs::asks_for_joint_curve(request);
  request.wanted = {.studies = false,
                    .draws = true,
                    .new_settings = has_own_fits ? kSettingsInFit : kFewestSettings};
  return run(request, evidence, *control_);
}

Follower::Located Follower::locate(const Request& whole) const {
  const LocalSetting local = analyses::benefit::benefit_options(whole).local;
  Located located;
  if (const auto* fitted = fitted_.value.find<BenefitResult>())
    located.benefit = analyses::benefit::localised(*fitted, local, kSettingsInUpdate);
  if (const auto* beside = fitted_.value.find<analyses::reference::Comparators>()) {
    BenefitResult& perfect = located.beside.emplace(*beside).perfect;
    perfect = analyses::benefit::localised(std::move(perfect), local, kSettingsInUpdate);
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

}  // namespace metabenefit::interactive
