#include "analyses/refit/subject.hpp"

#include <algorithm>

#include "analyses/benefit/fit.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/compare/league.hpp"
#include "analyses/cutoffs/refit.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::analyses::refit {
namespace {

// For the slower models. It leaves P(useful) with a Monte Carlo error of under one point.
constexpr double kEnoughForTable = 2000;

bool are_alike(const Assumption& a, const Assumption& b) {
  return a.local == b.local && a.known_prevalence == b.known_prevalence;
}

bool reaches(const benefit::TestCurves& test, double threshold) {
  return !test.curves.empty() && std::ranges::all_of(test.curves, [&](auto& x) {
    return point_on(x, threshold).has_value();
  });
}

void add_subject(Subject subject, std::vector<Subject>& all) {
  if (!subject.tests.empty() &&
      std::ranges::all_of(subject.tests, [&](auto& x) { return reaches(x, subject.threshold); }))
    all.push_back(std::move(subject));
}

std::vector<std::string> tests_in_data(const Subject& subject) {
  if (subject.comparison != nullptr) return subject.comparison->tests;
  return {subject.cutoffs != nullptr ? subject.cutoffs->table.test : subject.tests[0].table().test};
}

Evidence evidence_for(const Subject& subject, const Evidence& all,
                      const std::set<std::string>& without) {
  const std::vector<std::string> tests = tests_in_data(subject);
  const auto is_left_out = [&](const auto& study) { return without.contains(study.label); };
  Evidence own{.weighting = all.weighting};
  const auto copy = [&](const auto& table, auto& tables) {
    if (std::ranges::count(tests, table.test) == 0) return;
    std::erase_if(tables.emplace_back(table).studies, is_left_out);
    if (tables.back().studies.empty()) throw InputError("a test would have no study left");
  };
  for (const CutoffTable& table : all.cutoff_tables) copy(table, own.cutoff_tables);
  for (const StudyTable& table : all.tables) copy(table, own.tables);
  if (subject.comparison == nullptr) return own;
  own.pairings = all.pairings;
  for (Pairing& pairing : own.pairings) {
    std::erase_if(pairing.centres, is_left_out);
    std::erase_if(pairing.gaps, is_left_out);
  }
  std::erase_if(own.pairings, [](const Pairing& x) { return x.centres.empty(); });
  // Only the rows can pair the models of weighted patients.
  if (all.weighting.any()) own.patients = all.patients;
  std::erase_if(own.patients.centres, is_left_out);
  return own;
}

BenefitOptions options_for(const Subject& subject, const Request& request, bool whole_curve) {
  const bool compares = subject.comparison != nullptr;
  BenefitOptions options = benefit::bare(compares ? benefit::audited_options(request)
                                                  : benefit::benefit_options(request));
  std::map<std::string, double> harms;
  for (const std::string& test : tests_in_data(subject))
    harms[compares ? test : ""] = options.harm_of(test);
  options.harms = std::move(harms);
  if (!whole_curve || compares || subject.tests[0].fits[0]->per_threshold)
    options.thresholds = {subject.threshold};
  if (compares || options.reference.is_imperfect())
    options.ess = options.ess.value_or(kEnoughForTable);
  return options;
}

Rivals rivals_of(const Comparison& comparison, const BenefitOptions& options) {
  Rivals rivals(comparison.tests);
  rivals.direct = comparison.direct;
  if (options.local.has_positives()) rivals.audited = comparison.audited;
  return rivals;
}

Refit refit_of(Comparison again) {
  return {std::move(again.each), std::move(again.curves), again.studies};
}

}  // namespace

bool Subject::has_centres(const benefit::TestCurves& test) const {
  return test.table().risk_threshold || (cutoffs != nullptr && cutoffs->table.is_from_marker);
}

std::size_t Subject::leader() const {
  const ComparisonCurve& asked = *compare::asked_curves(*comparison).at(0);
  return compare::ranking(compare::focus_point(*comparison, asked))[0];
}

