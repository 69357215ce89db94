#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "metabenefit/compare.hpp"
#include "metabenefit/input.hpp"

// Why studies differ: covariates, rival tests, and single studies.
namespace metabenefit {

/// The change in a logit for one unit of a covariate, or for one of its levels against the first.
struct Effect {
  std::string term;        ///< "age", or "design=cohort".
  std::string_view logit;  ///< "sensitivity" and so on.
  Estimate change;
};

/// With the statistic scaled for few studies.
struct LikelihoodRatioTest {
  double chi_square = kMissing;
  int df = 0;
  double p = kMissing;
};

/// What the covariates do to one test, at one threshold of a risk model.
struct CovariateEffects {
  std::string test;
  std::optional<double> threshold;
  std::size_t studies = 0;
  std::vector<Effect> effects;
  /// Per logit: the share of its between-setting variance that the covariates remove.
  std::vector<std::pair<std::string_view, double>> explained;
};

/// The summary accuracy at some values of the covariates.
struct PredictedAccuracy {
  std::string setting;  ///< "design=cohort, age=60"
  Estimate sensitivity;
  Estimate specificity;
};

/// One bivariate regression. If it did not converge, only `covariates` names it.
struct AccuracyRegression {
  CovariateEffects covariates;
  bool converged = false;
  LikelihoodRatioTest test;  ///< Against no covariates.
  std::vector<PredictedAccuracy> predictions;
  bool two_levels = false;  ///< Whether some study has several rows, which share an effect.
};

/// One regression for each test and threshold.
struct AccuracyRegressions {
  std::vector<AccuracyRegression> fits;
  std::vector<std::string> notes;
};

/// The bivariate model with the evidence's covariates on both logits. It predicts for the setting
/// `at` or, with none, along each covariate.
AccuracyRegressions regress_accuracy(const Evidence& evidence, const std::vector<Assignment>& at,
                                     int quadrature = 1, const RunControl& control = {});

/// One test in a comparison of accuracy.
struct ComparedTest {
  std::string name;
  std::size_t studies = 0;
  /// Sensitivity, then specificity. One that is 0 or 1 in every study has no interval.
  std::array<Estimate, 2> accuracy;
};

/// The first of two tests against the second.
struct ComparedPair : RivalPair {
  AccuracyContrast contrast;
  std::array<Estimate, 2> log_odds_ratio;
};

/// One model of all the tests, at one threshold of any risk models. If it did not converge, the
/// tests have no estimates and there are no pairs.
struct AccuracyComparison {
  std::optional<double> threshold;
  std::size_t studies = 0;
  bool converged = false;
  LikelihoodRatioTest test;         ///< Against equal accuracy of all tests.
  std::vector<ComparedTest> tests;  ///< In the order that was asked for.
  std::vector<ComparedPair> pairs;  ///< In the order of `Comparison::pairs`.

  /// "A vs B", or "compared tests" for more than two.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string name_of(const RivalPair& pair) const;
};

/// What `compare_accuracy` found.
struct RelativeAccuracy {
  std::vector<AccuracyComparison> fits;
  std::vector<std::string> notes;
};

/// The bivariate model with two means for each test. Each study has a random effect, and so has
/// each of its tests. The likelihood-ratio test and the intervals allow for few studies.
RelativeAccuracy compare_accuracy(const Evidence& evidence, const Rivals& rivals,
                                  int quadrature = 1, const RunControl& control = {});

/// What `regress_benefit` found.
struct BenefitRegression {
  std::vector<CovariateEffects> covariates;  ///< One per fit.
  /// Each predicted setting is a test of its own here, named as in "CT [at age=60]".
  BenefitResult predictions;
  bool values_were_given = false;  ///< If not, they are each level and quartile.
};

BenefitRegression regress_benefit(const Evidence& evidence, const std::vector<Assignment>& at,
                                  const BenefitOptions& options = {},
                                  const RunControl& control = {});

/// What `regress_comparison` found.
struct ComparisonRegression {
  std::vector<CovariateEffects> covariates;  ///< For each fit and test, with no variance explained.
  std::vector<Comparison> predictions;       ///< One for each setting.
  bool values_were_given = false;
  std::vector<std::string> notes;
};

/// The network of tests with the evidence's covariates, which may differ between a study's tests.
ComparisonRegression regress_comparison(const Evidence& evidence, const Rivals& rivals,
                                        const std::vector<Assignment>& at,
                                        const BenefitOptions& options = {},
                                        const RunControl& control = {});

/// The main results with one study left out, or with none.
struct LeftOut {
  std::string label;
  Estimate sensitivity;
  Estimate specificity;
  Estimate net_benefit;
  Estimate p_useful;
  bool changes_verdict = false;
};

/// One test's results without each of its studies.
struct Influence {
  std::string test;
  std::optional<double> threshold;
  LeftOut all;
  std::vector<LeftOut> studies;  ///< The most influential first.
  std::string where;             ///< The setting in words, if it is not one of unknown prevalence.
  bool is_reweighted = false;  ///< Whether importance weights stood in for refits where they could.
};

/// Throws InputError if there are too many studies to refit without each.
void check_influence_limit(const StudyTable& table);

/// Each study left out in turn, within that limit.
Influence influence_on_accuracy(const StudyTable& table, int quadrature = 1,
                                const RunControl& control = {});
Influence influence_on_benefit(const StudyTable& table, double threshold,
                               const BenefitOptions& options = {}, const RunControl& control = {});

}  // namespace metabenefit
