#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analyses/benefit/tallies.hpp"
#include "mcmc/summary.hpp"
#include "metabenefit/benefit.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::analyses::benefit {

/// Draws of one setting: its rates, and the share of its patients in each cell.
struct SettingDraws {
  SettingDraws() = default;
  /// From the logits of prevalence, sensitivity and specificity; only the first is needed where
  /// the test is the same as a default policy. A known prevalence replaces the first.
  SettingDraws(std::vector<mcmc::Series> logits, SameAs same_as,
               std::optional<double> known_prevalence);

  /// For logits that were of the positive rate and the two predictive values.
  void transpose();

  /// With from `fewest` to twice as many draws of the prevalence and the cells, and no others.
  [[nodiscard]] SettingDraws thinned(std::size_t fewest) const;

  /// Net benefit.
  [[nodiscard]] numeric::Sum over_none(double threshold) const;
  /// From the negatives alone, so it suffers no cancellation and is exactly 0 if there are none.
  [[nodiscard]] numeric::Sum over_all(double threshold) const;

  [[nodiscard]] Gains gains(double threshold) const {
    return {over_none(threshold), over_all(threshold)};
  }

  /// Each fills `out` and returns it.
  const mcmc::Series& net_benefit(double threshold, mcmc::Series& out) const;
  /// 1 where the test beats both treating all and treating none, and 0 elsewhere.
  const mcmc::Series& is_useful(double threshold, mcmc::Series& out) const;

  double harm = 0;  ///< Of the test itself, per patient.
  mcmc::Series prevalence;
  mcmc::Series sensitivity;
  mcmc::Series specificity;
  mcmc::Series tp;
  mcmc::Series fp;
  mcmc::Series fn;
  mcmc::Series tn;
};

/// Summaries of a setting's net benefit, with memory of its own: use one per thread.
class BenefitSummariser {
 public:
  mcmc::Summariser& plain() { return summarise_; }
  Estimate net_benefit(const SettingDraws& setting, double threshold);
  /// At each threshold, without the intervals, which cost far more.
  std::vector<Estimate> mean_net_benefits(const SettingDraws& setting,
                                          std::span<const double> thresholds);
  /// The share of draws in which the test beats both treating all and treating none.
  Estimate p_useful(const SettingDraws& setting, double threshold) {
    return p_useful(setting, {&threshold, 1})[0];
  }
  std::vector<Estimate> p_useful(const SettingDraws& setting, std::span<const double> thresholds);
  /// Of each test, then of treating all and of treating none.
  std::vector<Estimate> chances_of_being_best(std::span<const SettingDraws> tests,
                                              double threshold);
  /// Its median.
  Estimate relative_utility(const SettingDraws& setting, double threshold);
  /// At each threshold, what knowing the four cells would gain, in net true positives per 1,000
  /// patients.
  std::vector<Estimate> value_of_truth(const SettingDraws& setting,
                                       std::span<const double> thresholds);

 private:
  mcmc::Summariser summarise_;
  mcmc::Series values_;
  mcmc::Series totals_;
};

/// The three rates and the four cells.
void add_rates(const SettingDraws& setting, mcmc::Summariser& summarise, Performance& performance);
/// The positive rate, the predictive values and the likelihood ratios.
void add_predictive(const SettingDraws& setting, mcmc::Summariser& summarise,
                    Performance& performance);

/// Whose performance is summarised, which settles the quantities that it has.
enum class Scope { summary, new_setting, local };

/// The curve's intervals rest on at least `fewest` of the draws, or on all.
Performance summarise_performance(const SettingDraws& setting, std::span<const double> thresholds,
                                  Scope scope, numeric::Runner& runner,
                                  std::size_t fewest = SIZE_MAX);
/// Of the summary only its rates and net benefit, and of a new setting only P(useful).
Performance summarise_briefly(const SettingDraws& setting, std::span<const double> thresholds,
                              Scope scope);

}  // namespace metabenefit::analyses::benefit
