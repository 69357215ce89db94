#pragma once

#include <cstddef>
#include <string>

// Simulations with a fixed truth, through the public API. Each prints a Markdown table.
namespace metabenefit::validation {

/// Prediction intervals, P(useful) and local intervals, when heterogeneity is not as modelled too.
void print_robustness(std::size_t replicates, unsigned threads);

/// Intervals and chances for models that are applied to the same patients. Returns whether
/// prediction intervals cover 92%, and with 15 centres of 600 are at most 1.6 times the true width.
/// Known limits are shown and not judged; docs/simulations/ has them.
bool print_paired_coverage(std::size_t replicates, unsigned threads);

/// How often equal tests are called different. Returns whether that is at most 10% in every row.
bool print_equal_tests(std::size_t replicates, unsigned threads);
/// The same for three or more tests, in the rows whose names start so.
bool print_several_tests(const std::string& start_of_name, std::size_t replicates,
                         unsigned threads);

/// How often equal subgroups are called different. Returns whether that is at most 10% in every
/// row.
bool print_subgroups(std::size_t replicates, unsigned threads);

/// Coverage of one centre's intervals. Returns whether that is at least 90% in every row.
bool print_single_centre(std::size_t replicates, unsigned threads);

/// Coverage of relative utility, and each study's value of information beside its true loss.
void print_utility(std::size_t replicates, unsigned threads);

/// Accuracy in cohorts, from reviews that also have case-control studies.
void print_case_control(std::size_t replicates, unsigned threads);

/// Bias and coverage of a risk model's pooled measures. Returns whether every row has a bias under
/// 5% (0.01 for c), intervals that cover 90%, and prediction intervals that cover 92% to 99%.
/// Known limits are shown and not judged; docs/simulations/ has them.
bool print_validation(const std::string& part_of_name, std::size_t replicates, unsigned threads);

/// The model of all cut-offs, when the curves have its shape and when they do not: accuracy, the
/// choice of a cut-off, and the warning of a wrong shape.
void print_cutoffs(std::size_t replicates, unsigned threads);

/// Bias and coverage of pooled published validations. Returns whether they meet the aims above
/// wherever every study expects 10 events.
bool print_published(std::size_t replicates, unsigned threads);

/// Tests of subgroups and effects of a covariate, in published validations and in patient rows.
/// Each returns whether at most 10% of true nulls are rejected.
bool print_published_subgroups(std::size_t replicates, unsigned threads);
bool print_patient_subgroups(std::size_t replicates, unsigned threads);

/// One fit of all thresholds of a risk model, beside a fit at each.
void print_joint_curve(std::size_t replicates, unsigned threads);

/// A network's intervals for differences in net benefit, and its chances of being best.
void print_network_coverage(std::size_t replicates, unsigned threads);

/// How often head-to-head studies are said to disagree with the network, rightly and wrongly.
void print_disagreement(std::size_t replicates, unsigned threads);

/// Net benefit, and paired differences, where follow-up is censored or patients are sampled.
bool print_follow_up(const std::string& start_of_name, std::size_t replicates, unsigned threads);
bool print_followed_pairs(std::size_t replicates, unsigned threads);

/// Bias and coverage under an imperfect reference, with its dependence stated and not.
void print_reference_bias(std::size_t replicates, unsigned threads);

void print_risk_groups(std::size_t replicates, unsigned threads);

}  // namespace metabenefit::validation
