#include "analyses/benefit/matched_prior.hpp"

#include <algorithm>
#include <cmath>

#include "data/priors/prior_entries.hpp"
#include "mcmc/summary.hpp"
#include "model/prediction.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;

namespace {

// Of the regression of each logit on those before it.
std::vector<Series> intercepts(const model::PopulationModel& model,
                               const std::vector<Series>& parameters) {
  std::vector<Series> series(model.logits, Series(parameters[0].size()));
  for (std::size_t draw = 0; draw < parameters[0].size(); ++draw) {
    const model::Population population(model, parameters, draw);
    std::array<double, model::kMostLogits> standardised{};
    for (std::size_t k = 0; k < model.logits; ++k) {
      double intercept = population.mean[k];
      for (std::size_t m = 0; m < k; ++m) intercept -= population.factor[k][m] * standardised[m];
      standardised[k] = intercept / population.factor[k][k];
      series[k][draw] = intercept;
    }
  }
  return series;
}

PriorEntry matched(std::size_t parameter, Family family, Series draws) {
  for (double& x : draws) {
    if (family == Family::lognormal) x = std::log(x);
    if (family == Family::fisher) x = std::atanh(x);
  }
  mcmc::SplitChains moments;
  moments.assign(draws);
  return {std::nullopt,
          std::string(data::priors::kPriorParameters[parameter]),
          {family, moments.mean(), moments.sd()}};
}

}  // namespace

std::vector<PriorEntry> matched_prior(const model::PopulationModel& model,
                                      const std::vector<Series>& parameters) {
  std::vector<PriorEntry> entries;
  for (Series& series : intercepts(model, parameters)) {
    entries.push_back(matched(entries.size(), Family::normal, std::move(series)));
  }
  for (std::size_t k = 0; k < model.logits; ++k) {
    entries.push_back(matched(3 + k, Family::lognormal, parameters[model.variance_at(k)]));
  }
  for (std::size_t i = 0; i < model::covariance::pair_index(model.logits, 0); ++i) {
    entries.push_back(matched(6 + i, Family::fisher, parameters[model.correlation_at(1, 0) + i]));
  }
  return entries;
}

}  // namespace metabenefit::analyses::benefit
