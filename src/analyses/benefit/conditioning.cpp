#include "analyses/benefit/conditioning.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analyses/benefit/conditioning.cpp"
#include <hwy/foreach_target.h>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::benefit::HWY_NAMESPACE {

using namespace numeric::HWY_NAMESPACE;
using numeric::normal_cdf;
using Values = std::array<double, kLanes>;

HWY_INLINE Lanes clamp(Lanes x, Lanes reach) { return min(max(x, -reach), reach); }

HWY_INLINE Values values_of(Lanes x) {
  Values values;
  store(x, values.data());
  return values;
}

struct Point {
  [[nodiscard]] HWY_INLINE Lanes logit() const { return log(rate / complement); }

  Lanes rate;
  Lanes complement;
  Lanes slope;  ///< Of the rate's logit.
};

/// One `RisingRate` in each lane.
struct Curves {
  HWY_INLINE explicit Curves(const RisingRate* rates) {
    std::array<Values, 7> fields;
    for (std::size_t i = 0; i < kLanes; ++i) {
      const RisingRate& x = rates[i];
      const std::array own{x.first,        x.first_slope, x.share,     x.second,
                           x.second_slope, x.seen.lower,  x.seen.upper};
      for (std::size_t k = 0; k < own.size(); ++k) fields[k][i] = own[k];
      is_mixture |= x.share < 1;
    }
    for (std::size_t k = 0;
         Lanes * field : {&first, &first_slope, &share, &second, &second_slope, &lowest, &highest})
      *field = load(fields[k++].data());
  }

  [[nodiscard]] HWY_INLINE Point at(Lanes s) const {
    Point point{0.0, 0.0, 0.0};
    add(share, first + first_slope * s, first_slope, point);
    if (is_mixture) add(1.0 - share, second + second_slope * s, second_slope, point);
    const Lanes span = highest - lowest;
    point.rate = lowest + span * point.rate;
    point.complement = (1.0 - highest) + span * point.complement;
    point.slope *= span / (point.rate * point.complement);
    return point;
  }

  HWY_INLINE static void add(Lanes share, Lanes logit, Lanes slope, Point& point) {
    const Logistic part(clamp(logit, 300.0));
    point.rate += share * part.probability();
    point.complement += share * part.complement();
    point.slope += share * part.smaller * part.larger * slope;
  }

  Lanes first, first_slope, share, second, second_slope, lowest, highest;
  bool is_mixture = false;
};

// Newton's method kept within a bracket. `step` gives its move from s, and 0 where s will do.
template <class Step>
HWY_INLINE Lanes settle(const Step& step) {
  constexpr double kUnbounded = 1e300;
  Lanes lower = -kUnbounded;
  Lanes upper = kUnbounded;
  Lanes s = 0.0;
  for (int round = 0; round < 80; ++round) {
    const Lanes move = step(s);
    const LaneMask moves = 0.0 < abs(move);
    if (sum(select(moves, 1.0, 0.0)) == 0) break;
    lower = select(0.0 < move, s, lower);
    upper = select(move < 0.0, s, upper);
    const Lanes middle = 0.5 * (lower + upper);
    Lanes next = s + clamp(move, 3.0);
    next = select(hn::And(lower < next, next < upper), next, middle);
    if (round > 8) next = select(upper - lower < kUnbounded / 2, middle, next);
    s = select(moves, next, s);
  }
  return s;
}

struct TowardsLogit {
  HWY_INLINE Lanes operator()(Lanes s) const {
    const Point point = curves.at(s);
    const Lanes gap = wanted - point.logit();
    return select(abs(gap) < 1e-9, 0.0, gap / point.slope);
  }
  const Curves& curves;
  double wanted;
};

Values where_rate_is(const Curves& curves, double value) {
  const double wanted = numeric::logit(value);
  if (std::isinf(wanted)) return values_of(wanted);
  if (!curves.is_mixture) return values_of((wanted - curves.first) / curves.first_slope);
  return values_of(settle(TowardsLogit{curves, wanted}));
}

void at_value(const Curves& curves, double value, Conditioned* out) {
  const Values s = where_rate_is(curves, value);
  const Values slopes = values_of(curves.at(load(s.data())).slope);
  for (std::size_t i = 0; i < kLanes; ++i)
    out[i] = {s[i], -s[i] * s[i] / 2 - std::log(slopes[i]), normal_cdf(s[i]), normal_cdf(-s[i])};
}

