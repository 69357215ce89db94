#pragma once

#include <optional>
#include <span>
#include <vector>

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

  /// Each fills `out` and returns it.
  const mcmc::Series& net_benefit(double threshold, mcmc::Series& out) const;
  /// From the negatives alone, so it suffers no cancellation and is exactly 0 if there are none.
  const mcmc::Series& gain_over_treating_all(double threshold, mcmc::Series& out) const;
  /// 1 where the test beats both treating all and treating none, and 0 elsewhere.
  const mcmc::Series& is_useful(double threshold, mcmc::Series& out, mcmc::Series& spare) const;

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
  /// Without its interval, which costs as much as the rest.
  Estimate mean_net_benefit(const SettingDraws& setting, double threshold);
  /// The share of draws in which the test beats both treating all and treating none.
  Estimate p_useful(const SettingDraws& setting, double threshold);
  /// Against treating all.
  Estimate difference(const SettingDraws& setting, double threshold);
  /// Net benefit over the prevalence.
  Estimate standardised(const SettingDraws& setting, double threshold);
  /// Its median.
  Estimate relative_utility(const SettingDraws& setting, double threshold);
  /// What knowing the setting's truth would gain, in net true positives per 1,000 patients.
  Estimate value_of_truth(const SettingDraws& setting, double threshold);

 private:
  mcmc::Summariser summarise_;
  mcmc::Series first_;
  mcmc::Series second_;
};

/// The three rates and the four cells.
void add_rates(const SettingDraws& setting, mcmc::Summariser& summarise, Performance& performance);
/// The positive rate, the predictive values and the likelihood ratios.
void add_predictive(const SettingDraws& setting, mcmc::Summariser& summarise,
                    Performance& performance);

/// Whose performance is summarised, which settles the quantities that it has.
enum class Scope { summary, new_setting, local };

/// With `few` of the setting's draws, the curve's intervals rest on those alone, which is quicker.
Performance summarise_performance(const SettingDraws& setting, std::span<const double> thresholds,
                                  Scope scope, numeric::Runner& runner,
                                  const SettingDraws* few = nullptr);

}  // namespace metabenefit::analyses::benefit
