#include "model/simulation.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit {
namespace {

using Eigen::Index;
using Covariance =
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, kMostLogits, kMostLogits>;

double draw(const Distribution& prior, ScalarRandom& random) {
  switch (prior.family) {
    case Family::uniform:
      return std::lerp(prior.a, prior.b, random.uniform());
    case Family::logistic:
      return logit(random.uniform());
    case Family::halfnormal:
      return prior.b * std::abs(random.normal());
    case Family::lognormal:
      return std::exp(prior.a + prior.b * random.normal());
    case Family::fisher:
      return std::tanh(prior.a + prior.b * random.normal());
    default:
      return prior.a + prior.b * random.normal();
  }
}

Covariance draw_covariance(const ModelPrior& prior, Index size, ScalarRandom& random) {
  Covariance covariance(size, size);
  if (prior.wishart) {
    for (Index i = 0; i < covariance.size(); ++i) covariance(i) = random.normal();
    const Covariance precision = covariance * covariance.transpose() / prior.wishart_scale;
    return precision.llt().solve(Covariance::Identity(size, size));
  }
  for (Index k = 0; k < size; ++k) {
    covariance(k, k) = draw(prior.variances[k], random);
    for (Index m = 0; m < k; ++m) {
      covariance(k, m) = covariance(m, k) = draw(prior.correlations[pair_index(k, m)], random) *
                                            std::sqrt(covariance(k, k) * covariance(m, m));
    }
  }
  return covariance;
}

}  // namespace

std::vector<Series> draw_prior(const Model& model, std::size_t count, RandomStream& random) {
  ScalarRandom scalar(random);
  const ModelPrior& prior = model.prior;
  const auto size = static_cast<Index>(model.logits);
  std::vector<Series> series(model.globals());
  for (std::size_t attempt = 0; series[0].size() < count && attempt < 20 * count + 100'000;
       ++attempt) {
    const Covariance covariance = draw_covariance(prior, size, scalar);
    const Eigen::LLT<Covariance> cholesky(covariance);
    if (!covariance.allFinite() || cholesky.info() != Eigen::Success) continue;
    const Covariance& factor = cholesky.matrixLLT();
    std::array<double, kMostLogits> standardised{};
    for (Index k = 0; k < size; ++k) {
      double explained = 0;
      for (Index m = 0; m < k; ++m) {
        explained += factor(k, m) * standardised[m];
        series[model.correlation_at(k, m)].push_back(
            covariance(k, m) / std::sqrt(covariance(k, k) * covariance(m, m)));
      }
      const double mean = draw(prior.means[k], scalar) + (prior.is_on_intercept(k) ? explained : 0);
      standardised[k] = (mean - explained) / factor(k, k);
      series[Model::mean_at(k)].push_back(mean);
      series[model.variance_at(k)].push_back(covariance(k, k));
    }
    for (std::size_t i = model.slope_at(0, 0); i < model.globals(); ++i)
      series[i].push_back(prior.slope_sd * scalar.normal());
  }
  return series;
}

}  // namespace metabenefit
