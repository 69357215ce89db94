#include "analyses/grade/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "analyses/common/forest_columns.hpp"
#include "analyses/compare/league.hpp"
#include "analyses/cutoffs/reporting.hpp"
#include "analyses/grade/certainty.hpp"
#include "analyses/grade/finding.hpp"
#include "analyses/refit/subject.hpp"
#include "numeric/quantiles.hpp"
#include "text/option.hpp"

namespace metabenefit::analyses::grade {

using refit::Subject;

namespace {

constexpr std::size_t kMostColumns = 3;
// With more tests, only the leader is held against each of the others.
constexpr std::size_t kMostTestsInAllPairs = 4;

Column column_at(const benefit::CurvePoint& point, bool is_extra) {
  Column column{*point.outlook, point.outlook->summary, point.outlook->new_setting, is_extra};
  column.summary.curve = {point.summary()};
  column.new_setting.curve = {point.new_setting()};
  return column;
}

// To two digits. Against an imperfect reference, a study's true prevalence comes from the model.
std::vector<double> quartile_prevalences(const Subject& subject, bool with_median) {
  const BenefitFit& fit = *refit::point_on(subject.tests[0].curves[0], subject.threshold)->fit;
  const StudyTable& table =
      subject.comparison != nullptr ? subject.comparison->settings : fit.table;
  const std::vector<StudyBenefit>& shrunken = fit.outlooks[0].studies;
  std::vector<double> seen;
  for (std::size_t i = 0; i < table.studies.size(); ++i) {
    if (!table.studies[i].informs_prevalence) continue;
    seen.push_back(fit.references.empty() || shrunken.empty()
                       ? table.studies[i].prevalence()
                       : shrunken[i].prevalence.posterior.value);
  }
  std::ranges::sort(seen);
  std::vector<double> quartiles;
  for (const double share : with_median ? std::vector{0.25, 0.5, 0.75} : std::vector{0.25, 0.75}) {
    if (seen.empty()) break;
    const double round =
        options::parse_decimal(fmt::format("{:.2g}", numeric::sorted_quantile(seen, share)));
    if (round > 0 && round < 1 && std::ranges::count(quartiles, round) == 0)
      quartiles.push_back(round);
  }
  return quartiles;
}

Ratings ratings_in(const StudyTable& table, std::size_t first_domain, std::size_t end) {
  const FractionalCounts all = table.estimated();
  Ratings ratings;
  for (const Study& study : table.studies) {
    std::string own;
    for (std::size_t domain = first_domain; domain < end; ++domain)
      own += common::rating_of(study, domain);
    if (own.find_first_not_of('l') == std::string::npos) continue;
    const bool is_rated = own.find_first_not_of(' ') != std::string::npos;
    RatedShare& share = !is_rated                            ? ratings.unrated
                        : own.find('h') != std::string::npos ? ratings.high
                                                             : ratings.unclear;
    const FractionalCounts n = study.estimated();
    ++share.studies;
    share.patients[0] += n.patients() / all.patients();
    share.patients[1] += n.diseased() / all.diseased();
    share.patients[2] += n.healthy() / all.healthy();
  }
  return ratings;
}

// From the bivariate model or the model of all cut-offs. The corrected ratios have no intervals.
void add_ratios_and_funnel(const Subject& subject, const BenefitFit& fit, const Results& results,
                           TestSummary& test) {
  const double sensitivity = test.overall.summary.sensitivity.value;
  const double specificity = test.overall.summary.specificity.value;
  test.likelihood_ratios = {{{sensitivity / (1 - specificity)}, {(1 - sensitivity) / specificity}}};
  const auto take_funnel = [&](const PooledAccuracy& pooled) {
    if (pooled.table.test != test.table.test ||
        pooled.table.risk_threshold.value_or(test.threshold) != test.threshold)
      return false;
    test.funnel_studies = pooled.funnel ? pooled.funnel->points.size() : pooled.studies.size();
    if (pooled.funnel) test.funnel_p = pooled.funnel->p;
    return true;
  };
  if (const auto* pooled = results.find<AccuracyResult>()) {
    for (const PooledAccuracy& own : pooled->fits) {
      if (take_funnel(own) && own.converged && !test.is_corrected &&
          !std::ranges::any_of(own.table.studies, &Study::case_control)) {
        test.likelihood_ratios = {own.lr_positive, own.lr_negative};
        test.ratios_are_bivariate = true;
      }
    }
  }
  if (subject.cutoffs == nullptr || subject.cutoffs->is_joint_curve) return;
  for (const cutoffs::ReportingStudies& own :
       *results.find<std::vector<cutoffs::ReportingStudies>>())
    take_funnel(own.fit);
  for (const CutoffAccuracy& at : subject.cutoffs->accuracy) {
    if (at.cutoff == fit.cutoff) test.likelihood_ratios = {at.lr_positive, at.lr_negative};
  }
}

/// The settings that the user asked about, or else the studies' own quartiles.
class Summariser {
 public:
  Summariser(const Subject& subject, common::Run& run, double share)
      : subject_(&subject), run_(&run) {
    const BenefitOptions& options = subject.result->options;
    for (const benefit::Curve& curve : subject.tests[0].curves) {
      if (!curve[0].outlook->is_typical() && asked_.size() < kMostColumns)
        asked_.push_back(*curve[0].outlook);
    }
    if (!options.prevalences.empty() || options.form == Form::predictive) return;
    quartiles_ = quartile_prevalences(subject, asked_.empty());
    if (!quartiles_.empty())
      extra_ = refit::at_prevalences(subject, quartiles_, run, run.control(share));
  }

