#include "analyses/accuracy/study_integral.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::accuracy {

using Eigen::Matrix2d;
using Eigen::Vector2d;

StudyIntegral::StudyIntegral(const std::vector<GlmmRow>& rows, bool two_levels)
    : rows_(rows.size()), two_levels_(two_levels) {
  for (std::size_t t = 0; t < rows.size(); ++t) rows_[t].data = &rows[t];
}

void StudyIntegral::expand() {
  const auto& [a, b] = factors_;
  const Vector2d common = a * u_;
  Matrix2d passed_on = Matrix2d::Zero();
  for (Row& row : rows_) {
    const Vector2d logits = row.offset + common + b * row.e;
    for (int k = 0; k < 2; ++k) {
      const Observation& x = (*row.data)[k];
      const double p = numeric::expit(logits[k]);
      row.score[k] = x.successes - x.trials * p;
      row.weight[k] = x.trials * p * (1 - p);
      row.skew[k] = row.weight[k] * (1 - 2 * p);
    }
    const Matrix2d w = row.weight.asDiagonal();
    row.g = (Matrix2d::Identity() + b.transpose() * w * b).inverse();
    // W - W R W, in a form that does not cancel for a huge study.
    if (two_levels_) passed_on += (Matrix2d::Identity() + w * b * b.transpose()).inverse() * w;
  }
  if (two_levels_) s_inverse_ = (Matrix2d::Identity() + a.transpose() * passed_on * a).inverse();
}

// Newton's step, with the rows' own effects eliminated first.
StudyIntegral::Step StudyIntegral::plan_step() {
  const auto& [a, b] = factors_;
  Step step;
  const auto take = [&](const Vector2d& move, Vector2d& last) {
    step.squared_length += move.squaredNorm();
    step.agreement += move.dot(last);
    last = move;
  };
  if (two_levels_) {
    Vector2d left = Vector2d::Zero();
    for (const Row& row : rows_)
      left += row.score - row.weight.cwiseProduct(b * row.g * (b.transpose() * row.score - row.e));
    take(s_inverse_ * (a.transpose() * left - u_), move_);
  }
  const Vector2d common = a * move_;
  for (Row& row : rows_) {
    take(row.g * (b.transpose() * (row.score - row.weight.cwiseProduct(common)) - row.e), row.move);
    step.reach = std::max(step.reach, (common + b * row.move).cwiseAbs().maxCoeff());
  }
  return step;
}

// Newton's method, damped by how far the logits move: the curvature changes with them.
void StudyIntegral::locate(std::span<const double> fixed_effects, const Factors& factors) {
  factors_ = factors;
  if (!u_.allFinite()) u_.setZero();
  for (Row& row : rows_) {
    if (!row.e.allFinite()) row.e.setZero();
    for (int k = 0; k < 2; ++k) {
      const std::vector<double>& design = (*row.data)[k].design;
      row.offset[k] = std::inner_product(design.begin(), design.end(), fixed_effects.begin(), 0.0);
    }
  }
  double last_reach = INFINITY;
  double limit = 1;
  for (int round = 0; round < 200; ++round) {
    expand();
    const Step step = plan_step();
    if (step.reach > 0.1 && step.reach > 0.99 * last_reach && step.agreement < 0) limit /= 2;
    last_reach = step.reach;
    const double share = step.reach > limit ? limit / step.reach : 1;
    u_ += share * move_;
    for (Row& row : rows_) row.e += share * row.move;
    if (step.squared_length < 1e-19) break;
  }
  // A large study multiplies what is left of the distance by its size, so the score takes the last
  // step too.
  for (Row& row : rows_)
    row.score -= row.weight.cwiseProduct(factors_.shared * move_ + factors_.row * row.move);
}

double StudyIntegral::log_joint(const Row& row, const Vector2d& e) const {
  const Vector2d logits = row.offset + factors_.shared * u_ + factors_.row * e;
  double total = -e.squaredNorm() / 2;
  for (int k = 0; k < 2; ++k) {
    const Observation& x = (*row.data)[k];
    total += x.successes * logits[k] - x.trials * numeric::softplus(logits[k]);
  }
  return total;
}

double StudyIntegral::laplace() const {
  double total = two_levels_ ? (std::log(s_inverse_.determinant()) - u_.squaredNorm()) / 2 : 0;
  for (const Row& row : rows_) total += log_joint(row, row.e) + std::log(row.g.determinant()) / 2;
  return total;
}