void within(const Curves& curves, Interval range, const double* uniforms, Conditioned* out) {
  const Values low = where_rate_is(curves, range.lower);
  const Values high = where_rate_is(curves, range.upper);
  for (std::size_t i = 0; i < kLanes; ++i) {
    // Mirrored into the lower tail, where the normal distribution function keeps its digits.
    const double side = low[i] > 0 ? -1 : 1;
    const double from = normal_cdf(side * low[i]);
    const double to = normal_cdf(side * high[i]);
    const double place = std::clamp(std::lerp(from, to, uniforms[i]), 1e-300, 1 - 1e-16);
    out[i] = {side * numeric::normal_quantile(place), std::log(std::abs(to - from)),
              normal_cdf(high[i]), normal_cdf(-low[i])};
  }
}

struct TowardsMode {
  [[nodiscard]] HWY_INLINE Lanes precision(const Point& point) const {
    return 1.0 + (events + others) * point.rate * point.complement * point.slope * point.slope;
  }
  HWY_INLINE Lanes operator()(Lanes s) const {
    const Point point = curves.at(s);
    const Lanes score = (events * point.complement - others * point.rate) * point.slope - s;
    const Lanes move = score / precision(point);
    // Far from the counts their curvature misleads, so a move stops soon after passing them.
    const Lanes reach = (abs(observed - point.logit()) + 0.5) / point.slope;
    return select(0.003 < move * score, clamp(move, reach), 0.0);
  }
  const Curves& curves;
  double events;
  double others;
  double observed = std::log((events + 0.5) / (others + 0.5));
};

// From a logistic distribution at the posterior's mode, whose tails are heavier than any target's.
void given_counts(const Curves& curves, double events, double total, const double* uniforms,
                  bool with_tails, Conditioned* out) {
  const TowardsMode step{curves, events, total - events};
  const Lanes mode = settle(step);
  const Point peak = curves.at(mode);
  const Lanes scale = 0.62 / sqrt(step.precision(peak));
  const Lanes uniform = load(uniforms);
  const Lanes s = mode + scale * log(uniform / (1.0 - uniform));
  const Point point = curves.at(s);
  const Lanes likelihood = events * log(point.rate) + step.others * log(point.complement);
  const Values draws = values_of(s);
  const Values weights =
      values_of(likelihood - 0.5 * s * s + log(scale / (uniform * (1.0 - uniform))));
  for (std::size_t i = 0; i < kLanes; ++i) out[i] = {draws[i], weights[i]};
  if (!with_tails) return;

  // The counts' distance from what s = 0 predicts, were the rate linear in s around the mode.
  const Lanes spread = total * peak.rate * peak.complement;
  const Lanes unit = 1.0 / sqrt(spread * step.precision(peak));
  const Lanes distance = events - total * peak.rate + spread * peak.slope * mode;
  const Values below = values_of((0.5 + distance) * unit);
  const Values above = values_of((0.5 - distance) * unit);
  for (std::size_t i = 0; i < kLanes; ++i) {
    out[i].below = normal_cdf(below[i]);
    out[i].above = normal_cdf(above[i]);
  }
}

Batch<Conditioned> condition_kernel(const Batch<RisingRate>& rates, const Rate& known,
                                    const Batch<double>& uniforms, bool with_tails) {
  Batch<Conditioned> all;
  for (std::size_t i = 0; i < all.size(); i += kLanes) {
    const Curves curves(&rates[i]);
    if (known.is_counts()) {
      given_counts(curves, static_cast<double>(known.events()), static_cast<double>(known.total()),
                   &uniforms[i], with_tails, &all[i]);
    } else if (known.is_exact()) {
      at_value(curves, known.centre(), &all[i]);
    } else {
      within(curves, known.range(), &uniforms[i], &all[i]);
    }
  }
  return all;
}

}  // namespace metabenefit::analyses::benefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::analyses::benefit {

HWY_EXPORT(condition_kernel);

Batch<Conditioned> condition(const Batch<RisingRate>& rates, const Rate& known,
                             const Batch<double>& uniforms, bool with_tails) {
  return HWY_DYNAMIC_DISPATCH(condition_kernel)(rates, known, uniforms, with_tails);
}

}  // namespace metabenefit::analyses::benefit
#endif
