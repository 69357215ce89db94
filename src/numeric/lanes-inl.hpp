// `Lanes`: one processor vector of doubles with the arithmetic of a number. Kernels are written
// once over this type. Highway includes this file once per instruction set, hence the guard.
#if defined(METABENEFIT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_LANES_INL
#undef METABENEFIT_LANES_INL
#else
#define METABENEFIT_LANES_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "numeric/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::numeric::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using LaneTag = hn::CappedTag<double, kBatch>;
using LaneMask = hn::Mask<LaneTag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(LaneTag());

/// kLanes doubles, which start undefined. A plain double fills them all.
struct Lanes {
  hn::Vec<LaneTag> raw;

  Lanes() = default;
  HWY_INLINE Lanes(hn::Vec<LaneTag> vector) : raw(vector) {}
  HWY_INLINE Lanes(double value) : raw(hn::Set(LaneTag(), value)) {}
};

HWY_INLINE Lanes load(const double* from) { return hn::LoadU(LaneTag(), from); }
HWY_INLINE void store(Lanes x, double* to) { hn::StoreU(x.raw, LaneTag(), to); }

HWY_INLINE Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Lanes operator/(Lanes a, Lanes b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Lanes& a, Lanes b) { a = a + b; }
HWY_INLINE void operator-=(Lanes& a, Lanes b) { a = a - b; }
HWY_INLINE void operator*=(Lanes& a, Lanes b) { a = a * b; }

HWY_INLINE LaneMask operator<(Lanes a, Lanes b) { return hn::Lt(a.raw, b.raw); }
HWY_INLINE Lanes select(LaneMask mask, Lanes yes, Lanes no) {
  return hn::IfThenElse(mask, yes.raw, no.raw);
}
HWY_INLINE Lanes max(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Lanes abs(Lanes x) { return hn::Abs(x.raw); }
HWY_INLINE Lanes sqrt(Lanes x) { return hn::Sqrt(x.raw); }
HWY_INLINE double sum(Lanes x) { return hn::GetLane(hn::SumOfLanes(LaneTag(), x.raw)); }

/// Arguments are clamped to the range in which the result is a normal number.
HWY_INLINE Lanes exp(Lanes x) {
  return hn::Exp(LaneTag(), hn::Min(max(x, -700.0).raw, Lanes(700.0).raw));
}
/// For positive finite arguments only; others give an arbitrary number.
HWY_INLINE Lanes log(Lanes x) { return hn::Log(LaneTag(), x.raw); }

/// The logistic function and its integral, which share one exponential.
struct Logistic {
  HWY_INLINE explicit Logistic(Lanes logit) : x(logit), decay(exp(-abs(logit))) {}
  [[nodiscard]] HWY_INLINE Lanes probability() const {
    return select(x < 0.0, decay, 1.0) / (1.0 + decay);
  }
  /// log(1 + exp(x)), to an absolute error of about 1e-16.
  [[nodiscard]] HWY_INLINE Lanes softplus() const { return max(x, 0.0) + log(1.0 + decay); }

  Lanes x;
  Lanes decay;
};

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
