// The likelihood of counts against an imperfect reference, in vector lanes.
#if defined(METABENEFIT_APPARENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_APPARENT_INL
#undef METABENEFIT_APPARENT_INL
#else
#define METABENEFIT_APPARENT_INL
#endif

#include <limits>

#include "model/kernel/seams-inl.hpp"
#include "model/observation/apparent_cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::observation::HWY_NAMESPACE {

using kernel::HWY_NAMESPACE::SettingLanes;
using numeric::HWY_NAMESPACE::Dual;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::Logistic;
using numeric::HWY_NAMESPACE::select;

/// The lanes of Apparent.
class ApparentLanes {
 public:
  using Data = Apparent;
  static constexpr std::size_t kParameters = Apparent::kMostParameters;
  /// By the sensitivity and specificity of a setting's reference, and the dependence.
  using Moving = Dual<3>;
  using StandIn = Tangent<Moving>;

  HWY_INLINE ApparentLanes(const Data& data, const std::array<Lanes, kParameters>& parameters)
      : settings_(data.settings().data()),
        kinds_(data.references().kinds.data()),
        values_(parameters.data()),
        last_(data.parameters().size() - 1),
        dependence_(&data.parameters().back()),
        is_dependent_(dependence_->is_free() || dependence_->a > 0) {}

  [[nodiscard]] HWY_INLINE std::array<std::size_t, 3> moved_by(
      const kernel::SettingPlace& place) const {
    return {2 * kinds_[place.index], 2 * kinds_[place.index] + 1, last_};
  }

  void stand_in(const kernel::SettingPlace& place, StandIn& found) const {
    if (dependence_->is_free()) return find_stand_in<3>(place, found);
    find_stand_in<2>(place, found);
  }

  [[nodiscard]] HWY_INLINE Lanes observe(const SettingLanes& setting) const {
    const ApparentSetting& counts = settings_[setting.place.index];
    const std::array<std::size_t, 3> at = moved_by(setting.place);
    const Errors<Lanes> errors{values_[at[0]], values_[at[1]], values_[at[2]]};
    std::array<Split<Lanes>, 3> truth;
    for (std::size_t k = 0; k < 3; ++k) {
      const Logistic logistic(setting.effects[k]);
      truth[k] = {logistic.probability(), logistic.complement()};
    }
    const Shares<Lanes> shares(truth, errors, is_dependent_);
    std::array<Lanes, 4> by;
    for (std::size_t c = 0; c < 4; ++c) by[c] = counts.cells[c] / shares.cells[c];
    for (std::size_t side = 0; side < 2; ++side) {
      if (counts.margins[side] == 0) continue;
      const Lanes by_margin = counts.margins[side] / (shares.cells[side] + shares.cells[side + 2]);
      by[side] += by_margin;
      by[side + 2] += by_margin;
    }

    setting.score[0] = by[0] * shares.by_prevalence[0];
    for (std::size_t c = 1; c < 4; ++c) setting.score[0] += by[c] * shares.by_prevalence[c];
    const std::array by_positive{by[0] - by[2], by[1] - by[3]};
    setting.score[1] =
        by_positive[0] * shares.by_sensitivity[0] + by_positive[1] * shares.by_sensitivity[1];
    setting.score[2] =
        -by_positive[0] * shares.by_specificity[0] - by_positive[1] * shares.by_specificity[1];

    const Lanes by_tie = by_positive[0] - by_positive[1];
    // The derivatives of `both_right` by the reference's own rates.
    const Lanes with =
        truth[1].rate + errors.dependence * (shares.diseased.test_ahead - truth[1].rate);
    const Lanes without =
        truth[2].rate + errors.dependence * (shares.healthy.test_ahead - truth[2].rate);
    setting.by_parameters[at[0]] += truth[0].rate * (by[2] - by[3] + by_tie * with);
    setting.by_parameters[at[1]] += truth[0].rest * (by[1] - by[0] + by_tie * without);
    setting.by_parameters[at[2]] += by_tie * (truth[0].rate * shares.diseased.greatest_tie +
                                              truth[0].rest * shares.healthy.greatest_tie);
    if (!setting.with_density) return 0.0;
    // A beta prior reaches references that are no better than chance.
    return select(1.0 < errors.sensitivity + errors.specificity,
                  log_likelihood_of(counts, shares.cells),
                  -std::numeric_limits<double>::infinity());
  }

 private:
  template <std::size_t N>
  HWY_INLINE void find_stand_in(const kernel::SettingPlace& place, StandIn& found) const {
    const std::array<std::size_t, 3> at = moved_by(place);
    const Tangent<Dual<N>> own =
        stand_in_of<Dual<N>>(settings_[place.index],
                             {Dual<N>::input(values_[at[0]], 0), Dual<N>::input(values_[at[1]], 1),
                              Dual<N>::input(values_[at[2]], 2)},
                             is_dependent_);
    for (std::size_t i = 0; i < own.shift.size(); ++i) found.shift[i] = Moving::of(own.shift[i]);
    for (std::size_t i = 0; i < own.precision.size(); ++i)
      found.precision[i] = Moving::of(own.precision[i]);
  }

  const ApparentSetting* settings_;
  const std::size_t* kinds_;
  const Lanes* values_;
  std::size_t last_;
  const kernel::ScalarParameter* dependence_;
  bool is_dependent_;
};

}  // namespace metabenefit::model::observation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
