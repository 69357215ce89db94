#include "accuracy/glmm.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "numeric/special.hpp"

namespace metabenefit {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

// A study's random effects are L u, with u standard normal.
class StudyIntegral {
 public:
  StudyIntegral(const std::vector<Observation>& study, std::span<const double> offsets,
                const Matrix2d& factor)
      : study_(&study), offsets_(offsets), l_(&factor) {}

  // Newton's method, damped by how far the logits move: the curvature changes with them.
  void find_mode(Vector2d& u) {
    double last_reach = INFINITY;
    double limit = 1;
    for (int step = 0; step < 200; ++step) {
      expand(u);
      const Vector2d move = spread_ * (l_->transpose() * score_ - u);
      const double reach = (*l_ * move).cwiseAbs().maxCoeff();
      if (move.squaredNorm() < 1e-19) {
        // A large study multiplies what is left of the distance by its size, so the score takes
        // the last step too.
        u += move;
        score_ -= weight_.cwiseProduct(*l_ * move);
        break;
      }
      if (reach > 0.1 && reach > 0.99 * last_reach && move.dot(last_move_) < 0) limit /= 2;
      u += reach > limit ? Vector2d(move * limit / reach) : move;
      last_reach = reach;
      last_move_ = move;
    }
    mode_ = u;
  }

  [[nodiscard]] double laplace() const {
    return log_joint(mode_) + std::log(spread_.determinant()) / 2;
  }

  [[nodiscard]] double quadrature(const Quadrature& rule) const {
    const Matrix2d scale = spread_.llt().matrixL();
    const double peak = log_joint(mode_);
    double total = 0;
    for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
      for (std::size_t j = 0; j < rule.nodes.size(); ++j) {
        const Vector2d z(rule.nodes[i], rule.nodes[j]);
        total += rule.weights[i] * rule.weights[j] *
                 std::exp(log_joint(mode_ + scale * z) - peak + z.squaredNorm() / 2);
      }
    }
    return laplace() + std::log(total);
  }

  // Of Laplace's approximation, with the movement of the mode; see docs/architecture.md.
  void add_gradient(std::span<double> by_fixed, Matrix2d& by_factor) const {
    const Matrix2d v = *l_ * spread_ * l_->transpose();
    const Vector2d c = -v.diagonal().cwiseProduct(skew_) / 2;
    const Vector2d pull = v * c;
    const Vector2d a = c - weight_.cwiseProduct(pull);
    by_factor += (score_ + a) * mode_.transpose() + score_ * (a.transpose() * *l_) -
                 weight_.asDiagonal() * *l_ * spread_;
    const Vector2d effects = *l_ * mode_;
    for (std::size_t i = 0; i < study_->size(); ++i) {
      const Observation& x = (*study_)[i];
      const auto k = static_cast<Eigen::Index>(x.margin);
      const Terms t = terms(i, effects);
      const double by_logit = t.score - v(k, k) * t.skew / 2 - t.weight * pull[k];
      for (std::size_t j = 0; j < by_fixed.size(); ++j) by_fixed[j] += by_logit * x.design[j];
    }
  }

 private:
  // A binomial's log likelihood has these as its first derivative, and minus its second and third.
  struct Terms {
    double score;
    double weight;
    double skew;
  };

  [[nodiscard]] Terms terms(std::size_t i, const Vector2d& effects) const {
    const Observation& x = (*study_)[i];
    const double p = expit(offsets_[i] + effects[static_cast<Eigen::Index>(x.margin)]);
    const double weight = x.trials * p * (1 - p);
    return {x.successes - x.trials * p, weight, weight * (1 - 2 * p)};
  }

  void expand(const Vector2d& u) {
    score_ = weight_ = skew_ = Vector2d::Zero();
    const Vector2d effects = *l_ * u;
    for (std::size_t i = 0; i < study_->size(); ++i) {
      const auto k = static_cast<Eigen::Index>((*study_)[i].margin);
      const Terms t = terms(i, effects);
      score_[k] += t.score;
      weight_[k] += t.weight;
      skew_[k] += t.skew;
    }
    spread_ = (Matrix2d::Identity() + l_->transpose() * weight_.asDiagonal() * *l_).inverse();
  }

  [[nodiscard]] double log_joint(const Vector2d& u) const {
    const Vector2d effects = *l_ * u;
    double total = -u.squaredNorm() / 2;
    for (std::size_t i = 0; i < study_->size(); ++i) {
      const Observation& x = (*study_)[i];
      const double logit = offsets_[i] + effects[static_cast<Eigen::Index>(x.margin)];
      total += x.successes * logit - x.trials * softplus(logit);
    }
    return total;
  }

