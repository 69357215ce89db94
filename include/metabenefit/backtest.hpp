#pragma once

#include <array>
#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"

namespace metabenefit {

/// How well one method predicted the patients that it had not seen. Each pair is of sensitivity
/// and specificity.
struct MethodScore {
  std::array<double, 2> error{};     ///< Mean absolute error of the median.
  std::array<double, 2> coverage{};  ///< Of 95% intervals for the counts.
  double log_score = 0;              ///< Mean log probability of both counts; higher is better.
};

inline constexpr std::array<std::string_view, 3> kBacktestMethods{"conventional", "tailored",
                                                                  "local"};

/// The scores of one test, in the order of `kBacktestMethods`.
struct Backtest {
  std::string test;
  std::size_t studies = 0;  ///< That were left out in turn.
  std::size_t trials = 0;
  std::array<MethodScore, 3> methods;
};

/// Leaves out each study of 150 patients or more, draws two audits from its patients, and predicts
/// the accuracy in the rest. Of the options it reads the prior, form, tails and seed.
std::vector<Backtest> backtest(const Evidence& evidence, const BenefitOptions& options = {},
                               const RunControl& control = {});

/// How well one model predicted some rows of the studies that were left out. Each pair is of
/// sensitivity and specificity, as a mean over studies of the mean over their rows.
struct RowScore {
  std::size_t studies = 0;
  std::size_t rows = 0;
  std::array<double, 2> error{kMissing, kMissing};     ///< Absolute, of the median.
  std::array<double, 2> coverage{kMissing, kMissing};  ///< Of 95% intervals for the counts.
};

/// The model of all cut-offs, beside fits of the studies that report the very same cut-off.
struct CutoffBacktest {
  std::string test;
  RowScore joint, single;  ///< On the rows that both can predict.
  /// The second's error minus the first's, with a t interval over studies.
  std::array<Estimate, 2> gain;
  RowScore joint_only;           ///< On the other rows within the range of the other studies.
  std::size_t rows_beyond = 0;   ///< Outside that range, and not predicted.
  std::size_t case_control = 0;  ///< Studies that stay in, as predictions are for cohorts.
  std::size_t unfitted = 0;      ///< Studies without which there was no converged fit.
};

/// Leaves out each study of the evidence's `cutoff_tables`, and predicts its accuracy at its own
/// cut-offs. Of the options it reads the prior, tails and seed.
std::vector<CutoffBacktest> backtest_cutoffs(const Evidence& evidence,
                                             const BenefitOptions& options = {},
                                             const RunControl& control = {});

}  // namespace metabenefit
