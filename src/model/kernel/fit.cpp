#include "model/kernel/fit.hpp"

#include "mcmc/sampler.hpp"
#include "mcmc/summary.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit {

ModelFit fit_model(const ModelPosterior& posterior, const FitRequest& request, Job& job) {
  Goal goal{.effects = request.keep_effects};
  std::size_t judged_iterations = 0;
  if (request.ess) {
    goal.ess = *request.ess;
  } else if (request.shortfall) {
    goal.shortfall = [&](const Draws& draws) {
      judged_iterations = draws.iterations();
      return request.shortfall(draws.parameters());
    };
  }
  auto [draws, diagnostics] = sample(posterior, goal, request.seed, job);
  ModelFit fit{std::move(draws), std::move(diagnostics)};
  if (!fit.diagnostics.converged) return fit;
  // An earlier attempt may have been as long.
  fit.judged = judged_iterations == fit.draws.iterations() && fit.diagnostics.attempts == 1;
  fit.parameters = summarise_parameters(posterior.names(), fit.draws.parameters(),
                                        request.keep_draws, job.runner());
  return fit;
}

std::vector<Parameter> summarise_parameters(std::span<const std::string> names,
                                            const std::vector<Series>& draws, bool keep_draws,
                                            Runner& runner) {
  ensure(names.size() <= draws.size(), "each named parameter has draws");
  std::vector<Summariser> summarisers(runner.workers());
  std::vector<Parameter> parameters(names.size());
  runner.for_each(names.size(), [&](std::size_t i, std::size_t worker) {
    parameters[i] = {names[i], summarisers[worker](draws[i])};
    if (keep_draws) parameters[i].draws.assign(draws[i].begin(), draws[i].end());
  });
  return parameters;
}

}  // namespace metabenefit