std::vector<Subject> subjects_of(const Results& results) {
  std::vector<Subject> all;
  if (const auto* comparison = results.find<Comparison>()) {
    Subject subject{&comparison->each, benefit::curves_by_test(comparison->each),
                    comparison->focus(), nullptr, comparison};
    if (comparison->converged() && subject.tests.size() == comparison->tests.size())
      add_subject(std::move(subject), all);
  }
  const std::vector<std::string> compared =
      all.empty() ? std::vector<std::string>() : tests_in_data(all[0]);
  if (const auto* own = results.find<BenefitResult>()) {
    for (const benefit::TestCurves& test : benefit::curves_by_test(*own)) {
      if (std::ranges::count(compared, test.table().test) == 0 && !test.curves.empty())
        add_subject({own, {test}, benefit::point_near(test.curves[0], own->focus()).threshold()},
                    all);
    }
  }
  const auto* modelled = results.find<CutoffResult>();
  if (modelled == nullptr) return all;
  for (const CutoffFit& fit : modelled->fits) {
    if (!fit.featured.fits.empty())
      add_subject(
          {&fit.featured, benefit::curves_by_test(fit.featured), fit.featured.focus(), &fit}, all);
  }
  return all;
}

Refit refit(const Subject& subject, const std::set<std::string>& without, const Prior& prior,
            const common::Run& run, const RunControl& control) {
  const Evidence evidence = evidence_for(subject, run.evidence(), without);
  if (subject.cutoffs != nullptr) {
    return {cutoffs::refit_featured(*run.results().find<CutoffResult>(), *subject.cutoffs, evidence,
                                    prior, control)};
  }
  BenefitOptions options = options_for(subject, run.request(), true);
  options.brief = subject.comparison == nullptr;
  options.prevalences.resize(std::min<std::size_t>(options.prevalences.size(), 1));
  options.prior = prior;
  if (subject.comparison == nullptr) return {metabenefit::benefit(evidence, options, control)};
  return refit_of(
      metabenefit::compare(evidence, rivals_of(*subject.comparison, options), options, control));
}

Refit at_prevalences(const Subject& subject, const std::vector<double>& prevalences,
                     const common::Run& run, const RunControl& control) {
  if (subject.cutoffs != nullptr) {
    return {cutoffs::featured_at(*run.results().find<CutoffResult>(), *subject.cutoffs,
                                 run.evidence(), prevalences, control)};
  }
  BenefitOptions options = options_for(subject, run.request(), false);
  options.local = {};
  options.prevalences = prevalences;
  if (const Comparison* fitted = subject.comparison) {
    return refit_of(reconsider(*fitted, evidence_for(subject, run.evidence(), {}),
                               rivals_of(*fitted, options), options, control));
  }
  numeric::Runner runner(control);
  return {{options,
           {benefit::forecast_again(*point_on(subject.tests[0].curves[0], subject.threshold)->fit,
                                    options, runner)}}};
}

benefit::Curve curve_in(const BenefitResult& result, const std::string& test,
                        const Assumption& assumption) {
  for (const benefit::TestCurves& own : benefit::curves_by_test(result)) {
    for (const benefit::Curve& curve : own.curves) {
      if (own.table().test == test && are_alike(*curve[0].outlook, assumption)) return curve;
    }
  }
  return {};
}

std::optional<benefit::CurvePoint> point_on(const benefit::Curve& curve, double threshold) {
  const auto found = std::ranges::find(curve, threshold, &benefit::CurvePoint::threshold);
  return found == curve.end() ? std::nullopt : std::optional(*found);
}

const ComparisonCurve* contest_in(const std::vector<ComparisonCurve>& curves,
                                  const Assumption& assumption) {
  const auto found = std::ranges::find_if(curves, [&](const ComparisonCurve& x) {
    return are_alike(x, assumption) && !x.points.empty();
  });
  return found == curves.end() ? nullptr : &*found;
}

}  // namespace metabenefit::analyses::refit
