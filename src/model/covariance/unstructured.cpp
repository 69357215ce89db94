#include "model/covariance/unstructured.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/kernel/coordinates.hpp"
#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::model::covariance {

using mcmc::Guess;

namespace {

// The coordinate of `value` under a uniform prior, kept off its bounds.
double bounded_coordinate(const Distribution& prior, double value) {
  return numeric::logit(std::clamp((value - prior.a) / (prior.b - prior.a), 0.1, 0.9));
}

struct Guesser {
  const CovariancePrior& prior;
  const kernel::RoughPopulation& rough;

  [[nodiscard]] std::size_t at(std::size_t row, std::size_t column) const {
    return column * rough.means.size() + row;
  }
  [[nodiscard]] double variance(std::size_t k) const { return rough.covariance[at(k, k)]; }
  [[nodiscard]] double squared_error(std::size_t k) const { return std::pow(rough.errors[k], 2); }

  [[nodiscard]] Guess guess_variance(std::size_t k) const {
    const double log_sd_error = 1 / std::sqrt(2 * rough.informative[k] + 4);
    if (prior.wishart) return kernel::guess_positive(rough.root[at(k, k)], log_sd_error);
    const Distribution& own = prior.variances[k];
    if (own.family == Family::uniform)
      return {bounded_coordinate(own, variance(k)), 3 * log_sd_error};
    if (own.family == Family::lognormal) {
      const double weight = 1 / (1 + own.b * own.b / (4 * log_sd_error * log_sd_error));
      return {std::lerp(std::log(variance(k)), own.a, weight) / 2,
              log_sd_error * std::sqrt(1 - weight)};
    }
    return kernel::guess_positive(std::sqrt(variance(k)), log_sd_error);
  }

  // With many settings, a chain that started at no correlation would have far to go.
  [[nodiscard]] Guess guess_correlation(std::size_t row, std::size_t column) const {
    const double pairs = std::sqrt(rough.informative[row] * rough.informative[column]);
    const double error = 1 / std::sqrt(pairs + 4);
    if (prior.wishart) return {rough.root[at(row, column)], error / std::sqrt(variance(column))};
    double unexplained = variance(row);
    for (std::size_t m = 0; m < column; ++m) unexplained -= std::pow(rough.factor[at(row, m)], 2);
    const double partial = rough.factor[at(row, column)] / std::sqrt(unexplained);
    return {bounded_coordinate(prior.correlation_bounds(row, column), partial), 2 * error};
  }

  // A unit of the coordinate moves the row's intercept by about half the ratio of the sds times
  // the column's own intercept. The narrowing weighs that against what the prior and data allow.
  double narrow(std::size_t row, std::size_t column, double prior_sd, Guess& guess) const {
    double intercept = 0;
    for (std::size_t m = 0; m <= column; ++m)
      intercept += rough.factor[at(column, column)] * rough.root[at(column, m)] * rough.means[m];
    const double lever = intercept * intercept + std::min(squared_error(column), 4.0);
    const double slack = prior_sd * prior_sd + squared_error(row);
    const double narrowing = std::pow(guess.scale / 2, 2) * lever / slack;
    guess.centre *=
        std::sqrt(1 + narrowing * variance(row) * std::pow(rough.root[at(column, column)], 2));
    return narrowing;
  }
};

}  // namespace

Unstructured::Unstructured(std::vector<std::string> effects, CovariancePrior prior)
    : effects_(std::move(effects)), prior_(std::move(prior)) {
  if (prior_.wishart) return;
  numeric::ensure(
      prior_.variances.size() >= size() && prior_.correlations.size() >= pair_index(size(), 0),
      "each variance and correlation has a prior");
  for (std::size_t k = 0; k < size(); ++k) {
    numeric::ensure(!prior_.is_on_sd(k) || prior_.variances[k].family == Family::halfnormal,
                    "a prior of a standard deviation is half-normal");
  }
}

std::vector<std::string> Unstructured::names() const {
  std::vector<std::string> names;
  for (const std::string& effect : effects_) names.push_back("tau2_" + effect);
  for (std::size_t k = 0; k < size(); ++k) {
    for (std::size_t m = 0; m < k; ++m) names.push_back("rho_" + effects_[m] + "_" + effects_[k]);
  }
  return names;
}

std::vector<Guess> Unstructured::prepare(std::span<const kernel::VaryingEffect> effects,
                                         const kernel::RoughPopulation& rough) {
  numeric::ensure(effects.size() == size() && rough.means.size() == size(),
                  "the covariance is of the model's effects");
  const Guesser guesser{prior_, rough};
  std::vector<Guess> guesses(size());
  for (std::size_t k = 0; k < size(); ++k) {
    guesses[k] = guesser.guess_variance(k);
    const std::optional<Guess> narrow = kernel::narrow_prior(effects[k].prior);
    for (std::size_t m = 0; m < k; ++m) {
      guesses.push_back(guesser.guess_correlation(k, m));
      if (!narrow || !effects[k].on_intercept || prior_.wishart) continue;
      narrowing_.resize(pair_index(size(), 0));
      narrowing_[pair_index(k, m)] = guesser.narrow(k, m, narrow->scale, guesses.back());
    }
  }
  return guesses;
}

}  // namespace metabenefit::model::covariance
