#pragma once

#include <optional>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit::analyses::cutoffs {

/// The cut-offs of one table, and the scale w on which the model has them: standardised over all
/// rows, and signed so that a higher w leaves fewer positives.
class Scale {
 public:
  enum class Kind { logarithm, plain, logit };

  /// The table has at least two different cut-offs.
  Scale(const CutoffTable& table, bool of_risks);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] double w(double cutoff) const { return (transformed(cutoff) - mean_) / signed_sd_; }
  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double signed_sd() const { return signed_sd_; }

  /// Each once, rising.
  [[nodiscard]] const std::vector<double>& reported() const { return reported_; }
  [[nodiscard]] Interval range() const { return {reported_.front(), reported_.back()}; }
  [[nodiscard]] bool covers(double cutoff) const {
    return cutoff >= range().lower && cutoff <= range().upper;
  }
  /// Whether equal ratios suit the range better than equal steps.
  [[nodiscard]] bool is_wide() const {
    return kind_ == Kind::logarithm && spans_ratios_from(range().lower);
  }

  /// Whether they would, but for a lowest cut-off of 0.
  [[nodiscard]] bool is_skewed_from_zero() const {
    return range().lower == 0 && spans_ratios_from(reported_[1]);
  }

  /// Up to about so many round values within the range, rising, and no finer than those reported.
  [[nodiscard]] std::vector<double> round_values(std::size_t wanted) const;
  /// From one end of the range to the other, in equal steps or, if it is wide, equal ratios.
  [[nodiscard]] std::vector<double> evenly(std::size_t count) const;
  /// At which results are given unasked.
  [[nodiscard]] std::vector<double> grid() const;

 private:
  [[nodiscard]] double transformed(double cutoff) const;
  [[nodiscard]] bool spans_ratios_from(double lowest) const;

  std::vector<double> reported_;
  Kind kind_;
  double mean_ = 0;
  double signed_sd_ = 1;
};

/// The cut-off that more studies report than any other, if there is one.
std::optional<double> most_reported(const CutoffTable& table);

/// Sorts the values, and keeps each once.
std::vector<double> distinct(std::vector<double> values);

}  // namespace metabenefit::analyses::cutoffs
