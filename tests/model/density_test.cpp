#include <hwy/highway.h>

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <random>

#include "model/posterior.hpp"
#include "numeric/random.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Small and huge studies, zero cells and an empty group, with every family of prior in turn.
Model random_model(std::size_t logits, std::size_t covariates, int flavour) {
  std::mt19937 random(static_cast<unsigned>(flavour));
  Model model{logits, covariates};
  for (const unsigned trials : {21U, 0U, 5U, 70'000U, 300U}) {
    for (std::size_t k = 0; k < logits; ++k) {
      const double size = trials == 0 && k > 0 ? 40 : trials;
      const auto tenths = static_cast<double>(1 + random() % 9);
      model.counts.push_back({trials == 5 ? 5 : std::floor(size * tenths / 10), size});
    }
    for (std::size_t c = 0; c < covariates; ++c) {
      model.design.push_back(static_cast<double>(random() % 100) / 50 - 1);
    }
  }
  const std::vector<Distribution> means{
      {Family::normal, 0.5, 2}, {Family::logistic}, {Family::uniform, -2, 3}};
  const std::vector<Distribution> variances{{Family::halfnormal, 0, 2},
                                            {Family::lognormal, -0.5, 0.6},
                                            {Family::uniform, 0.1, 3},
                                            {Family::normal, 1, 1}};
  const std::vector<Distribution> correlations{
      {Family::uniform, -0.9, 0.6}, {Family::fisher, -0.2, 0.5}, {Family::normal, 0.1, 0.4}};
  for (std::size_t k = 0; k < logits; ++k) {
    model.prior.means.push_back(means[(k + flavour) % 3]);
    model.prior.variances.push_back(variances[(k + flavour) % 4]);
  }
  for (std::size_t i = 0; i < pair_index(logits, 0); ++i) {
    model.prior.correlations.push_back(correlations[(i + flavour) % 3]);
  }
  model.prior.wishart = flavour == 3;
  model.heavy_tails = flavour == 2;
  return model;
}

struct Evaluated {
  double density;
  VectorXd gradient;
  VectorXd natural;  ///< The parameters, then the logits.
};

Evaluated evaluate_at(const Target& target, const VectorXd& point, Eigen::Index lane = 5) {
  const MatrixXd batch = VectorXd::Ones(kBatch) * point.transpose();
  MatrixXd gradient = batch;
  MatrixXd natural = batch;
  std::array<double, kBatch> density{};
  target.evaluate(batch.data(), {gradient.data(), density.data(), natural.data(),
                                 natural.data() + target.globals() * kBatch});
  MatrixXd gradient_alone = batch;
  target.evaluate(batch.data(), {gradient_alone.data()});
  EXPECT_TRUE(gradient_alone.isApprox(gradient, 1e-10));
  return {density[lane], gradient.row(lane), natural.row(lane)};
}

VectorXd random_point(const Target& target, std::uint64_t seed) {
  std::vector<double> values(target.dimension() * kBatch);
  RandomStream(seed, Purpose::chains).fill_normal(values);
  VectorXd point(target.dimension());
  for (std::size_t i = 0; i < target.dimension(); ++i) {
    const Guess guess = i < target.globals() ? target.guesses()[i] : Guess();
    point[i] = guess.centre + 0.6 * guess.scale * values[i];
  }
  return point;
}

double log_prior(const Distribution& prior, double x) {
  const auto normal = [&](double y) { return -std::pow((y - prior.a) / prior.b, 2) / 2; };
  if (prior.family == Family::lognormal) return normal(std::log(x)) - std::log(x);
  if (prior.family == Family::fisher) return normal(std::atanh(x)) - std::log(1 - x * x);
  if (prior.family == Family::logistic) return -x - 2 * std::log1p(std::exp(-x));
  if (prior.family == Family::uniform) return x > prior.a && x < prior.b ? 0 : -INFINITY;
  return normal(x);
}

// The posterior straight from its definition, on the natural scale.
double textbook_density(const Model& model, const VectorXd& natural) {
  const auto size = static_cast<Eigen::Index>(model.logits);
  const ModelPrior& prior = model.prior;
  const VectorXd mean = natural.head(size);
  MatrixXd omega = natural.segment(size, size).asDiagonal();
  double total = 0;
  for (Eigen::Index k = 0; k < size; ++k) {
    total += prior.wishart ? static_cast<double>(size - 1) / 2 * std::log(omega(k, k))
                           : log_prior(prior.variances[k], omega(k, k));
    for (Eigen::Index m = 0; m < k; ++m) {
      const double rho = natural[model.correlation_at(k, m)];
      omega(k, m) = omega(m, k) = rho * std::sqrt(omega(k, k) * omega(m, m));
      if (!prior.wishart) total += log_prior(prior.correlations[pair_index(k, m)], rho);
    }
    double intercept = mean[k];
    if (k > 0 && !prior.wishart && prior.means[k].family != Family::logistic) {
      intercept -= omega.topLeftCorner(k, k).llt().solve(omega.col(k).head(k)).dot(mean.head(k));
    }
    total += log_prior(prior.means[k], intercept);
  }
  const double log_determinant = std::log(omega.determinant());
  const MatrixXd precision = omega.inverse();
  if (prior.wishart) {
    total -= (static_cast<double>(2 * size + 1) * log_determinant + 0.1 * precision.trace()) / 2;
  }
  for (std::size_t i = model.slope_at(0, 0); i < model.globals(); ++i) {
    total += log_prior({Family::normal, 0, prior.slope_sd}, natural[i]);
  }
  for (std::size_t j = 0; j < model.settings(); ++j) {
    const VectorXd logits = natural.segment(model.globals() + j * size, size);
    VectorXd distance = logits - mean;
    for (std::size_t c = 0; c < model.covariates; ++c) {
      distance -=
          model.design[j * model.covariates + c] * natural.segment(model.slope_at(c, 0), size);
    }
    const double squared = distance.dot(precision * distance);
    total -=
        (log_determinant +
         (model.heavy_tails ? static_cast<double>(4 + size) * std::log1p(squared / 4) : squared)) /
        2;
    for (Eigen::Index k = 0; k < size; ++k) {
      const Binomial& count = model.counts[j * size + k];
      total += count.successes * logits[k] - count.trials * std::log1p(std::exp(logits[k]));
    }
  }
  return total;
}

class ModelDensity : public ::testing::TestWithParam<std::array<int, 3>> {};

// The Jacobian comes from finite differences too, so a dropped term of it cannot hide.
TEST_P(ModelDensity, IsTheTextbookPosteriorAndItsGradientMatchesFiniteDifferences) {
  const auto [logits, covariates, flavour] = GetParam();
  const ModelPosterior target(random_model(logits, covariates, flavour));
  constexpr double kStep = 1e-5;
  std::vector<double> constants;
  for (const std::uint64_t seed : {1, 2, 3}) {
    const VectorXd point = random_point(target, seed);
    const Evaluated here = evaluate_at(target, point);
    MatrixXd jacobian(point.size(), point.size());
    for (Eigen::Index i = 0; i < point.size(); ++i) {
      const VectorXd step = kStep * VectorXd::Unit(point.size(), i);
      const Evaluated above = evaluate_at(target, point + step);
      const Evaluated below = evaluate_at(target, point - step);
      EXPECT_NEAR(here.gradient[i], (above.density - below.density) / (2 * kStep),
                  3e-5 * (1 + std::abs(here.gradient[i])))
          << "coordinate " << i;
      jacobian.col(i) = (above.natural - below.natural) / (2 * kStep);
    }
    constants.push_back(here.density - textbook_density(target.model(), here.natural) -
                        std::log(std::abs(jacobian.determinant())));
    EXPECT_NEAR(constants.back(), constants.front(), 1e-5);
  }
}

INSTANTIATE_TEST_SUITE_P(Shapes, ModelDensity,
                         ::testing::ValuesIn(std::vector<std::array<int, 3>>{{3, 0, 0},
                                                                             {3, 0, 1},
                                                                             {3, 0, 2},
                                                                             {3, 0, 3},
                                                                             {3, 2, 4},
                                                                             {1, 0, 0},
                                                                             {1, 0, 3},
                                                                             {2, 1, 1},
                                                                             {5, 1, 0},
                                                                             {5, 0, 3},
                                                                             {7, 0, 1}}));

TEST(VectorTargets, AllGiveTheSameDensityAndRandomNumbers) {
  const ModelPosterior target(random_model(3, 1, 0));
  const VectorXd point = random_point(target, 1);
  const Evaluated best = evaluate_at(target, point);
  const std::int64_t supported = hwy::SupportedTargets();
  std::map<std::string, int> tried;
  for (const std::int64_t instructions :
       std::vector<std::int64_t>{HWY_STATIC_TARGET, HWY_SSE4, HWY_AVX2, HWY_AVX3, HWY_NEON}) {
    if ((instructions & supported) == 0) continue;
    hwy::SetSupportedTargetsForTest(instructions);
    hwy::GetChosenTarget().Update(instructions);
    ++tried[vector_target()];
    EXPECT_TRUE(random_point(target, 1).isApprox(point, 1e-13)) << vector_target();
    for (const Eigen::Index lane : {0, 7}) {
      const Evaluated other = evaluate_at(target, point, lane);
      EXPECT_NEAR(other.density, best.density, 1e-8) << vector_target();
      EXPECT_TRUE(other.gradient.isApprox(best.gradient, 1e-10)) << vector_target();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GE(tried.size(), 2U);
}

}  // namespace
}  // namespace metabenefit::testing