  const std::vector<Observation>* study_;
  std::span<const double> offsets_;
  const Matrix2d* l_;
  Vector2d last_move_ = Vector2d::Zero();
  Vector2d mode_, score_, weight_, skew_;
  Matrix2d spread_;  ///< The inverse of the curvature at the mode.
};

class Likelihood {
 public:
  Likelihood(const Glmm& model, int points, Runner& runner)
      : model_(&model), runner_(&runner), modes_(model.studies.size(), Vector2d::Zero()) {
    if (points > 1) rule_ = gauss_hermite(points);
    for (const std::vector<Observation>& study : model.studies) {
      for (const Observation& x : study) constant_ += log_choose(x.trials, x.successes);
    }
  }

  double operator()(std::span<const double> parameters, std::span<double> gradient) {
    runner_->checkpoint();
    const Factor entries = factor_of(*model_, parameters);
    const Matrix2d factor = (Matrix2d() << entries.a, 0, entries.b, entries.c).finished();
    Matrix2d by_factor = Matrix2d::Zero();
    std::fill(gradient.begin(), gradient.end(), 0);
    double total = constant_;
    for (std::size_t j = 0; j < modes_.size(); ++j) {
      offsets_.clear();
      for (const Observation& x : model_->studies[j]) {
        offsets_.push_back(
            std::inner_product(x.design.begin(), x.design.end(), parameters.begin(), 0.0));
      }
      StudyIntegral integral(model_->studies[j], offsets_, factor);
      if (!modes_[j].allFinite()) modes_[j].setZero();
      integral.find_mode(modes_[j]);
      total += rule_.nodes.empty() ? integral.laplace() : integral.quadrature(rule_);
      if (!gradient.empty())
        integral.add_gradient(gradient.first(model_->fixed_effects), by_factor);
    }
    if (gradient.empty()) return total;
    std::size_t at = model_->fixed_effects;
    if (model_->random.varies[0]) gradient[at++] = by_factor(0, 0);
    if (model_->random.correlated) gradient[at++] = by_factor(1, 0);
    if (model_->random.varies[1]) gradient[at] = by_factor(1, 1);
    return total;
  }

 private:
  const Glmm* model_;
  Runner* runner_;
  Quadrature rule_;
  double constant_ = 0;
  std::vector<Vector2d> modes_;  ///< Each evaluation starts from the modes of the last.
  std::vector<double> offsets_;
};

}  // namespace

Factor factor_of(const Glmm& model, std::span<const double> parameters) {
  Factor factor;
  std::size_t at = model.fixed_effects;
  if (model.random.varies[0]) factor.a = parameters[at++];
  if (model.random.correlated) factor.b = parameters[at++];
  if (model.random.varies[1]) factor.c = parameters[at];
  return factor;
}

Objective log_likelihood(const Glmm& model, int points, Runner& runner) {
  if (points == 1) return Likelihood(model, 1, runner);
  return differentiated([likelihood = Likelihood(model, points, runner)](
                            std::span<const double> x) mutable { return likelihood(x, {}); });
}

Maximum fit_glmm(const Glmm& model, const std::vector<double>& start, int points, Runner& runner) {
  // Few studies can give the likelihood a second peak, at another correlation or near no variance.
  constexpr std::size_t kFewStudies = 40;
  std::vector<Factor> factors{{0.8, -0.2, 0.8}};
  if (model.studies.size() < kFewStudies && model.random.parameters() > 0) {
    factors.insert(factors.end(), {{1.5, 1.5, 0.3}, {1.5, -1.5, 0.3}, {0.1, 0, 0.1}});
  }
  const Objective laplace = log_likelihood(model, 1, runner);
  Maximum best;
  for (const Factor& factor : factors) {
    std::vector<double> x = start;
    if (model.random.varies[0]) x.push_back(factor.a);
    if (model.random.correlated) x.push_back(factor.b);
    if (model.random.varies[1]) x.push_back(factor.c);
    Maximum found = maximise(laplace, x);
    if (!best.converged || (found.converged && found.value > best.value + 1e-6))
      best = std::move(found);
  }
  return points == 1 ? best : maximise(log_likelihood(model, points, runner), best.x);
}

}  // namespace metabenefit
