#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <optional>

#include "analyses/validate/cohort.hpp"
#include "analyses/validate/damping.hpp"
#include "numeric/arrays.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {

/// A weighted logistic regression of the outcome on a basis of each logit, with that logit as an
/// offset.
template <int N>
struct Regression {
  Eigen::Matrix<double, N, 1> coefficients;
  Eigen::Matrix<double, N, N> covariance;
};

/// A centre's points as columns, those without the event first, filled up with weights of 0.
template <int N>
class Regressors {
 public:
  using Vector = Eigen::Matrix<double, N, 1>;

  template <class Basis>
  Regressors(const Risks& risks, const Basis& basis) : first_event_(risks[0].size()) {
    const std::size_t size =
        (first_event_ + risks[1].size() + numeric::kBatch - 1) / numeric::kBatch * numeric::kBatch;
    for (Column* column : {&weights, &logits_, &chances_, &curvatures_, &products_})
      column->resize(size);
    for (Column& column : columns_) column.resize(size);
    for (std::size_t i = 0; const std::vector<Point>& points : risks) {
      for (const Point& point : points) {
        const Vector x = basis(point.logit);
        for (int k = 0; k < N; ++k) columns_[k][i] = x[k];
        logits_[i] = point.logit;
        weights[i++] = point.weight;
      }
    }
  }

  /// At the maximum of the likelihood, in which a weight of 1 counts for `scale`. Nothing under
  /// separation.
  std::optional<Regression<N>> fit(double scale, Vector coefficients = Vector::Zero()) {
    const auto events = weights.begin() + static_cast<std::ptrdiff_t>(first_event_);
    const auto counts = [](double weight) { return weight > 0; };
    if (std::none_of(weights.begin(), events, counts) ||
        std::none_of(events, weights.end(), counts))
      return {};
    Vector last_step = Vector::Zero();
    for (int round = 0; round < 60; ++round) {
      const auto [score, information] = derivatives(coefficients);
      const auto cholesky = information.llt();
      if (cholesky.info() != Eigen::Success) return {};
      const Vector step = cholesky.solve(score);
      if (step.norm() < 1e-9)
        return Regression<N>{coefficients, cholesky.solve(Matrix::Identity()) / scale};
      last_step = damped(step, last_step);
      coefficients += last_step;
    }
    return {};
  }

  numeric::AlignedVector weights;  ///< A point is left out of a fit by a weight of 0.

 private:
  using Column = numeric::AlignedVector;
  using Matrix = Eigen::Matrix<double, N, N>;

  std::pair<Vector, Matrix> derivatives(const Vector& coefficients) {
    for (int k = 0; k < N; ++k)
      numeric::add_scaled(k == 0 ? logits_ : chances_, coefficients[k], columns_[k], chances_);
    numeric::split_probabilities(chances_, curvatures_);
    numeric::multiply(chances_, weights, chances_);
    numeric::multiply(chances_, curvatures_, curvatures_);
    // From here on, the residuals with their signs reversed.
    for (std::size_t i = first_event_; i < weights.size(); ++i) chances_[i] -= weights[i];
    Vector score;
    Matrix information;
    for (int k = 0; k < N; ++k) {
      score[k] = -numeric::dot(chances_, columns_[k]);
      numeric::multiply(curvatures_, columns_[k], products_);
      for (int m = 0; m <= k; ++m)
        information(k, m) = information(m, k) = numeric::dot(products_, columns_[m]);
    }
    return {score, information};
  }

  std::size_t first_event_;
  std::array<Column, N> columns_;
  Column logits_, chances_, curvatures_, products_;
};

inline Eigen::Matrix<double, 1, 1> level_basis(double /*logit*/) {
  return Eigen::Matrix<double, 1, 1>::Ones();
}
inline Eigen::Vector2d line_basis(double logit) { return {1, logit}; }

}  // namespace metabenefit::analyses::validate
