#pragma once

#include <array>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/backtest.hpp"
#include "metabenefit/benefit.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "metabenefit/tailor.hpp"
#include "metabenefit/validate.hpp"

namespace metabenefit {

/// An option as it was given, such as {"thresholds", "0.2,0.5"}.
struct Argument {
  std::string name;
  std::string value;

  bool operator==(const Argument&) const = default;
};

/// A file that was read.
struct Source {
  std::string name;      ///< Without its folder.
  std::string checksum;  ///< With its algorithm, as in "sha256:9f86…".
  bool is_prior = false;
};

/// Everything that one command found.
struct Results {
  std::string command;
  std::vector<Argument> arguments;
  Evidence evidence;
  std::optional<BenefitResult> benefit;
  std::optional<BenefitResult> other_prior;  ///< The same under the other built-in prior.
  std::optional<BenefitResult>
      local;  ///< For its local estimate alone, where net benefit was not asked for.
  std::vector<Backtest> backtests;
  std::optional<AccuracyResult> accuracy;
  std::optional<TailorResult> tailor;
  std::optional<ValidateResult> validation;
  std::optional<Comparison> comparison;
  std::optional<AccuracyRegressions> relative_accuracy;
  std::optional<AccuracyRegressions> accuracy_regression;
  std::optional<BenefitRegression> benefit_regression;
  std::vector<Influence> influence;
  std::vector<std::string> omissions;  ///< Analyses that were not made, and doubts about the data.
  std::vector<Source> sources;         ///< For the front to fill in.

  /// Every maximum-likelihood fit, with what the results table has as its `given`.
  [[nodiscard]] std::vector<std::pair<const PooledAccuracy*, std::string_view>> pooled() const;
  /// The net benefit that was asked about: at the covariate values given, if any were.
  [[nodiscard]] const BenefitResult* asked_benefit() const;
  /// The local estimate for the same test and threshold, if there is one.
  [[nodiscard]] const Outlook* local_for(const StudyTable& table) const;
  /// What the user should know beside the numbers, about the input and the analyses.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// One line for each fit that is not to be trusted, and so has no rows and no verdict.
  [[nodiscard]] std::vector<std::string> failures() const;
};

inline constexpr std::array<std::string_view, 10> kColumnNames{
    "quantity", "test",     "threshold", "scope", "study",
    "given",    "estimate", "lower",     "upper", "mcse"};
inline constexpr std::array<std::string_view, 7> kCountColumnNames{
    "centre", "test", "risk_threshold", "tp", "fp", "fn", "tn"};

/// A row of the results table; docs/results.md defines the columns.
struct Row {
  std::string_view quantity;
  std::string_view test;
  double threshold = kMissing;
  std::string_view scope;
  std::string_view study;
  std::string_view given;
  Estimate estimate;
};

/// The table can have millions of rows, so it is not stored. A row is valid during its visit.
void for_each_row(const Results& results, const std::function<void(const Row&)>& visit);

void write_text(const Results& results, std::ostream& out);
void write_csv(const Results& results, std::ostream& out, bool with_studies = true);
void write_json(const Results& results, std::ostream& out);
/// The command that repeats the run.
std::string command_line(const Results& results);

struct DrawSet {
  std::string test;
  std::vector<double> thresholds;  ///< Empty if the fit serves every threshold.
  std::size_t chains = 0;
  const std::vector<Parameter>* parameters = nullptr;
};

/// Every fit that kept its draws.
std::vector<DrawSet> draw_sets(const Results& results);

/// The kept draws, in the layout that R's `posterior` package reads.
void write_draws(const Results& results, std::ostream& out);

/// The posterior as a prior file. The result is of one test, made with `fit_priors`.
void write_priors(const BenefitResult& result, std::ostream& out);
/// Counts by threshold, which `EvidenceReader` reads back.
void write_counts(const Evidence& evidence, std::ostream& out);

}  // namespace metabenefit
