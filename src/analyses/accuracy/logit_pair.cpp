#include "analyses/accuracy/logit_pair.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numbers>

#include "numeric/special.hpp"

namespace metabenefit::analyses::accuracy {
namespace {

double error_along(const LogitPair& pair, double first, double second) {
  return std::sqrt(std::max(first * first * pair.variances[0] +
                                second * second * pair.variances[1] +
                                2 * first * second * pair.covariance,
                            0.0));
}

// The function is monotone in each rate, so its extremes lie on the edge of the ellipse.
Estimate range_over_ellipse(const LogitPair& pair, double (*of_rates)(double, double)) {
  const auto of_logits = [&](double a, double b) {
    return of_rates(numeric::expit(a), numeric::expit(b));
  };
  const double value = of_logits(pair.logits[0], pair.logits[1]);
  if (!std::isfinite(value)) return {};
  if (std::isnan(pair.variances[0] + pair.variances[1] + pair.reach)) return {value};
  const double first = std::sqrt(pair.variances[0]);
  const double along = pair.covariance / first;
  const double across = std::sqrt(std::max(pair.variances[1] - along * along, 0.0));
  const auto least = [&](double sign) {
    const auto at = [&](double angle) {
      const double x = pair.reach * std::cos(angle);
      const double y = pair.reach * std::sin(angle);
      return sign * of_logits(pair.logits[0] + first * x, pair.logits[1] + along * x + across * y);
    };
    constexpr int kAngles = 32;
    constexpr int kBits = 26;
    constexpr double kStep = 2 * std::numbers::pi / kAngles;
    std::array<double, kAngles> values{};
    for (int i = 0; i < kAngles; ++i) values[i] = at(i * kStep);
    const double best = kStep * static_cast<double>(std::min_element(values.begin(), values.end()) -
                                                    values.begin());
    return boost::math::tools::brent_find_minima(at, best - kStep, best + kStep, kBits).second;
  };
  return {value, least(1), -least(-1)};
}

}  // namespace

Estimate LogitPair::log_odds_ratio() const {
  if (std::isnan(variances[0] + variances[1])) return {};
  return numeric::wald(logits[0] - logits[1], error_along(*this, 1, -1), reach);
}

Estimate LogitPair::difference() const {
  return range_over_ellipse(*this, [](double a, double b) { return a - b; });
}

Estimate LogitPair::ratio() const {
  return range_over_ellipse(*this, [](double a, double b) { return a / b; });
}

Estimate LogitPair::delta_ratio() const {
  const double a = numeric::expit(logits[0]);
  const double b = numeric::expit(logits[1]);
  if (std::isnan(variances[0] + variances[1])) return ratio();
  return numeric::mapped(numeric::wald(std::log(a / b), error_along(*this, 1 - a, b - 1), reach),
                         [](double x) { return std::exp(x); });
}

}  // namespace metabenefit::analyses::accuracy
