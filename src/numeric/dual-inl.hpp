// Lanes that carry their derivatives by a few inputs along: forward differentiation.
#if defined(METABENEFIT_DUAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_DUAL_INL
#undef METABENEFIT_DUAL_INL
#else
#define METABENEFIT_DUAL_INL
#endif

#include <array>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::numeric::HWY_NAMESPACE {

template <std::size_t N>
struct Dual {
  Lanes value;
  std::array<Lanes, N> by;

  HWY_INLINE static Dual constant(Lanes value) { return input(value, N); }
  HWY_INLINE static Dual input(Lanes value, std::size_t number) {
    Dual result;
    result.value = value;
    for (std::size_t i = 0; i < N; ++i) result.by[i] = i == number ? 1.0 : 0.0;
    return result;
  }

  /// From one with no more inputs.
  template <std::size_t M>
  HWY_INLINE static Dual of(const Dual<M>& x) {
    Dual result = constant(x.value);
    for (std::size_t i = 0; i < M; ++i) result.by[i] = x.by[i];
    return result;
  }

  /// A function of this, from its value and slope.
  [[nodiscard]] HWY_INLINE Dual through(Lanes to, Lanes slope) const {
    Dual result;
    result.value = to;
    for (std::size_t i = 0; i < N; ++i) result.by[i] = slope * by[i];
    return result;
  }
};

template <std::size_t N>
HWY_INLINE Dual<N> operator+(Dual<N> a, const Dual<N>& b) {
  a.value += b.value;
  for (std::size_t i = 0; i < N; ++i) a.by[i] += b.by[i];
  return a;
}
template <std::size_t N>
HWY_INLINE Dual<N> operator-(Dual<N> a, const Dual<N>& b) {
  a.value -= b.value;
  for (std::size_t i = 0; i < N; ++i) a.by[i] -= b.by[i];
  return a;
}
template <std::size_t N>
HWY_INLINE Dual<N> operator*(const Dual<N>& a, const Dual<N>& b) {
  Dual<N> result = a.through(a.value * b.value, b.value);
  for (std::size_t i = 0; i < N; ++i) result.by[i] += a.value * b.by[i];
  return result;
}

template <std::size_t N>
HWY_INLINE Dual<N> operator+(Dual<N> a, double b) {
  a.value += b;
  return a;
}
template <std::size_t N>
HWY_INLINE Dual<N> operator-(double a, const Dual<N>& b) {
  return b.through(a - b.value, -1.0);
}
template <std::size_t N>
HWY_INLINE Dual<N> operator*(double a, const Dual<N>& b) {
  return b.through(a * b.value, a);
}

HWY_INLINE double inverse(double x) { return 1 / x; }
HWY_INLINE Lanes inverse(Lanes x) { return 1.0 / x; }
template <std::size_t N>
HWY_INLINE Dual<N> inverse(const Dual<N>& x) {
  const Lanes value = inverse(x.value);
  return x.through(value, -value * value);
}
template <std::size_t N>
HWY_INLINE Dual<N> sqrt(const Dual<N>& x) {
  const Lanes root = sqrt(x.value);
  return x.through(root, 0.5 / root);
}
template <std::size_t N>
HWY_INLINE Dual<N> exp(const Dual<N>& x) {
  const Lanes value = exp(x.value);
  return x.through(value, value);
}
template <std::size_t N>
HWY_INLINE Dual<N> log(const Dual<N>& x) {
  return x.through(log(x.value), inverse(x.value));
}

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
