#include "analyses/benefit/reweighting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/marginal.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::benefit {
namespace {

// With fewer, most studies move the posterior too far for weights.
constexpr std::size_t kFewestToReweight = 16;
// Of the draws, the least that the weights must leave in effect.
constexpr double kLeastEffectiveShare = 0.5;

// Without it, a logit would have no successes, no failures or no trials, and so another prior.
bool decides_a_prior(const model::Model& model, std::size_t place) {
  for (std::size_t k = 0; k < model.logits; ++k) {
    model::observation::Binomial rest;
    for (std::size_t other = 0; other < model.settings(); ++other) {
      if (other == place) continue;
      rest.successes += model.counts[other * model.logits + k].successes;
      rest.trials += model.counts[other * model.logits + k].trials;
    }
    if (rest.successes == 0 || rest.successes == rest.trials) return true;
  }
  return false;
}

}  // namespace

std::optional<Reweighting> Reweighting::of(const StudyTable& table, const model::ModelPrior& prior,
                                           const BenefitOptions& options, double ess,
                                           numeric::Runner& runner) {
  if (table.studies.size() < kFewestToReweight || options.heavy_tails ||
      options.reference.is_imperfect())
    return std::nullopt;
  TrivariateModel built = build_model(table, prior, options);
  if (built.model.logits != 3 || !built.model.covariates.empty()) return std::nullopt;
  numeric::Job job(runner, 0);
  const model::kernel::ModelFit fit = built.model.fit({.seed = options.seed, .ess = ess}, job);
  if (!fit.diagnostics.converged) return std::nullopt;
  return Reweighting(std::move(built), fit.draws.parameters());
}

std::optional<mcmc::Series> Reweighting::weights_without(std::size_t study) const {
  const std::size_t place = built_.places[study];
  if (decides_a_prior(model(), place)) return std::nullopt;
  mcmc::Series weights = model::log_marginal(
      model(), parameters_, std::span(model().counts).subspan(3 * place).first<3>());
  if (!std::isfinite(std::reduce(weights.begin(), weights.end()))) return std::nullopt;
  numeric::combine({-1, weights}, {0, weights}, std::ranges::min(weights), weights);
  numeric::exponentiate(weights);
  const auto count = static_cast<double>(weights.size());
  numeric::combine({count / std::reduce(weights.begin(), weights.end()), weights}, {0, weights}, 0,
                   weights);
  if (count / numeric::dot(weights, weights) < kLeastEffectiveShare) return std::nullopt;
  return weights;
}

// Systematic, so that it adds little noise.
std::vector<mcmc::Series> Reweighting::resampled(const mcmc::Series& weights,
                                                 std::size_t count) const {
  std::vector<mcmc::Series> drawn(parameters_.size(), mcmc::Series(count));
  const double per_weight = static_cast<double>(count) / static_cast<double>(weights.size());
  double reached = 0.5;
  for (std::size_t draw = 0, taken = 0; draw < weights.size(); ++draw) {
    reached += per_weight * weights[draw];
    for (; taken < count && static_cast<double>(taken + 1) <= reached; ++taken) {
      for (std::size_t p = 0; p < drawn.size(); ++p) drawn[p][taken] = parameters_[p][draw];
    }
  }
  return drawn;
}

}  // namespace metabenefit::analyses::benefit
