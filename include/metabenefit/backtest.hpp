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

}  // namespace metabenefit
