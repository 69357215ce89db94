#include "analyses/benefit/conditioning.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using numeric::normal_cdf;

namespace {

struct Point {
  double rate;
  double complement;
  double slope;  ///< Of the rate's logit.

  [[nodiscard]] double logit() const { return std::log(rate / complement); }
};

Point at(const RisingRate& curve, double s) {
  Point point{0, 0, 0};
  const auto add = [&](double share, double logit, double slope) {
    const double against = std::exp(-std::clamp(logit + slope * s, -300.0, 300.0));
    const double rate = 1 / (1 + against);
    point.rate += share * rate;
    point.complement += share * against * rate;
    point.slope += share * against * rate * rate * slope;
  };
  add(curve.share, curve.first, curve.first_slope);
  if (curve.share < 1) add(1 - curve.share, curve.second, curve.second_slope);
  const double span = curve.seen.upper - curve.seen.lower;
  point.rate = curve.seen.lower + span * point.rate;
  point.complement = (1 - curve.seen.upper) + span * point.complement;
  point.slope *= span / (point.rate * point.complement);
  return point;
}

// Newton's method kept within a bracket. `step` gives its move from s, and 0 when s will do.
template <class Step>
double settle(const Step& step) {
  Interval bracket{-INFINITY, INFINITY};
  double s = 0;
  for (int round = 0; round < 80; ++round) {
    const double move = step(s);
    if (move == 0 || std::isnan(move)) break;
    (move > 0 ? bracket.lower : bracket.upper) = s;
    s += std::clamp(move, -3.0, 3.0);
    const bool slow = round > 8 && std::isfinite(bracket.upper - bracket.lower);
    if (s <= bracket.lower || s >= bracket.upper || slow) s = (bracket.lower + bracket.upper) / 2;
  }
  return s;
}

double where_rate_is(const RisingRate& curve, double value) {
  const double wanted = numeric::logit(value);
  if (curve.share == 1 || std::isinf(wanted)) return (wanted - curve.first) / curve.first_slope;
  return settle([&](double s) {
    const Point point = at(curve, s);
    const double gap = wanted - point.logit();
    return std::abs(gap) < 1e-9 ? 0 : gap / point.slope;
  });
}

Conditioned at_value(const RisingRate& curve, double value) {
  const double s = where_rate_is(curve, value);
  return {s, -s * s / 2 - std::log(at(curve, s).slope), normal_cdf(s), normal_cdf(-s)};
}

Conditioned within(const RisingRate& curve, Interval range, double uniform) {
  const double low = where_rate_is(curve, range.lower);
  const double high = where_rate_is(curve, range.upper);
  // Mirrored into the lower tail, where the normal distribution function keeps its digits.
  const double side = low > 0 ? -1 : 1;
  const double from = normal_cdf(side * low);
  const double to = normal_cdf(side * high);
  const double place = std::clamp(std::lerp(from, to, uniform), 1e-300, 1 - 1e-16);
  return {side * numeric::normal_quantile(place), std::log(std::abs(to - from)), normal_cdf(high),
          normal_cdf(-low)};
}

// From a logistic distribution at the posterior's mode, whose tails are heavier than any target's.
Conditioned given_counts(const RisingRate& curve, double events, double total, double uniform,
                         bool with_tails) {
  const double others = total - events;
  const double observed = std::log((events + 0.5) / (others + 0.5));
  double information = 0;
  const double mode = settle([&](double s) {
    const Point point = at(curve, s);
    information = total * point.rate * point.complement * point.slope * point.slope;
    const double move =
        ((events * point.complement - others * point.rate) * point.slope - s) / (1 + information);
    if (move * move * (1 + information) < 0.003) return 0.0;
    // Far from the counts their curvature misleads, so a move stops soon after passing them.
    const double reach = (std::abs(observed - point.logit()) + 0.5) / point.slope;
    return std::clamp(move, -reach, reach);
  });
  const double scale = 0.62 / std::sqrt(1 + information);
  const double s = mode + scale * numeric::logit(uniform);
  const Point point = at(curve, s);
  const double likelihood = events * std::log(point.rate) + others * std::log(point.complement);
  const double log_weight = likelihood - s * s / 2 + std::log(scale / (uniform * (1 - uniform)));
  if (!with_tails) return {s, log_weight};

  // The counts' distance from what s = 0 predicts, were the rate linear in s around the mode.
  const Point peak = at(curve, mode);
  const double spread = total * peak.rate * peak.complement;
  const double distance = (events - total * peak.rate + spread * peak.slope * mode) /
                          std::sqrt(spread * (1 + information));
  const double half_count = 0.5 / std::sqrt(spread * (1 + information));
  return {s, log_weight, normal_cdf(distance + half_count), normal_cdf(half_count - distance)};
}

}  // namespace

Conditioned condition(const RisingRate& rate, const Rate& known, double uniform, bool with_tails) {
  if (known.is_counts()) {
    return given_counts(rate, static_cast<double>(known.events()),
                        static_cast<double>(known.total()), uniform, with_tails);
  }
  return known.is_exact() ? at_value(rate, known.centre()) : within(rate, known.range(), uniform);
}

}  // namespace metabenefit::analyses::benefit
