#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "model/covariance/unstructured.hpp"
#include "model/kernel/posterior.hpp"
#include "model/observation/binomial.hpp"

// The observation of the model of all cut-offs. A study's effects are its logit prevalence, unless
// no study gives one; logit sensitivity and logit specificity at w = 0; and the logarithms of their
// slopes. The groups are those with the condition and those without, in that order.
namespace metabenefit::analyses::cutoffs {

inline constexpr std::size_t kGroups = 2;
/// A study's effects, without prevalence.
inline constexpr std::size_t kCurveEffects = 2 * kGroups;

/// The shape of a curve, for one number. box_cox-inl.hpp has it in vector lanes.
inline double box_cox(double w, double lambda) {
  return lambda == 0 ? w : std::expm1(lambda * w) / lambda;
}

/// So many of a group were positive at the standardised cut-off w.
struct Positives {
  double w = 0;
  double count = 0;
};

/// What one study saw of one group. Positives do not rise with w.
struct GroupCounts {
  double size = 0;
  std::vector<Positives> by_rising_w;
};

/// Counts between successive cut-offs, which are multinomial in each study and group.
class Curves final : public model::kernel::ObservationModel {
 public:
  /// A cut-off, with the patients who lie between it and its two neighbours.
  struct Knot {
    double w, before, after;
  };
  /// Where a group's counts say most, and there the tangent of slope * h(w, lambda).
  struct Ridge {
    double w = 0;
    double constant = 0, by_log_slope = 0, by_lambda = 0;
  };
  struct Group {
    std::size_t first = 0, end = 0;  ///< Among the knots.
    Ridge ridge;
  };
  struct Setting {
    model::observation::Binomial prevalence;
    std::array<Group, kGroups> groups;
  };

  void add(const model::observation::Binomial& prevalence,
           const std::array<GroupCounts, kGroups>& groups);

  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
  [[nodiscard]] const std::vector<Knot>& knots() const { return knots_; }

  [[nodiscard]] bool suits(const model::kernel::ModelStructure& structure) const override;
  [[nodiscard]] std::span<const model::kernel::ScalarParameter> parameters() const override {
    return shapes_;
  }
  void anchor(const model::kernel::RoughValues& rough) override;

 private:
  using Law = model::kernel::ScalarParameter::Law;

  Group add_group(const GroupCounts& counts);

  std::vector<Setting> settings_;
  std::vector<Knot> knots_;
  std::array<model::kernel::ScalarParameter, kGroups> shapes_{
      {{"lambda1", Law::normal, 0, 0.5}, {"lambda0", Law::normal, 0, 0.5}}};
};

/// For the fastest instruction set that the processor has, and four or five effects.
model::kernel::ModelKernel<Curves, model::covariance::Unstructured> curves_kernel(
    std::size_t effects);

}  // namespace metabenefit::analyses::cutoffs
