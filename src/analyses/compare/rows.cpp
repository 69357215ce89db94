#include "output/table/rows.hpp"

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/rows.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/covariates/finding.hpp"

namespace metabenefit::analyses::compare {

using output::table::RowWriter;

namespace {

void add_contrast(const AccuracyContrast& contrast, const RowWriter& rows) {
  rows.add("sensitivity_difference", contrast.difference[0]);
  rows.add("specificity_difference", contrast.difference[1]);
  rows.add("relative_sensitivity", contrast.ratio[0]);
  rows.add("relative_specificity", contrast.ratio[1]);
}

class ComparisonRows {
 public:
  ComparisonRows(const Comparison& comparison, bool in_report)
      : comparison_(&comparison), name_(comparison.name()), prefix_(in_report ? "joint_" : "") {
    for (std::size_t test = 0; test < comparison.tests.size(); ++test)
      tests_.push_back(comparison.name_of(test));
    for (const RivalPair& pair : comparison.pairs)
      pairs_.push_back({comparison.name_of(pair),
                        comparison.name_of(RivalPair{{pair.tests[1], pair.tests[0]}})});
  }

  void add_to(const RowWriter& rows) const {
    const Comparison& comparison = *comparison_;
    rows.of_test(name_).add("studies", static_cast<double>(comparison.studies));
    for (std::size_t p = 0; p < pairs_.size(); ++p) {
      rows.of_test(pairs_[p][0])
          .add("head_to_head_studies", static_cast<double>(comparison.pairs[p].studies));
      rows.of_test(pairs_[p][0]).add("linked", comparison.pairs[p].linked ? 1 : 0);
    }
    if (!comparison.paired) add_shared_parameters(rows.of_test(name_).named_apart(prefix_));
    benefit::add_benefit_rows(comparison.each, rows.named_apart(prefix_));
    for (const ComparisonCurve& curve : comparison.curves) {
      const std::string condition = benefit::condition_of(curve);
      add_curve(curve, rows.given(condition));
    }
    for (const BestChoice& choice : comparison.best_choices) {
      const std::string condition = benefit::known_prevalence(choice.prevalence);
      const bool is_test = choice.policy < tests_.size();
      rows.of_test(is_test ? tests_[choice.policy] : name_)
          .at(choice.threshold)
          .in("new")
          .given(condition)
          .add(is_test                          ? "best_choice"
               : choice.policy == tests_.size() ? "best_choice_treat_all"
                                                : "best_choice_treat_none",
               choice.p_best);
    }
    for (const HeadToHead& own : comparison.head_to_head) {
      const RowWriter pair =
          rows.of_test(pairs_[own.pair][0])
              .at(comparison.each.fits[0].per_threshold ? comparison.focus() : kMissing);
      pair.add("disagreement_p", own.disagreement_p);
      add_contrast(own.accuracy, pair.named_apart("direct_"));
      pair.at(comparison.focus()).add("direct_net_benefit_difference", own.difference);
    }
  }

 private:
  // A test's own are among its rows.
  void add_shared_parameters(const RowWriter& rows) const {
    for (const output::SampledFit& fit : sampled_fits_of(*comparison_)) {
      for (const double threshold : fit.per_threshold ? *fit.thresholds : std::vector{kMissing}) {
        for (const Parameter& parameter : *fit.parameters) {
          if (!parameter.name.ends_with(']') && comparison_->at.empty())
            rows.at(threshold).add(parameter.name, parameter.estimate);
        }
      }
    }
  }

  void add_curve(const ComparisonCurve& curve, const RowWriter& rows) const {
    for (const AccuracyContrasts& own : curve.accuracy) {
      for (const double threshold :
           own.thresholds.empty() ? std::vector{kMissing} : own.thresholds) {
        for (std::size_t p = 0; p < pairs_.size(); ++p) {
          const RowWriter pair = rows.of_test(pairs_[p][0]).at(threshold).named_apart(prefix_);
          if (!curve.local) add_contrast(own.summary[p], pair);
          add_contrast(own.new_setting[p], pair.in("new"));
        }
      }
    }
    for (const ComparisonPoint& point : curve.points) {
      if (!curve.local) add_contest(point.summary, rows.at(point.threshold));
      add_contest(point.new_setting, rows.at(point.threshold).in("new"));
    }
  }

  void add_contest(const Contest& contest, const RowWriter& rows) const {
    rows.of_test(name_).add("net_benefit_treat_all", contest.treat_all);
    for (std::size_t p = 0; p < pairs_.size(); ++p) {
      const RowWriter pair = rows.of_test(pairs_[p][0]);
      pair.add("net_benefit_difference", contest.differences[p]);
      pair.add("relative_net_benefit", contest.ratios[p]);
      if (contest.p_best.empty()) continue;
      pair.add("p_higher", contest.p_higher[p]);
      // Of just two tests, each one's rival goes without saying.
      for (std::size_t side = 0; side < 2; ++side)
        rows.of_test(tests_.size() == 2 ? tests_[side] : pairs_[p][side])
            .add("p_better", contest.p_better[p][side]);
    }
    if (contest.p_best.empty()) return;
    for (std::size_t test = 0; test < tests_.size(); ++test)
      rows.of_test(tests_[test]).add("p_best", contest.p_best[test]);
    rows.of_test(name_).add("p_best_treat_all", contest.p_best[tests_.size()]);
    rows.of_test(name_).add("p_best_treat_none", contest.p_best[tests_.size() + 1]);
  }

  const Comparison* comparison_;
  std::string name_;
  std::string_view prefix_;
  std::vector<std::string> tests_;
  std::vector<std::array<std::string, 2>> pairs_;  ///< Each both ways round.
};

}  // namespace

void ComparisonFinding::add_rows(const RowWriter& rows) const {
  ComparisonRows(result(), in_report_).add_to(rows);
}

void ComparisonRegressionFinding::add_rows(const RowWriter& rows) const {
  for (const CovariateEffects& effects : result().covariates)
    covariates::add_effect_rows(effects, rows.named_apart(in_report_ ? "joint_" : ""));
  for (const Comparison& prediction : result().predictions)
    ComparisonRows(prediction, in_report_).add_to(rows);
}

}  // namespace metabenefit::analyses::compare
