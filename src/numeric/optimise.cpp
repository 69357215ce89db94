#include "numeric/optimise.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "metabenefit/estimate.hpp"
#include "numeric/matrices.hpp"

namespace metabenefit::numeric {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kMostSteps = 200;
constexpr double kDifference = 1e-4;
constexpr double kFlat = 1e-6;
// Newton's step would add no more than this to the value.
constexpr double kTolerance = 1e-10;
// Rounding may stop the climb earlier on huge counts; this is still 0.003 standard errors.
constexpr double kRoundedTolerance = 1e-5;

class Climber {
 public:
  Climber(const Objective& objective, const std::vector<double>& start)
      : objective_(&objective),
        x_(VectorXd::Map(start.data(), static_cast<Eigen::Index>(start.size()))),
        gradient_(x_.size()),
        value_(evaluate(x_, gradient_)) {}

  Maximum run(std::span<const double> covariance) {
    bool converged = false;
    approach(covariance);
    for (int step = 0; step < kMostSteps && std::isfinite(value_); ++step) {
      solver_.compute(measure_curvature());
      const VectorXd& curvature = solver_.eigenvalues();
      const VectorXd slope = matrix_product(solver_.eigenvectors().transpose(), gradient_);
      VectorXd move = slope.cwiseQuotient(curvature.cwiseAbs().cwiseMax(kFlat));
      const double gain = slope.dot(move) / 2;
      const bool saddle = curvature[0] < -1e3 * kFlat;
      if (saddle && std::abs(move[0]) < 0.1) move[0] = std::copysign(0.1, slope[0]);
      converged = gain < kTolerance && !saddle;
      if (converged) break;
      if (!climb(matrix_product(solver_.eigenvectors(), move))) {
        converged = gain < kRoundedTolerance;
        break;
      }
    }
    Maximum maximum{converged, value_, {x_.data(), x_.data() + x_.size()}};
    if (!converged) return maximum;
    const VectorXd inverse =
        solver_.eigenvalues().unaryExpr([](double c) { return c > kFlat ? 1 / c : 0; });
    maximum.covariance = entries_of(sandwich(solver_.eigenvectors(), inverse.asDiagonal()));
    for (Eigen::Index i = 0; i < x_.size() && solver_.eigenvalues()[i] <= kFlat; ++i) {
      const double* direction = solver_.eigenvectors().col(i).data();
      maximum.flat_directions.emplace_back(direction, direction + x_.size());
    }
    return maximum;
  }

 private:
  double evaluate(const VectorXd& x, VectorXd& gradient) const {
    const auto size = static_cast<std::size_t>(x.size());
    return (*objective_)({x.data(), size}, {gradient.data(), size});
  }

  // Most of the way by BFGS updates, which cost one gradient where a Hessian costs many.
  void approach(std::span<const double> covariance) {
    MatrixXd inverse = MatrixXd::Identity(x_.size(), x_.size());
    if (!covariance.empty()) inverse = MatrixXd::Map(covariance.data(), x_.size(), x_.size());
    for (int step = covariance.empty() ? 0 : 1; step < kMostSteps; ++step) {
      const VectorXd move = matrix_product(inverse, gradient_);
      const VectorXd x_before = x_;
      const VectorXd gradient_before = gradient_;
      if (!(gradient_.dot(move) > kTolerance / 10) ||
          !climb(step == 0 ? 0.2 * move.normalized() : move))
        return;
      const VectorXd s = x_ - x_before;
      const VectorXd y = gradient_before - gradient_;
      if (s.dot(y) <= 0) continue;
      if (step == 0) inverse *= s.dot(y) / y.squaredNorm();
      const MatrixXd turn =
          MatrixXd::Identity(x_.size(), x_.size()) - matrix_product(s, y.transpose()) / s.dot(y);
      inverse = sandwich(turn, inverse) + matrix_product(s, s.transpose()) / s.dot(y);
    }
  }

  [[nodiscard]] MatrixXd measure_curvature() const {
    MatrixXd hessian(x_.size(), x_.size());
    VectorXd above(x_.size());
    VectorXd below(x_.size());
    for (Eigen::Index i = 0; i < x_.size(); ++i) {
      const VectorXd step = kDifference * VectorXd::Unit(x_.size(), i);
      evaluate(x_ + step, above);
      evaluate(x_ - step, below);
      hessian.col(i) = (above - below) / (2 * kDifference);
    }
    return -(hessian + hessian.transpose()) / 2;
  }

  bool climb(VectorXd move) {
    move /= std::max(move.norm(), 1.0);
    VectorXd gradient(x_.size());
    for (int halving = 0; halving < 30; ++halving, move /= 2) {
      const double value = evaluate(x_ + move, gradient);
      if (!(value > value_)) continue;
      x_ += move;
      value_ = value;
      gradient_ = gradient;
      return true;
    }
    return false;
  }

  const Objective* objective_;
  VectorXd x_;
  VectorXd gradient_;
  double value_;
  Eigen::SelfAdjointEigenSolver<MatrixXd> solver_;
};

}  // namespace

Objective differentiated(std::function<double(std::span<const double>)> function) {
  // The gradients behind one Hessian share half of their points.
  return [function = std::move(function), known = std::map<std::vector<double>, double>()](
             std::span<const double> x, std::span<double> gradient) mutable {
    std::vector<double> moved(x.begin(), x.end());
    const auto value = [&] {
      const auto found = known.find(moved);
      return found != known.end() ? found->second : known[moved] = function(moved);
    };
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      moved[i] = x[i] + kDifference;
      const double above = value();
      moved[i] = x[i] - kDifference;
      gradient[i] = (above - value()) / (2 * kDifference);
      moved[i] = x[i];
    }
    return value();
  };
}

double Maximum::error_of(std::span<const double> gradient) const {
  const auto along = [&](const auto& direction) {
    return std::inner_product(gradient.begin(), gradient.end(), direction.begin(), 0.0);
  };
  for (const std::vector<double>& direction : flat_directions) {
    if (std::pow(along(direction), 2) > 1e-6 * along(gradient)) return kMissing;
  }
  double variance = 0;
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      variance += gradient[i] * gradient[j] * covariance_of(i, j);
    }
  }
  return std::sqrt(std::max(variance, 0.0));
}

Maximum maximise(const Objective& objective, const std::vector<double>& start) {
  return Climber(objective, start).run({});
}

Maximum maximise_near(const Objective& objective, const Maximum& similar) {
  return Climber(objective, similar.x)
      .run(similar.flat_directions.empty() ? similar.covariance : std::span<const double>());
}

double decreasing_root(const std::function<double(double)>& function, double low, double high) {
  double at_low = function(low);
  if (at_low <= 0) return low;
  double at_high = function(high);
  if (at_high >= 0) return high;
  const Interval whole{low, high};
  // Interpolation needs finite values at both ends.
  for (int halving = 0; !std::isfinite(at_low - at_high); ++halving) {
    if (halving == 60) return low == whole.lower ? low : high;
    const double middle = (low + high) / 2;
    const double value = function(middle);
    (value > 0 ? low : high) = middle;
    (value > 0 ? at_low : at_high) = value;
  }
  std::uintmax_t most_steps = 100;
  const auto [lower, upper] =
      boost::math::tools::toms748_solve(function, low, high, at_low, at_high,
                                        boost::math::tools::eps_tolerance<double>(), most_steps);
  return (lower + upper) / 2;
}

}  // namespace metabenefit::numeric
