// The likelihood of independent binomials, given their logits.
#if defined(METABENEFIT_BINOMIAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_BINOMIAL_INL
#undef METABENEFIT_BINOMIAL_INL
#else
#define METABENEFIT_BINOMIAL_INL
#endif

#include "model/kernel/seams-inl.hpp"
#include "model/observation/binomial.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::observation::HWY_NAMESPACE {

using kernel::HWY_NAMESPACE::SettingLanes;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::Logistic;

/// Returns the score of one binomial, and adds its log likelihood to `total` if that is wanted.
HWY_INLINE Lanes add_binomial(const Binomial& count, Lanes logit, bool with_density, Lanes& total) {
  const Logistic logistic(logit);
  if (with_density) total += count.successes * logit - count.trials * logistic.softplus();
  return count.successes - count.trials * logistic.probability();
}

/// The lanes of Binomials.
class BinomialLanes {
 public:
  using Data = Binomials;
  static constexpr std::size_t kParameters = 0;

  BinomialLanes(const Data& data, const std::array<Lanes, kParameters>& /*parameters*/)
      : counts_(data.counts().data()) {}

  [[nodiscard]] HWY_INLINE Lanes observe(const SettingLanes& setting) const {
    const Binomial* counts = counts_ + setting.place.first;
    Lanes total = 0.0;
    for (std::size_t i = 0; i < setting.place.size; ++i)
      setting.score[i] = add_binomial(counts[i], setting.effects[i], setting.with_density, total);
    return total;
  }

 private:
  const Binomial* counts_;
};

}  // namespace metabenefit::model::observation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
