#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "metabenefit/benefit.hpp"

namespace metabenefit {

/// The tests or risk models to compare, and on which studies.
struct Rivals {
  Rivals(std::initializer_list<std::string> names) : tests(names) {}
  explicit Rivals(std::vector<std::string> names) : tests(std::move(names)) {}

  std::vector<std::string> tests;
  bool direct = false;  ///< Use only the studies that ran at least two of them.
  /// Also fit each pair on the studies that ran both, and fill in `Comparison::head_to_head`.
  bool check_pairs = false;
  std::string audited;  ///< The test whose positives `BenefitOptions::local` counts.
};

/// Two of the tests, by their places, with the earlier one first.
struct RivalPair {
  std::array<std::size_t, 2> tests{};
  std::size_t studies = 0;  ///< That ran both.
  bool linked = false;      ///< Whether some chain of studies joins them.
};

/// All tests at one threshold, in one kind of setting.
struct Contest {
  std::vector<Estimate> tests;  ///< Their net benefits.
  Estimate treat_all;
  std::vector<Estimate> differences;  ///< By pair: the first minus the second.
  /// By pair: the first over the second. Missing unless both are clearly above zero.
  std::vector<Estimate> ratios;
  // For a new setting only:
  std::vector<Estimate> p_higher;  ///< By pair: the first beats the second, with ties halved.
  /// By pair: each beats the other, treating all and treating none.
  std::vector<std::array<Estimate, 2>> p_better;
  /// Of each test, treating all and treating none. Equal tests share their chance.
  std::vector<Estimate> p_best;
};

/// The contest at one threshold. In the user's own setting the two are the same.
struct ComparisonPoint {
  double threshold = 0;
  Contest summary;
  Contest new_setting;
};

/// A pair's first test against its second. Each array has sensitivity, then specificity.
struct AccuracyContrast {
  std::array<Estimate, 2> difference;
  std::array<Estimate, 2> ratio;
};

/// Every pair's accuracy, from one fit.
struct AccuracyContrasts {
  std::vector<double> thresholds;  ///< Empty if it holds at all of them.
  std::vector<AccuracyContrast> summary;
  std::vector<AccuracyContrast> new_setting;
};

/// The contest along the thresholds, under one assumption about the setting.
struct ComparisonCurve : Assumption {
  std::vector<ComparisonPoint> points;  ///< By threshold, from the fits that converged.
  std::vector<AccuracyContrasts> accuracy;
};

/// One posterior of the joint model, and the thresholds that it serves.
struct ComparisonFit {
  std::vector<double> thresholds;
  Diagnostics diagnostics;
  std::vector<Parameter> parameters;
  bool local_is_out_of_reach = false;
};

/// The policy of highest expected net benefit in a new setting of known prevalence.
struct BestChoice {
  double prevalence = 0;
  double threshold = 0;
  std::size_t policy = 0;  ///< Its place in `Contest::p_best`.
  Estimate p_best;
};

/// The 95% regions of a test's sensitivity and specificity.
struct RocRegions {
  std::vector<RocPoint> credible;
  std::vector<RocPoint> prediction;
};

/// One pair, fitted on the studies that ran both and on nothing else.
struct HeadToHead {
  std::size_t pair = 0;
  bool converged = false;
  AccuracyContrast accuracy;
  /// In summary net benefit, at the threshold in focus and this prevalence: the whole network's.
  Estimate difference;
  double prevalence = kMissing;
  /// For the hypothesis that all the evidence gives the same contrasts of logits, times the number
  /// of such pairs.
  double disagreement_p = kMissing;
};

/// Below this, head-to-head studies are said to disagree with the whole network.
inline constexpr double kDisagreementLevel = 0.05;

/// What `compare` found.
struct Comparison {
  std::vector<std::string> tests;  ///< In the order that was asked for.
  std::vector<RivalPair>
      pairs;  ///< The first test with each later one, then the second, and so on.
  BenefitOptions options;
  bool paired = false;  ///< Whether the model knew which patients the tests agree on.
  bool direct = false;
  bool case_control_effect = false;
  std::string audited;
  std::string at;  ///< The values of the covariates that it predicts for, if any.
  std::size_t studies = 0;
  std::size_t studies_with_both = 0;  ///< That ran two or more of the tests.
  double prevalence = kMissing;       ///< Of all cohorts together, as a scale for net benefit.
  std::vector<ComparisonFit> fits;
  /// The typical one if any study gives a prevalence, each known prevalence, and a local one last.
  std::vector<ComparisonCurve> curves;
  BenefitResult each;  ///< Every test's own results, from the joint model.
  std::vector<RocRegions>
      regions;  ///< By test, with `keep_draws`, if one fit serves all thresholds.
  std::vector<BestChoice> best_choices;  ///< With `by_prevalence`: by threshold, then prevalence.
  std::vector<HeadToHead> head_to_head;  ///< Of the pairs that have such studies, and others too.
  std::vector<std::string> doubts;       ///< Clauses that qualify its verdict.
  std::vector<std::string> notes;
  StudyTable settings;  ///< Each study or centre once.

  // As the results table has them: "A vs B" or, of more, "compared tests"; "A"; "A vs B".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string name_of(std::size_t test) const;
  [[nodiscard]] std::string name_of(const RivalPair& pair) const;
  /// As `BenefitResult::focus`.
  [[nodiscard]] double focus() const;
  [[nodiscard]] bool converged() const;
};

/// The tests in one joint model, with one prevalence per setting. Studies are matched by label.
/// Risk models are paired if the evidence shows on which patients they agree.
Comparison compare(const Evidence& evidence, const Rivals& rivals,
                   const BenefitOptions& options = {}, const RunControl& control = {});

/// The same comparison under other harms or in another local setting, from a result that kept its
/// draws. It needs no new fit, unless that was paired, and may have no curve but the last.
Comparison reconsider(const Comparison& fitted, const Evidence& evidence, const Rivals& rivals,
                      const BenefitOptions& options, const RunControl& control = {});

}  // namespace metabenefit
