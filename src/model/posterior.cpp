#include "model/posterior.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "numeric/special.hpp"

namespace metabenefit {
namespace {

// The coordinate of `value` under a uniform prior, kept off its bounds.
double bounded_coordinate(const Distribution& prior, double value) {
  return logit(std::clamp((value - prior.a) / (prior.b - prior.a), 0.1, 0.9));
}

// For a coordinate whose softplus is about `value`.
Guess guess_positive(double value, double relative_error) {
  const double slope = -std::expm1(-value);
  return {value + std::log(slope), relative_error * value / slope};
}

Guess guess_variance(const ModelPrior& prior, std::size_t k, double variance, double settings) {
  const double log_sd_error = 1 / std::sqrt(2 * settings + 4);
  const double sd = std::sqrt(variance);
  if (prior.wishart) return guess_positive(1 / sd, log_sd_error);
  const Distribution& own = prior.variances[k];
  if (own.family == Family::uniform) return {bounded_coordinate(own, variance), 3 * log_sd_error};
  if (own.family == Family::lognormal) {
    const double weight = 1 / (1 + own.b * own.b / (4 * log_sd_error * log_sd_error));
    return {std::lerp(std::log(sd), own.a / 2, weight), log_sd_error * std::sqrt(1 - weight)};
  }
  return guess_positive(sd, log_sd_error);
}

}  // namespace

ModelPosterior::ModelPosterior(Model model) : model_(std::move(model)) {
  if (model_.logits > kMostLogits || model_.covariates > kMostCovariates) {
    throw std::length_error("the model has too many logits or covariates");
  }
  Approximation rough = approximate(model_);
  coordinates_.sites = std::move(rough.sites);
  guesses_.resize(model_.globals());
  const auto settings = static_cast<double>(model_.settings());
  for (std::size_t k = 0; k < model_.logits; ++k) {
    coordinates_.centres.push_back(rough.coefficients[k]);
    coordinates_.noise.push_back(
        std::max(rough.errors[k] * rough.errors[k] - rough.variances[k] / settings, 1e-10));
    guesses_[model_.variance_at(k)] =
        guess_variance(model_.prior, k, rough.variances[k], rough.informative[k]);
    for (std::size_t column = 0; column < k; ++column) {
      const double pairs = std::sqrt(rough.informative[k] * rough.informative[column]);
      const double scale = model_.prior.wishart ? 1 / std::sqrt(rough.variances[column]) : 2;
      guesses_[model_.correlation_at(k, column)] = {0, scale / std::sqrt(pairs + 4)};
    }
    for (std::size_t covariate = 0; covariate < model_.covariates; ++covariate) {
      const std::size_t at = (covariate + 1) * model_.logits + k;
      guesses_[model_.slope_at(covariate, k)] = {rough.coefficients[at], rough.errors[at]};
    }
  }
}

}  // namespace metabenefit
