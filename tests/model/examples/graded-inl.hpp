// The likelihood of Grades.
#if defined(METABENEFIT_GRADED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_GRADED_INL
#undef METABENEFIT_GRADED_INL
#else
#define METABENEFIT_GRADED_INL
#endif

#include "model/examples/graded.hpp"
#include "model/kernel/seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

using model::kernel::HWY_NAMESPACE::SettingLanes;
using numeric::HWY_NAMESPACE::exp;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::log;
using numeric::HWY_NAMESPACE::Logistic;

class GradedLanes {
 public:
  using Data = testing::Grades;
  static constexpr std::size_t kParameters = 2;

  HWY_INLINE GradedLanes(const Data& data, const std::array<Lanes, kParameters>& parameters)
      : data_(&data), cuts_{-1.0, parameters[0], 1.0}, stray_(parameters[1]) {}

  [[nodiscard]] HWY_INLINE Lanes observe(const SettingLanes& setting) const {
    const std::array<double, 4>& counts = data_->counts[setting.place.index];
    const Lanes slope = exp(setting.effects[1]);
    std::array<Lanes, 5> above{1.0, 0.0, 0.0, 0.0, 0.0};
    for (std::size_t c = 0; c < 3; ++c)
      above[c + 1] = Logistic(setting.effects[0] - slope * cuts_[c]).probability();

    Lanes total = 0.0;
    std::array<Lanes, 4> by_chance;
    for (std::size_t g = 0; g < 4; ++g) {
      const Lanes share = above[g] - above[g + 1];
      const Lanes chance = share + stray_ * (0.25 - share);
      by_chance[g] = counts[g] / chance;
      setting.by_parameters[1] += by_chance[g] * (0.25 - share);
      if (setting.with_density) total += counts[g] * log(chance);
    }
    setting.score[0] = setting.score[1] = 0.0;
    for (std::size_t c = 0; c < 3; ++c) {
      const Lanes by_logit =
          (by_chance[c + 1] - by_chance[c]) * (1.0 - stray_) * above[c + 1] * (1.0 - above[c + 1]);
      setting.score[0] += by_logit;
      setting.score[1] -= by_logit * slope * cuts_[c];
      if (c == 1) setting.by_parameters[0] -= by_logit * slope;
    }
    return total;
  }

 private:
  const Data* data_;
  std::array<Lanes, 3> cuts_;
  Lanes stray_;
};

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
