#include "analyses/validate/curve.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/validate/regression.hpp"

namespace metabenefit::analyses::validate {
namespace {

constexpr double kEventsForSpline = 50;

// Quantiles of the logit of risk to within half a cell, which spares sorting all centres together.
class LogitQuantiles {
 public:
  explicit LogitQuantiles(std::span<const Cohort> cohorts) {
    for (const Cohort& cohort : cohorts) {
      for (const std::vector<Point>& points : cohort.risks) {
        for (const Point& point : points) {
          const double inside = std::clamp(point.logit, -kReach, kReach);
          below_[static_cast<std::size_t>((inside + kReach) / kCell)] += point.weight;
        }
      }
    }
    std::partial_sum(below_.begin(), below_.end(), below_.begin());
  }

  double operator()(double share) const {
    const auto place = std::lower_bound(below_.begin(), below_.end(), share * below_.back());
    return (static_cast<double>(place - below_.begin()) + 0.5) * kCell - kReach;
  }

 private:
  static constexpr double kReach = 16;
  static constexpr double kCell = 1.0 / 64;
  std::vector<double> below_ =
      std::vector<double>(static_cast<std::size_t>(2 * kReach / kCell) + 1);
};

std::vector<double> round_risks(double lowest, double highest) {
  constexpr int kWhole = 100'000;  // Whole parts of this print exactly.
  const int unit = highest > 0.1 ? 1000 : 100;
  const int first = std::max(static_cast<int>(lowest * kWhole / unit) * unit, unit / 10);
  const int last =
      std::min((static_cast<int>(highest * kWhole / unit) + 1) * unit, kWhole - unit / 10);
  int step = 2500;
  for (const int finer : {1000, 500, 250, 100, 50, 25, 10}) {
    if (last - first <= 45 * finer) step = finer;
  }
  std::vector<double> risks;
  for (int at = first; at < last; at = (at / step + 1) * step) risks.push_back(at / double{kWhole});
  risks.push_back(last / double{kWhole});
  return risks;
}

template <int N, class Basis>
CalibrationCurve curve_of(const Cohort& cohort, const CurveFrame& frame, const Basis& basis) {
  const auto fit = Regressors<N>(cohort.risks, basis).fit(cohort.scale());
  if (!fit) return {};
  CalibrationCurve curve{.predicted = frame.risks(), .bends = N > 2};
  for (const double risk : curve.predicted) {
    const Eigen::Matrix<double, N, 1> x = basis(risk_logit(risk));
    curve.observed.push_back(
        numeric::mapped(numeric::wald(risk_logit(risk) + x.dot(fit->coefficients),
                                      std::sqrt(x.dot(fit->covariance * x))),
                        numeric::expit));
  }
  return curve;
}

}  // namespace

CurveFrame::CurveFrame(std::span<const Cohort> cohorts) {
  const LogitQuantiles quantile(cohorts);
  risks_ = round_risks(numeric::expit(quantile(0.01)), numeric::expit(quantile(0.99)));
  for (double& knot : knots_) knot = quantile(knot);
  double events = 0;
  double others = 0;
  for (const Cohort& cohort : cohorts) {
    events += cohort.sizes.diseased;
    others += cohort.sizes.healthy;
  }
  can_bend_ = std::min(events, others) >= kEventsForSpline &&
              std::adjacent_find(knots_.begin(), knots_.end()) == knots_.end();
}

std::array<double, 2> CurveFrame::bends(double logit) const {
  const auto beyond = [&](std::size_t k) {
    const double past = std::max(logit - knots_[k], 0.0);
    return past * past * past;
  };
  const auto bend = [&](std::size_t k) {
    return ((beyond(k) - beyond(3)) / (knots_[3] - knots_[k]) -
            (beyond(2) - beyond(3)) / (knots_[3] - knots_[2])) /
           (knots_[3] - knots_[0]);
  };
  return {bend(0), bend(1)};
}

CalibrationCurve calibration_curve(const Cohort& cohort) {
  const CurveFrame frame({&cohort, 1});
  if (frame.can_bend()) {
    CalibrationCurve curve = curve_of<4>(cohort, frame, [&](double x) {
      const auto [first, second] = frame.bends(x);
      return Eigen::Vector4d(1, x, first, second);
    });
    if (!curve.predicted.empty()) return curve;
  }
  return curve_of<2>(cohort, frame, line_basis);
}

}  // namespace metabenefit::analyses::validate
