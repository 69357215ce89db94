#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/kernel/seams.hpp"

namespace metabenefit::model::covariance {

/// The place of entry (row, column < row) in a strict lower triangle stored by rows.
constexpr std::size_t pair_index(std::size_t row, std::size_t column) {
  return row * (row - 1) / 2 + column;
}

/// The product of these distributions, restricted to positive-definite matrices.
struct CovariancePrior {
  std::vector<Distribution> variances;
  std::vector<Distribution> correlations;  ///< By pair_index.
  /// Inverse Wishart with as many degrees of freedom as effects, in place of all the others.
  bool wishart = false;
  double wishart_scale = 0.1;
  /// Which of `variances` are instead half-normal priors of the standard deviation. May be empty.
  std::vector<bool> on_sd;

  [[nodiscard]] bool is_on_sd(std::size_t row) const { return row < on_sd.size() && on_sd[row]; }
  [[nodiscard]] Distribution correlation_bounds(std::size_t row, std::size_t column) const {
    const Distribution& own = correlations[pair_index(row, column)];
    return own.family == Family::uniform ? own : Distribution{Family::uniform, -1, 1};
  }
  bool operator==(const CovariancePrior&) const = default;
};

/// Any positive-definite matrix. Its parameters are the variances, then the correlations.
class Unstructured final : public kernel::CovarianceModel {
 public:
  /// The prior may go on to further effects, which are ignored.
  Unstructured(std::vector<std::string> effects, CovariancePrior prior);

  [[nodiscard]] std::size_t size() const { return effects_.size(); }
  [[nodiscard]] const CovariancePrior& prior() const { return prior_; }
  /// Where the data hold a mean, a narrow prior on its intercept ties the slopes. A correlation's
  /// coordinate is divided by the root of 1 + this * (its row's sd / its column's residual sd)^2.
  /// By pair_index, and empty if no intercept has a narrow prior.
  [[nodiscard]] std::span<const double> narrowing() const { return narrowing_; }

  [[nodiscard]] std::vector<std::string> names() const override;
  std::vector<mcmc::Guess> prepare(std::span<const kernel::VaryingEffect> effects,
                                   const kernel::RoughPopulation& rough) override;

 private:
  std::vector<std::string> effects_;
  CovariancePrior prior_;
  std::vector<double> narrowing_;
};

}  // namespace metabenefit::model::covariance
