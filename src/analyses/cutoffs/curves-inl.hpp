// The likelihood of Curves, in vector lanes.
#if defined(METABENEFIT_CURVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_CURVES_INL
#undef METABENEFIT_CURVES_INL
#else
#define METABENEFIT_CURVES_INL
#endif

#include <algorithm>
#include <limits>

#include "analyses/cutoffs/box_cox-inl.hpp"
#include "analyses/cutoffs/curves.hpp"
#include "model/kernel/seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE {

using model::kernel::SettingPlace;
using model::kernel::HWY_NAMESPACE::SettingLanes;
using numeric::HWY_NAMESPACE::log;
using numeric::HWY_NAMESPACE::Logistic;
using numeric::HWY_NAMESPACE::max;

/// In either group, logit P(positive) = level - slope * h(w, lambda). The level is logit
/// sensitivity, or minus logit specificity.
class CurveLanes {
 public:
  using Data = Curves;
  static constexpr std::size_t kParameters = kGroups;
  static constexpr std::size_t kTrailing = kGroups;

  /// For each group, the derivatives of its offset.
  struct Bend {
    std::array<Lanes, kGroups> by_log_slope, by_lambda;
  };

  HWY_INLINE CurveLanes(const Curves& data, const std::array<Lanes, kParameters>& lambdas)
      : settings_(data.settings().data()),
        knots_(data.knots().data()),
        lambdas_(lambdas),
        shapes_{BoxCox(lambdas[0]), BoxCox(lambdas[1])} {}

  [[nodiscard]] HWY_INLINE Lanes observe(const SettingLanes& setting) const {
    const std::size_t levels = setting.place.size - kCurveEffects;
    Lanes total = 0.0;
    if (levels > 0) {
      const model::observation::Binomial& count = settings_[setting.place.index].prevalence;
      const Logistic prevalence(setting.effects[0]);
      setting.score[0] = count.successes - count.trials * prevalence.probability();
      if (setting.with_density)
        total = count.successes * prevalence.x - count.trials * prevalence.softplus();
    }
    for (std::size_t g = 0; g < kGroups; ++g) total += observe_group(setting, g, levels + g);
    return total;
  }

  /// A large study pins level - slope * h at its own cut-offs, which is curved in the log slope.
  HWY_INLINE Bend bend(const SettingPlace& place, const Lanes* effects, Lanes* offsets) const {
    const std::size_t levels = place.size - kCurveEffects;
    offsets[0] = 0.0;
    Bend result;
    for (std::size_t g = 0; g < kGroups; ++g) {
      const Curves::Ridge& ridge = settings_[place.index].groups[g].ridge;
      const Lanes log_slope = effects[levels + kGroups + g];
      const Lanes slope = exp(log_slope);
      const BoxCox::Value shape = shapes_[g].at(ridge.w);
      offsets[levels + g] =
          sign_of(g) * (slope * shape.h - ridge.constant - ridge.by_log_slope * log_slope -
                        ridge.by_lambda * lambdas_[g]);
      result.by_log_slope[g] = sign_of(g) * (slope * shape.h - ridge.by_log_slope);
      result.by_lambda[g] = sign_of(g) * (slope * shape.by_lambda - ridge.by_lambda);
    }
    return result;
  }

  HWY_INLINE static void pass_on(const SettingPlace& place, const Bend& bend,
                                 const Lanes* by_offsets, Lanes* by_effects, Lanes* by_parameters) {
    const std::size_t levels = place.size - kCurveEffects;
    for (std::size_t g = 0; g < kGroups; ++g) {
      by_effects[levels + kGroups + g] = by_offsets[levels + g] * bend.by_log_slope[g];
      by_parameters[g] += by_offsets[levels + g] * bend.by_lambda[g];
    }
  }

 private:
  static constexpr double sign_of(std::size_t group) { return group == 0 ? 1 : -1; }

  // With P the chance of being positive, the patients between two cut-offs have the chance
  // P(first) * (1 - P(second)) * (1 - odds(second) / odds(first)), which nothing cancels in.
  [[nodiscard]] HWY_INLINE Lanes observe_group(const SettingLanes& setting, std::size_t g,
                                               std::size_t at) const {
    const Curves::Group& group = settings_[setting.place.index].groups[g];
    const Lanes level = sign_of(g) * setting.effects[at];
    const Lanes slope = exp(setting.effects[at + kGroups]);
    Lanes total = 0.0;
    Lanes by_level = 0.0;
    BoxCox::Value weighted{0.0, 0.0};
    BoxCox::Value last_shape{0.0, 0.0};
    Lanes last_odds = 0.0;
    // Each exponential waits for the last, so each has a loop of its own, whose turns overlap.
    std::array<BoxCox::Value, kBlock> shapes;
    std::array<Lanes, kBlock> logits;
    std::array<Lanes, kBlock> all_odds;
    for (std::size_t i = group.first; i < group.end; ++i) {
      const std::size_t k = (i - group.first) % kBlock;
      if (k == 0) {
        const std::size_t count = std::min(kBlock, group.end - i);
        for (std::size_t m = 0; m < count; ++m) {
          shapes[m] = shapes_[g].at(knots_[i + m].w);
          logits[m] = -max(slope * shapes[m].h - level, -kLargestLogit);
        }
        for (std::size_t m = 0; m < count; ++m) all_odds[m] = exp(logits[m]);
      }
      const double before = knots_[i].before;
      const double after = knots_[i].after;
      const BoxCox::Value shape = shapes[k];
      const Lanes logit = logits[k];
      const Lanes odds = all_odds[k];
      const Lanes by_logit = after - (before + after) * odds / (1.0 + odds);
      if (setting.with_density) total += after * logit - (before + after) * log(1.0 + odds);
      by_level += by_logit;
      weighted.h += by_logit * shape.h;
      weighted.by_lambda += by_logit * shape.by_lambda;
      if (i > group.first && before > 0) {
        const Lanes fall = last_odds - odds;
        const Lanes by_gap = before * odds / fall;
        weighted.h -= by_gap * (shape.h - last_shape.h);
        weighted.by_lambda -= by_gap * (shape.by_lambda - last_shape.by_lambda);
        if (setting.with_density)
          total += select(0.0 < fall, before * log(fall / last_odds), kNever);
      }
      last_shape = shape;
      last_odds = odds;
    }
    setting.score[at] = sign_of(g) * by_level;
    setting.score[at + kGroups] = -slope * weighted.h;
    setting.by_parameters[g] -= slope * weighted.by_lambda;
    return total;
  }

  static constexpr std::size_t kBlock = 32;
  static constexpr double kLargestLogit = 600;  ///< Its odds are still finite.
  static constexpr double kNever = -std::numeric_limits<double>::infinity();

  const Curves::Setting* settings_;
  const Curves::Knot* knots_;
  std::array<Lanes, kGroups> lambdas_;
  std::array<BoxCox, kGroups> shapes_;
};

}  // namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
