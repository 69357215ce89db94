#pragma once

#include <optional>
#include <string>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "metabenefit/evidence.hpp"
#include "metabenefit/run.hpp"

namespace metabenefit {

/// How `accuracy` fits, and what it derives.
struct AccuracyOptions {
  int quadrature = 1;               ///< Gauss-Hermite points per logit; 1 is Laplace.
  std::vector<double> prevalences;  ///< At which to give predictive values.

  /// Throws InputError, naming the option, its value and the rule.
  void validate() const;
};

/// A place in ROC space. Both rates run from 0 to 1.
struct RocPoint {
  double sensitivity = kMissing;
  double specificity = kMissing;
};

/// One of the two logits in the fitted model.
struct Margin {
  Estimate rate;         ///< The summary sensitivity or specificity.
  Estimate new_setting;  ///< The same, with a prediction interval.
  Estimate logit;
  double logit_error = kMissing;
  Estimate variance;  ///< Between studies.
  double i_squared = kMissing;
};

/// The same fit as the hierarchical summary ROC model of Rutter and Gatsonis.
struct Hsroc {
  double accuracy = kMissing;   ///< Lambda.
  double threshold = kMissing;  ///< Theta.
  double shape = kMissing;      ///< Beta.
  double accuracy_variance = kMissing;
  double threshold_variance = kMissing;
  std::vector<RocPoint> curve;  ///< Over the specificities that the studies observed.
};

/// What the summary accuracy means at one prevalence.
struct Predictive {
  double prevalence = kMissing;
  Estimate ppv;
  Estimate npv;
  Estimate tp, fp, fn, tn;  ///< Per 1,000 tested.
};

/// A study's own rates, with exact (Clopper-Pearson) intervals.
struct StudyAccuracy {
  Estimate sensitivity;
  Estimate specificity;
};

/// Deeks' test for funnel-plot asymmetry: log odds ratios on 1 / sqrt(effective sample size).
struct Funnel {
  struct Point {
    std::string label;
    double log_odds_ratio = 0;
    double inverse_root_size = 0;
  };
  std::vector<Point> points;
  double intercept = kMissing;
  Estimate slope;
  double p = kMissing;
};

/// The bivariate binomial-normal model of one table, or the simpler one that its data allow.
struct PooledAccuracy {
  StudyTable table;
  std::vector<StudyAccuracy> studies;
  bool converged = false;            ///< If not, nothing below is set.
  std::string model;                 ///< Its name.
  std::vector<std::string> remarks;  ///< On a simpler model or a boundary, in plain sentences.
  double log_likelihood = kMissing;

  Margin sensitivity;
  Margin specificity;
  Estimate correlation;
  double covariance = kMissing;           ///< Of the logits between studies.
  double estimate_covariance = kMissing;  ///< Of the two estimated mean logits.
  double i_squared = kMissing;            ///< Bivariate (Zhou and Dendukuri 2014).
  Estimate lr_positive;
  Estimate lr_negative;
  Estimate odds_ratio;
  std::optional<Hsroc> hsroc;
  std::vector<RocPoint> confidence_region;  ///< Closed curves; empty with under 3 studies.
  std::vector<RocPoint> prediction_region;
  std::vector<Predictive> predictive;
  std::optional<Funnel> funnel;

  [[nodiscard]] RocPoint summary_point() const {
    return {sensitivity.rate.value, specificity.rate.value};
  }
};

/// What `accuracy` found.
struct AccuracyResult {
  AccuracyOptions options;
  std::vector<PooledAccuracy> fits;  ///< One per table.
  std::vector<std::string> notes;
};

/// Pooled sensitivity and specificity by maximum likelihood (Chu and Cole 2006).
AccuracyResult accuracy(const Evidence& evidence, const AccuracyOptions& options = {},
                        const RunControl& control = {});

}  // namespace metabenefit