QuadratureGrid::QuadratureGrid(int points) : rule(numeric::gauss_hermite(points)) {
  const std::size_t size =
      (rule.nodes.size() + numeric::kBatch - 1) / numeric::kBatch * numeric::kBatch;
  for (numeric::AlignedVector* values : {&nodes, &weights, &logits, &terms}) values->resize(size);
  std::ranges::copy(rule.nodes, nodes.begin());
  std::ranges::copy(rule.weights, weights.begin());
}

// Both factors are lower triangles, so the first effect and its logit follow the first node alone.
double StudyIntegral::quadrature(QuadratureGrid& grid) const {
  const Matrix2d& b = factors_.row;
  double result = laplace();
  for (const Row& row : rows_) {
    const auto& first = (*row.data)[0];
    const auto& second = (*row.data)[1];
    const Matrix2d scale = row.g.llt().matrixL();
    const double peak = log_joint(row, row.e);
    const double step = b(1, 1) * scale(1, 1);
    double total = 0;
    const auto add_line = [&](std::size_t i) {
      const double outer = grid.nodes[i];
      const Vector2d e = row.e + outer * scale.col(0);
      const Vector2d logits = row.offset + b * e;
      const double common = first.successes * logits[0] -
                            first.trials * numeric::softplus(logits[0]) +
                            (outer * outer - e[0] * e[0]) / 2 - peak;
      for (std::size_t j = 0; j < grid.nodes.size(); ++j) {
        const double inner = grid.nodes[j];
        const double effect = e[1] + inner * scale(1, 1);
        grid.logits[j] = logits[1] + inner * step;
        grid.terms[j] =
            common + second.successes * grid.logits[j] + (inner * inner - effect * effect) / 2;
      }
      numeric::subtract_softplus_sums(grid.logits, grid.nodes, std::array{0.0},
                                      std::array{second.trials}, grid.terms);
      numeric::exponentiate(grid.terms);
      const double line = grid.weights[i] * numeric::dot(grid.weights, grid.terms);
      total += line;
      return line > 1e-17 * total;
    };
    // The integrand is log-concave, so lines further from its peak add still less.
    const std::size_t middle = grid.rule.nodes.size() / 2;
    for (std::size_t i = middle; i < grid.rule.nodes.size() && add_line(i);) ++i;
    for (std::size_t i = middle; i > 0 && add_line(i - 1);) --i;
    result += std::log(total);
  }
  return result;
}

void StudyIntegral::add_gradient(std::span<double> by_fixed, Factors& by_factors) const {
  const Matrix2d& a = factors_.shared;
  const Matrix2d& b = factors_.row;
  const Matrix2d common = a * s_inverse_ * a.transpose();
  struct Parts {
    Matrix2d r, p;
    Vector2d c;
  };
  const auto parts_of = [&](const Row& row) {
    Parts x{b * row.g * b.transpose(), Matrix2d::Zero()};
    if (two_levels_) x.p = Matrix2d::Identity() - x.r * row.weight.asDiagonal();
    x.c = -(x.r + x.p * common * x.p.transpose()).diagonal().cwiseProduct(row.skew) / 2;
    return x;
  };
  Vector2d pull = Vector2d::Zero();
  for (std::size_t t = 0; two_levels_ && t < rows_.size(); ++t) {
    const Parts x = parts_of(rows_[t]);
    pull += common * x.p.transpose() * x.c;
  }
  Vector2d all_scores = Vector2d::Zero();
  Vector2d all_adjustments = Vector2d::Zero();
  for (const Row& row : rows_) {
    const auto [r, p, c] = parts_of(row);
    const Matrix2d w = row.weight.asDiagonal();
    const Vector2d adjustment = c - w * (r * c + p * pull);
    const Vector2d by_logit = row.score + adjustment;
    by_factors.row += by_logit * row.e.transpose() + row.score * (adjustment.transpose() * b) -
                      w * (Matrix2d::Identity() - p * common * w) * b * row.g;
    by_factors.shared += by_logit * u_.transpose() - w * p * a * s_inverse_;
    all_scores += row.score;
    all_adjustments += adjustment;
    for (int k = 0; k < 2; ++k) {
      const std::vector<double>& design = (*row.data)[k].design;
      for (std::size_t j = 0; j < design.size(); ++j) by_fixed[j] += by_logit[k] * design[j];
    }
  }
  by_factors.shared += all_scores * (all_adjustments.transpose() * a);
}

}  // namespace metabenefit::analyses::accuracy
