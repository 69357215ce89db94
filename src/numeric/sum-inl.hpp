// A `Sum` of two arrays, worked out for the lanes from one place on.
#if defined(METABENEFIT_SUM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_SUM_INL
#undef METABENEFIT_SUM_INL
#else
#define METABENEFIT_SUM_INL
#endif

#include "numeric/arrays.hpp"
#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::numeric::HWY_NAMESPACE {

HWY_INLINE Lanes value_at(const Sum& x, std::size_t i) {
  return x.a.factor * load(&x.a.values[i]) + (x.b.factor * load(&x.b.values[i]) + x.shift);
}

HWY_INLINE Lanes both_positive(const Sum& first, const Sum& second, std::size_t i) {
  return select(hn::And(0.0 < value_at(first, i), 0.0 < value_at(second, i)), 1.0, 0.0);
}

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
