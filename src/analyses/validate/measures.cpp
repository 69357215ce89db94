#include "analyses/validate/measures.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "analyses/validate/damping.hpp"
#include "numeric/quantiles.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {

using numeric::sorted_quantile;

namespace {

// Of the outcome on a basis of each logit, with that logit as an offset.
template <int N>
struct Regression {
  using Vector = Eigen::Matrix<double, N, 1>;
  using Matrix = Eigen::Matrix<double, N, N>;

  template <class Basis>
  Regression(const Risks& logits, const Basis& basis, const Vector& at) : coefficients(at) {
    for (std::size_t event = 0; event < 2; ++event) {
      for (const double logit : logits[event]) {
        const Vector x = basis(logit);
        const double p = numeric::expit(logit + x.dot(coefficients));
        score += (static_cast<double>(event) - p) * x;
        information += p * (1 - p) * x * x.transpose();
      }
    }
  }

  [[nodiscard]] Matrix covariance() const { return information.llt().solve(Matrix::Identity()); }

  Vector coefficients;
  Vector score = Vector::Zero();
  Matrix information = Matrix::Zero();
};

Risks logits_of(Risks risks) {
  for (std::vector<double>& group : risks)
    std::transform(group.begin(), group.end(), group.begin(), risk_logit);
  return risks;
}

// At the maximum of the likelihood. Nothing under separation.
template <int N, class Basis>
std::optional<Regression<N>> regress(const Risks& risks, const Basis& basis) {
  using Vector = typename Regression<N>::Vector;
  if (risks[0].empty() || risks[1].empty()) return {};
  const Risks logits = logits_of(risks);
  Vector coefficients = Vector::Zero();
  Vector last_step = Vector::Zero();
  for (int round = 0; round < 60; ++round) {
    const Regression<N> fit(logits, basis, coefficients);
    const auto cholesky = fit.information.llt();
    if (cholesky.info() != Eigen::Success) return {};
    const Vector step = cholesky.solve(fit.score);
    if (step.norm() < 1e-9) return fit;
    last_step = damped(step, last_step);
    coefficients += last_step;
  }
  return {};
}

// The mean and sampling variance of the share of `others` that each value exceeds, ties as half.
Measured placements(const std::vector<double>& values, const std::vector<double>& others) {
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    const auto [first, last] = std::equal_range(others.begin(), others.end(), value);
    const double share = static_cast<double>((first - others.begin()) + (last - others.begin())) /
                         static_cast<double>(2 * others.size());
    sum += share;
    squares += share * share;
  }
  return {sum / count, (squares - sum * sum / count) / (count - 1) / count};
}

// DeLong's variance, by the delta method on the logit scale.
Measured logit_c_statistic(const Risks& risks) {
  const auto [c, of_events] = placements(risks[1], risks[0]);
  const double variance = of_events + placements(risks[0], risks[1]).variance;
  if (!(variance > 1e-14)) return {};
  return {numeric::logit(c), variance / std::pow(c * (1 - c), 2)};
}

Measured log_oe_ratio(const Risks& risks) {
  const auto observed = static_cast<double>(risks[1].size());
  const double patients = observed + static_cast<double>(risks[0].size());
  const double expected = std::accumulate(risks[0].begin(), risks[0].end(),
                                          std::accumulate(risks[1].begin(), risks[1].end(), 0.0));
  if (expected == 0) return {};
  return {std::log(observed / expected), (1 - observed / patients) / observed};
}

Eigen::Vector2d line_basis(double logit) { return {1, logit}; }

Measured calibration_slope(const Risks& risks) {
  const auto fit = outcomes_overlap(risks) ? regress<2>(risks, line_basis) : std::nullopt;
  return fit ? Measured{1 + fit->coefficients[1], fit->covariance()(1, 1)} : Measured();
}

// The jackknife over centres, with one Newton step for each that is left out.
template <int N, class Basis>
auto covariance_between(std::span<const Risks> centres, const Regression<N>& fit,
                        const Basis& basis) {
  using Matrix = typename Regression<N>::Matrix;
  Matrix total = Matrix::Zero();
  for (const Risks& centre : centres) {
    const Regression<N> own(logits_of(centre), basis, fit.coefficients);
    const auto rest = Matrix(fit.information - own.information).llt();
    if (rest.info() != Eigen::Success) continue;
    const typename Regression<N>::Vector step = rest.solve(own.score);
    total += step * step.transpose() * (1 - 1 / static_cast<double>(centres.size()));
  }
  return total;
}

