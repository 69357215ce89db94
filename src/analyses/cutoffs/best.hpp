#pragma once

#include <optional>
#include <vector>

#include "analyses/cutoffs/model.hpp"

namespace metabenefit::analyses::cutoffs {

/// A cut-off is nearly as good as the best if it loses no more than both of these: net benefit, and
/// a share of the best's.
inline constexpr double kNegligibleLoss = 0.001;
inline constexpr double kNegligibleShare = 0.02;

/// Draws of one setting, seen at every candidate for the best cut-off.
class CutoffSearch {
 public:
  /// The model, the rising candidates and the effects must outlive it. Without `with_draws` it
  /// knows means alone, which is quicker.
  CutoffSearch(const CutoffModel& model, const std::vector<double>& candidates,
               const std::vector<mcmc::Series>& effects, std::optional<double> known_prevalence,
               bool with_draws, numeric::Runner& runner);

  /// At rising thresholds, with means alone for net benefit, and no losses.
  [[nodiscard]] std::vector<BestCutoff> best(const std::vector<double>& thresholds,
                                             double harm) const;
  /// The expected net benefit of one of the candidates.
  [[nodiscard]] double expected(double cutoff, double threshold, double harm) const;
  /// That of each, with its interval.
  [[nodiscard]] std::vector<Estimate> profile(double threshold, double harm) const;
  [[nodiscard]] double prevalence() const { return prevalence_; }

 private:
  /// The shares of all patients that are true and false positives.
  struct Cells {
    float tp, fp;
  };

  [[nodiscard]] double mean_benefit(std::size_t candidate, double threshold) const;
  [[nodiscard]] std::vector<Interval> intervals_over_draws(
      const std::vector<double>& thresholds) const;

  const std::vector<double>* candidates_;
  bool falls_;  ///< Whether a higher cut-off leaves fewer positives.
  double prevalence_ = 0;
  std::vector<double> tp_, fp_;  ///< The means, by candidate.
  std::size_t kept_;
  std::vector<Cells> draws_;  ///< [candidate][kept draw]
};

}  // namespace metabenefit::analyses::cutoffs
