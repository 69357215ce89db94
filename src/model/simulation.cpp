#include "model/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/matrices.hpp"
#include "numeric/special.hpp"

namespace metabenefit::model {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

double draw(const Distribution& prior, numeric::ScalarRandom& random) {
  switch (prior.family) {
    case Family::uniform:
      return std::lerp(prior.a, prior.b, random.uniform());
    case Family::logistic:
      return numeric::logit(random.uniform());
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

MatrixXd draw_covariance(const ModelPrior& prior, Index size, numeric::ScalarRandom& random) {
  MatrixXd covariance(size, size);
  if (prior.wishart) {
    for (Index i = 0; i < covariance.size(); ++i) covariance(i) = random.normal();
    return numeric::positive_inverse(numeric::matrix_product(covariance, covariance.transpose()) /
                                     prior.wishart_scale);
  }
  for (Index k = 0; k < size; ++k) {
    covariance(k, k) = draw(prior.variances[k], random);
    if (prior.is_on_sd(k)) covariance(k, k) *= covariance(k, k);
    for (Index m = 0; m < k; ++m) {
      covariance(k, m) = covariance(m, k) =
          draw(prior.correlations[covariance::pair_index(k, m)], random) *
          std::sqrt(covariance(k, k) * covariance(m, m));
    }
  }
  return covariance;
}

}  // namespace

std::vector<mcmc::Series> draw_prior(const PopulationModel& model, std::size_t count,
                                     numeric::RandomStream& random) {
  numeric::ScalarRandom scalar(random);
  const ModelPrior& prior = model.prior;
  const auto size = static_cast<Index>(model.logits);
  std::vector<mcmc::Series> series(model.globals());
  for (std::size_t attempt = 0; series[0].size() < count && attempt < 20 * count + 100'000;
       ++attempt) {
    const MatrixXd covariance = draw_covariance(prior, size, scalar);
    const std::optional<MatrixXd> cholesky = numeric::cholesky_factor(covariance);
    if (!cholesky) continue;
    const MatrixXd& factor = *cholesky;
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
      series[PopulationModel::mean_at(k)].push_back(mean);
      series[model.variance_at(k)].push_back(covariance(k, k));
    }
    for (std::size_t c = 0; c < model.covariates.size(); ++c) {
      for (std::size_t k = 0; k < model.logits; ++k)
        series[model.slope_at(c, k)].push_back(model.covariates[c].slope_sd * scalar.normal());
    }
  }
  return series;
}

}  // namespace metabenefit::model
