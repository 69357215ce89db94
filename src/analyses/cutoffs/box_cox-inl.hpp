// The shape of a group's curve: h(w, lambda) = (exp(lambda w) - 1) / lambda.
#if defined(METABENEFIT_BOX_COX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_BOX_COX_INL
#undef METABENEFIT_BOX_COX_INL
#else
#define METABENEFIT_BOX_COX_INL
#endif

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::abs;
using numeric::HWY_NAMESPACE::exp;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::select;

/// For one lambda in each lane.
class BoxCox {
 public:
  struct Value {
    Lanes h, by_lambda;
  };

  /// Nearer to 0 than this, the formula would lose its digits.
  HWY_INLINE explicit BoxCox(Lanes lambda)
      : lambda_(select(abs(lambda) < 1e-6, 1e-6, lambda)), inverse_(1.0 / lambda_) {}

  [[nodiscard]] HWY_INLINE Value at(double w) const {
    const Lanes power = exp(lambda_ * w);
    const Lanes h = (power - 1.0) * inverse_;
    return {h, (w * power - h) * inverse_};
  }

 private:
  Lanes lambda_;
  Lanes inverse_;
};

}  // namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
