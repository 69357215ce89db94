#pragma once

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>
#include <array>
#include <cmath>

#include "analyses/validate/centre_likelihood.hpp"
#include "analyses/validate/damping.hpp"
#include "numeric/arrays.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {

/// The integral of one centre's likelihood over its K normal coefficients: the intercept and, if K
/// is 2, the slope.
template <int K>
class CentreIntegral {
 public:
  using Vector = Eigen::Matrix<double, K, 1>;
  using Matrix = Eigen::Matrix<double, K, K>;

  /// The distribution of the coefficients between centres.
  struct Normal {
    Vector mean;
    Matrix precision;
  };

  /// The integral, less the normal distribution's constant, and the centre's posterior.
  struct Moments {
    double log_integral = 0;
    Vector mean = Vector::Zero();
    Matrix covariance = Matrix::Zero();
    double third = 0;  ///< The third cumulant along a direction.
  };

  explicit CentreIntegral(const CentreLikelihood& centre) : centre_(&centre) {
    const auto [least, most] = std::minmax_element(centre.x.begin(), centre.x.end());
    range_ = {*least, *most};
  }

  /// Makes the Gaussian stand-in give the same posterior mean and covariance as the likelihood.
  void match(const Normal& between) {
    expand_at_mode(between);
    const Moments own = integrate(between, Vector::Zero());
    const Matrix total = own.covariance.inverse();
    precision = total - between.precision;
    shift = total * own.mean - between.precision * between.mean;
  }

  /// By Gauss-Hermite quadrature around the posterior that the stand-in gives. The further a
  /// patient's logit can range under it, the less normal the integrand, and the finer the rule.
  [[nodiscard]] Moments integrate(const Normal& between, const Vector& direction) const {
    const Matrix covariance = (between.precision + precision).inverse();
    const Vector middle = covariance * (between.precision * between.mean + shift);
    // The coefficient that moves the logits most gets an axis to itself. The rule's error then
    // stays out of the other, where a small variance would magnify it.
    const double farthest = std::max(-range_.lower, range_.upper);
    const bool slope_first = covariance(K - 1, K - 1) * farthest * farthest > covariance(0, 0);
    const Matrix factor =
        slope_first ? Matrix(Matrix(Matrix(covariance.reverse()).llt().matrixL()).reverse())
                    : Matrix(covariance.llt().matrixL());
    const double reach =
        std::max(sd_of_logit(covariance, range_.lower), sd_of_logit(covariance, range_.upper));
    constexpr int kFewest = K == 1 ? 8 : 4;
    if (reach < 1.5) return by_rule<kFewest>(between, direction, middle, factor);
    if (reach < 3) return by_rule<2 * kFewest>(between, direction, middle, factor);
    return by_rule<4 * kFewest>(between, direction, middle, factor);
  }

  /// The stand-in for the log likelihood is shift' c - c' precision c / 2.
  Matrix precision = Matrix::Zero();
  Vector shift = Vector::Zero();

 private:
  static Vector gradient_of_logit(double x) { return Eigen::Vector2d(1, x).head<K>(); }
  static double sd_of_logit(const Matrix& covariance, double x) {
    return std::sqrt(gradient_of_logit(x).dot(covariance * gradient_of_logit(x)));
  }

  template <int kPerAxis>
  [[nodiscard]] Moments by_rule(const Normal& between, const Vector& direction,
                                const Vector& middle, const Matrix& factor) const {
    constexpr int kNodes = K == 1 ? kPerAxis : kPerAxis * kPerAxis;
    static const numeric::Quadrature kRule = numeric::gauss_hermite(kPerAxis);
    std::array<Vector, kNodes> points;
    std::array<double, kNodes> a, b, weights, logs;
    for (int i = 0; i < kNodes; ++i) {
      Vector z;
      weights[i] = 1;
      for (int k = 0, rest = i; k < K; ++k, rest /= kPerAxis) {
        z[k] = kRule.nodes[rest % kPerAxis];
        weights[i] *= kRule.weights[rest % kPerAxis];
      }
      points[i] = middle + factor * z;
      a[i] = points[i][0];
      b[i] = slope(points[i]);
      const Vector distance = points[i] - between.mean;
      logs[i] = centre_->events * a[i] + centre_->x_of_events * b[i] +
                (z.squaredNorm() - distance.dot(between.precision * distance)) / 2;
    }
    numeric::subtract_softplus_sums(a, b, centre_->x, centre_->weight, logs);

    const double largest = *std::max_element(logs.begin(), logs.end());
    double total = 0;
    for (int i = 0; i < kNodes; ++i) total += weights[i] *= std::exp(logs[i] - largest);
    Moments own{largest + std::log(total * factor.diagonal().prod())};
    for (int i = 0; i < kNodes; ++i) own.mean += (weights[i] /= total) * points[i];
    for (int i = 0; i < kNodes; ++i) {
      const Vector distance = points[i] - own.mean;
      const double along = distance.dot(direction);
      own.covariance += weights[i] * distance * distance.transpose();
      own.third += weights[i] * along * along * along;
    }
    return own;
  }

  static double slope(const Vector& coefficients) { return K == 1 ? 1 : coefficients[K - 1]; }

  // By Newton's method.
  void expand_at_mode(const Normal& between) {
    Vector last_step = Vector::Zero();
    for (int round = 0; round < 100; ++round) {
      Vector score = Eigen::Vector2d(centre_->events, centre_->x_of_events).head<K>();
      precision.setZero();
      for (std::size_t i = 0; i < centre_->x.size(); ++i) {
        const Vector z = gradient_of_logit(centre_->x[i]);
        const double p = numeric::expit(mode_[0] + slope(mode_) * centre_->x[i]);
        score -= centre_->weight[i] * p * z;
        precision += centre_->weight[i] * p * (1 - p) * z * z.transpose();
      }
      shift = score + precision * mode_;
      const Vector gradient = score - between.precision * (mode_ - between.mean);
      const Vector step = (precision + between.precision).inverse() * gradient;
      if (step.dot(gradient) < 1e-4) return;
      last_step = damped(step, last_step);
      mode_ += last_step;
    }
  }

  const CentreLikelihood* centre_;
  Interval range_;  ///< Of x.
  Vector mode_ = Vector::Zero();
};

}  // namespace metabenefit::analyses::validate
