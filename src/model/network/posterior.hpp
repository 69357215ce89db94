#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "model/network/rough.hpp"

namespace metabenefit::model::network {

/// The exact posterior of a network, in coordinates that make it nearly standard normal. A
/// gradient's cost is linear in the rows, however many tests a setting ran.
class NetworkPosterior final : public kernel::NamedPosterior {
 public:
  /// The model must outlive it.
  explicit NetworkPosterior(const NetworkModel& model);

  [[nodiscard]] const std::vector<std::string>& names() const override { return names_; }
  [[nodiscard]] std::span<const mcmc::Guess> guesses() const override { return guesses_; }
  [[nodiscard]] std::size_t effects() const override { return effects_; }
  void evaluate(const double* position, const mcmc::Evaluation& out) const override;

  [[nodiscard]] const NetworkModel& model() const { return *model_; }
  [[nodiscard]] const covariance::Unstructured& covariance() const { return covariance_; }
  [[nodiscard]] const RoughMargin& rough(std::size_t margin) const { return rough_[margin]; }
  [[nodiscard]] double rows_of(std::size_t test) const { return rows_[test]; }
  [[nodiscard]] double share_of(std::size_t test) const { return rows_[test] / all_rows_; }
  /// Whether its coordinates are those of the shared covariance and the departures' together.
  [[nodiscard]] bool sums_spreads() const { return sums_spreads_; }
  /// If so, what the studies show of the correlation of sensitivity and specificity given
  /// prevalence.
  [[nodiscard]] mcmc::Guess whole_correlation() const { return whole_correlation_; }

 private:
  kernel::RoughPopulation guess_covariance();
  void guess_departures();
  void guess_summed_spreads(const kernel::RoughPopulation& shared);
  void guess_whole_correlation(double by_prevalence, double sds);

  const NetworkModel* model_;
  covariance::Unstructured covariance_;
  std::vector<std::string> names_;
  std::vector<double> rows_;
  double all_rows_ = 0;
  bool sums_spreads_ = false;
  mcmc::Guess whole_correlation_;
  std::size_t effects_ = 0;
  std::array<RoughMargin, kMargins> rough_;
  std::vector<mcmc::Guess> guesses_;
};

}  // namespace metabenefit::model::network
