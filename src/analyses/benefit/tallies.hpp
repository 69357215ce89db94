#pragma once

#include <span>

#include "mcmc/runs.hpp"
#include "numeric/arrays.hpp"

// What is counted over the draws of a setting, as totals by run.
namespace metabenefit::analyses::benefit {

/// What a test gains at one threshold over the two default policies.
struct Gains {
  numeric::Sum over_none;
  numeric::Sum over_all;
};

/// For each of `gains`, the draws in which both are positive.
void total_useful(std::span<const Gains> gains, std::span<double> totals);

enum class Policy { treat_none, treat_all, test };

/// For each of `gains`, what its policy loses to the one that is best in a draw.
void total_regret(std::span<const Gains> gains, std::span<const Policy> policies,
                  std::span<double> totals);

/// The draws that each test wins, then treating all, then treating none. Equal tests share a win.
void total_wins(std::span<const Gains> tests, std::span<const double> prevalence, double threshold,
                std::span<double> totals);

}  // namespace metabenefit::analyses::benefit
