// `Lanes`: one processor vector of doubles with the arithmetic of a number. Kernels are written
// once over this type. Highway includes this file once per instruction set, hence the guard.
#if defined(METABENEFIT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_LANES_INL
#undef METABENEFIT_LANES_INL
#else
#define METABENEFIT_LANES_INL
#endif

#include <hwy/highway.h>

#include <numbers>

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

HWY_INLINE Lanes min(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }

using BitsTag = hn::RebindToUnsigned<LaneTag>;
HWY_INLINE hn::Vec<BitsTag> as_bits(Lanes x) { return hn::BitCast(BitsTag(), x.raw); }
HWY_INLINE Lanes from_bits(hn::Vec<BitsTag> bits) { return hn::BitCast(LaneTag(), bits); }

// Samplers spend half their time in the functions below. Highway's serve every argument, and take
// twice as long.

/// exp(x) as a fraction, to 2e-15, for x from -700 to 700. With x = k log 2 + r, it is 2^k times
/// Pade's approximant of exp(r). A logistic function then needs no second division.
struct Exponential {
  HWY_INLINE explicit Exponential(Lanes x) {
    // Adding this rounds to a whole number, which is left in the lowest bits.
    constexpr double kRounder = 0x1.8p52;
    const Lanes rounded = x * std::numbers::log2e + kRounder;
    const Lanes k = rounded - kRounder;
    const Lanes r = (x - k * 0x1.62e42fefa3800p-1) - k * 0x1.ef35793c76730p-45;
    const Lanes square = r * r;
    const Lanes even = 1.0 + square * (1.0 / 9 + square * (1.0 / 1008));
    const Lanes odd = 0.5 + square * (1.0 / 72 + square * (1.0 / 30240));
    above = from_bits(hn::Add(as_bits(even + r * odd), hn::ShiftLeft<52>(as_bits(rounded))));
    below = even - r * odd;
  }

  Lanes above;
  Lanes below;
};

/// For positive normal numbers only; others give an arbitrary one. With x = 2^k m and m near 1, it
/// takes the series of log m in (m - 1) / (m + 1).
HWY_INLINE Lanes log(Lanes x) {
  const auto least = as_bits(1 / std::numbers::sqrt2);
  const auto exponent = hn::ShiftRight<52>(hn::Add(as_bits(x), hn::Sub(as_bits(1.0), least)));
  const Lanes m =
      from_bits(hn::Sub(hn::Add(as_bits(x), as_bits(1.0)), hn::ShiftLeft<52>(exponent)));
  const Lanes k = from_bits(hn::Or(exponent, as_bits(0x1p52))) - (0x1p52 + 1023);
  const Lanes s = (m - 1.0) / (m + 1.0);
  const Lanes a = s * s;
  const Lanes b = a * a;
  const Lanes series =
      (2.0 / 3 + a * (2.0 / 5)) + b * (2.0 / 7 + a * (2.0 / 9)) +
      b * b * ((2.0 / 11 + a * (2.0 / 13)) + b * (2.0 / 15 + a * (2.0 / 17) + b * (2.0 / 19)));
  return k * std::numbers::ln2 + s * (2.0 + a * series);
}

/// Arguments are clamped to the range in which the result is a normal number.
HWY_INLINE Lanes exp(Lanes x) {
  const Exponential fraction(min(max(x, -700.0), 700.0));
  return fraction.above / fraction.below;
}

/// The cosine and sine of an angle from -4.5 to 4.5, by the series of a quarter of it. Up to
/// half a turn, they are right to 1e-14.
struct Turn {
  HWY_INLINE explicit Turn(Lanes angle) {
    const Lanes x = 0.25 * angle;
    const Lanes a = x * x;
    const Lanes b = a * a;
    cosine =
        (1.0 - a * (1.0 / 2)) + b * (1.0 / 24 - a * (1.0 / 720)) +
        b * b *
            ((1.0 / 40320 - a * (1.0 / 3628800)) + b * (1.0 / 479001600 - a * (1.0 / 87178291200)));
    sine = x * ((1.0 - a * (1.0 / 6)) + b * (1.0 / 120 - a * (1.0 / 5040)) +
                b * b *
                    ((1.0 / 362880 - a * (1.0 / 39916800)) +
                     b * (1.0 / 6227020800 - a * (1.0 / 1307674368000))));
    for (int doubling = 0; doubling < 2; ++doubling) {
      const Lanes twice = sine + sine;
      const Lanes product = twice * cosine;
      cosine = 1.0 - twice * sine;
      sine = product;
    }
  }

  Lanes cosine;
  Lanes sine;
};

/// The logistic function and its integral, which share one exponential.
struct Logistic {
  HWY_INLINE explicit Logistic(Lanes logit) : x(logit) {
    const Exponential decay(max(-abs(logit), -700.0));
    const Lanes scale = 1.0 / (decay.above + decay.below);
    smaller = decay.above * scale;
    larger = decay.below * scale;
  }
  [[nodiscard]] HWY_INLINE Lanes probability() const { return select(x < 0.0, smaller, larger); }
  /// One minus the probability, without cancellation.
  [[nodiscard]] HWY_INLINE Lanes complement() const { return select(x < 0.0, larger, smaller); }
  /// log(1 + exp(x)), to an absolute error of about 2e-16.
  [[nodiscard]] HWY_INLINE Lanes softplus() const { return max(x, 0.0) - log(larger); }

  Lanes x;
  Lanes smaller;
  Lanes larger;
};

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