template <int N, class Basis>
CalibrationCurve curve_of(const Risks& risks, std::span<const Risks> centres, Interval range,
                          const Basis& basis) {
  constexpr int kSteps = 40;
  const auto fit = regress<N>(risks, basis);
  if (!fit) return {};
  const auto within = fit->covariance();
  const auto between = covariance_between(centres, *fit, basis);
  const double quantile =
      centres.size() > 1 ? numeric::student_quantile(0.975, static_cast<double>(centres.size() - 1))
                         : 0;
  CalibrationCurve curve;
  for (int i = 0; i <= kSteps; ++i) {
    const double risk = std::lerp(range.lower, range.upper, static_cast<double>(i) / kSteps);
    const Eigen::Matrix<double, N, 1> x = basis(risk_logit(risk));
    const double reach = std::max(numeric::kZ95 * std::sqrt(x.dot(within * x)),
                                  quantile * std::sqrt(x.dot(between * x)));
    curve.predicted.push_back(risk);
    curve.observed.push_back(numeric::mapped(
        numeric::wald(risk_logit(risk) + x.dot(fit->coefficients), reach, 1), numeric::expit));
  }
  return curve;
}

}  // namespace

double risk_logit(double risk) {
  return numeric::logit(risk == 0 ? kLeastRisk : risk == 1 ? 1 - kLeastRisk : risk);
}

double concordance(const Risks& risks) { return placements(risks[1], risks[0]).value; }

bool outcomes_overlap(const Risks& risks) {
  return !risks[0].empty() && !risks[1].empty() && risks[0].back() > risks[1].front() &&
         risks[1].back() > risks[0].front();
}

Measured calibration_intercept(const Risks& risks) {
  const auto fit =
      regress<1>(risks, [](double /*logit*/) { return Eigen::Matrix<double, 1, 1>::Ones(); });
  return fit ? Measured{fit->coefficients[0], fit->covariance()(0, 0)} : Measured();
}

std::array<Measured, 4> measure(const Risks& risks) {
  return {logit_c_statistic(risks), log_oe_ratio(risks), calibration_intercept(risks),
          calibration_slope(risks)};
}

CalibrationCurve calibration_curve(const Risks& risks, std::span<const Risks> centres) {
  constexpr std::size_t kEventsForSpline = 50;
  std::vector<double> all;
  std::merge(risks[0].begin(), risks[0].end(), risks[1].begin(), risks[1].end(),
             std::back_inserter(all));
  // Rounded, since an end of the range could be one patient's risk.
  const double unit = sorted_quantile(all, 0.99) > 0.1 ? 0.01 : 0.001;
  const Interval range{
      unit * std::max(std::floor(sorted_quantile(all, 0.01) / unit), 0.1),
      unit * std::min(std::ceil(sorted_quantile(all, 0.99) / unit), 1 / unit - 0.1)};
  std::array<double, 4> knots{0.05, 0.35, 0.65, 0.95};
  for (double& knot : knots) knot = risk_logit(sorted_quantile(all, knot));
  if (std::min(risks[0].size(), risks[1].size()) >= kEventsForSpline &&
      std::adjacent_find(knots.begin(), knots.end()) == knots.end()) {
    // A restricted cubic spline.
    CalibrationCurve curve = curve_of<4>(risks, centres, range, [&](double x) {
      const auto beyond = [&](std::size_t k) { return std::pow(std::max(x - knots[k], 0.0), 3); };
      const auto bend = [&](std::size_t k) {
        return ((beyond(k) - beyond(3)) / (knots[3] - knots[k]) -
                (beyond(2) - beyond(3)) / (knots[3] - knots[2])) /
               (knots[3] - knots[0]);
      };
      return Eigen::Vector4d(1, x, bend(0), bend(1));
    });
    if (!curve.predicted.empty()) return curve;
  }
  return curve_of<2>(risks, centres, range, line_basis);
}

}  // namespace metabenefit::analyses::validate