  void add_to(Summaries& all) const {
    const std::size_t first = all.tests.size();
    for (const benefit::TestCurves& test : subject_->tests) all.tests.push_back(summary_of(test));
    all.prevalences_are_quartiles |=
        std::ranges::any_of(all.tests[first].columns, &Column::is_extra);
    if (subject_->comparison != nullptr) add_pairs(all.tests[first].columns, all.pairs);
  }

 private:
  [[nodiscard]] TestSummary summary_of(const benefit::TestCurves& curves) const {
    const double threshold = subject_->threshold;
    const benefit::CurvePoint first = *refit::point_on(curves.curves[0], threshold);
    const StudyTable& table = first.fit->table;
    TestSummary test{
        .table = table,
        .is_joint = subject_->comparison != nullptr,
        .is_corrected = !first.fit->references.empty(),
        .is_of_all_cutoffs = subject_->cutoffs != nullptr && !subject_->cutoffs->is_joint_curve,
        .are_centres = subject_->has_centres(curves),
        .threshold_is_example = subject_->result->focus_is_example(),
        .threshold = threshold,
        .harm = subject_->result->options.harm_of(table.test),
        .overall = column_at(first, false),
        .certainty = certainty_cells(kCertainty.all_in(run_->request()), table.test),
        .ratings = {ratings_in(table, 0, kBiasDomains),
                    ratings_in(table, kBiasDomains, kQualityDomains.size())}};
    const auto add_column = [&](const BenefitResult& result, const Assumption& assumption) {
      if (const auto point =
              refit::point_on(refit::curve_in(result, table.test, assumption), threshold))
        test.columns.push_back(column_at(*point, &result == &extra_.result));
    };
    for (const Assumption& assumption : asked_) add_column(*subject_->result, assumption);
    for (const double prevalence : quartiles_) add_column(extra_.result, {prevalence});
    if (test.columns.empty()) test.columns = {test.overall};
    add_ratios_and_funnel(*subject_, *first.fit, run_->results(), test);
    return test;
  }

  // At a known prevalence, a difference in patients is that in the rate times the group's share.
  [[nodiscard]] std::optional<Difference> difference_at(const Column& column,
                                                        std::size_t pair) const {
    const Comparison& comparison = *subject_->comparison;
    const ComparisonCurve* curve =
        refit::contest_in(column.is_extra ? extra_.contests : comparison.curves, column);
    if (curve == nullptr || !column.known_prevalence) return {};
    const auto rates = std::ranges::find_if(curve->accuracy, [&](const AccuracyContrasts& x) {
      return x.thresholds.empty() || std::ranges::count(x.thresholds, subject_->threshold) > 0;
    });
    if (rates == curve->accuracy.end()) return {};
    const double prevalence = *column.known_prevalence;
    const auto& [sensitivity, specificity] = rates->summary[pair].difference;
    const ComparisonPoint& point = compare::focus_point(comparison, *curve);
    return Difference{prevalence,
                      benefit::rescaled(sensitivity, prevalence),
                      benefit::rescaled({-specificity.value, -specificity.upper, -specificity.lower,
                                         specificity.mcse},
                                        1 - prevalence),
                      point.summary.differences[pair],
                      point.new_setting.p_higher[pair],
                      column.is_extra};
  }

  void add_pairs(const std::vector<Column>& columns, std::vector<PairSummary>& all) const {
    const Comparison& comparison = *subject_->comparison;
    const std::size_t leader = subject_->leader();
    for (std::size_t p = 0; p < comparison.pairs.size(); ++p) {
      const RivalPair& pair = comparison.pairs[p];
      if (comparison.tests.size() > kMostTestsInAllPairs &&
          std::ranges::count(pair.tests, leader) == 0)
        continue;
      PairSummary own{comparison.name_of(pair),
                      {comparison.tests[pair.tests[0]], comparison.tests[pair.tests[1]]},
                      pair.studies};
      for (const Column& column : columns) {
        if (const std::optional<Difference> difference = difference_at(column, p))
          own.columns.push_back(*difference);
      }
      if (!own.columns.empty()) all.push_back(std::move(own));
    }
  }

  const Subject* subject_;
  const common::Run* run_;
  std::vector<Assumption> asked_;
  std::vector<double> quartiles_;
  refit::Refit extra_;
};

void summarise_findings(common::Run& run) {
  const std::vector<Subject> subjects = refit::subjects_of(run.results());
  Summaries all;
  for (std::size_t i = 0; i < subjects.size(); ++i)
    Summariser(subjects[i], run, 1 / static_cast<double>(subjects.size() - i)).add_to(all);
  if (!all.tests.empty()) return run.add<GradeFinding>(std::move(all));
  if (run.request().has(kCertainty.name))
    run.remark(text::option(kCertainty.name) +
               " is not used, since there is no summary of findings without a pooled net benefit.");
}

}  // namespace

common::AnalysisSpec grade_analysis() {
  return {.roles = {{"report", {kCertainty}}},
          .screen =
              [](common::Run& run) {
                check_certainties(kCertainty.all_in(run.request()), run.evidence());
              },
          .cost = [](const common::Run& /*run*/) { return 0.5; },
          .analyse = summarise_findings};
}

}  // namespace metabenefit::analyses::grade
