#include "model/kernel/fit.hpp"

#include "mcmc/sampler.hpp"
#include "mcmc/summary.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit::model::kernel {

ModelFit fit_model(const NamedPosterior& posterior, const FitRequest& request, numeric::Job& job) {
  mcmc::Goal goal{.most_draws = request.most_draws, .effects = request.keep_effects};
  std::size_t judged_iterations = 0;
  if (request.ess) {
    goal.ess = *request.ess;
  } else if (request.shortfall) {
    goal.shortfall = [&](const mcmc::Draws& draws) {
      judged_iterations = draws.iterations();
      return request.shortfall(draws.parameters());
    };
  }
  auto [draws, diagnostics] = mcmc::sample(posterior, goal, request.seed, job);
  ModelFit fit{std::move(draws), std::move(diagnostics)};
  if (!fit.diagnostics.converged) return fit;
  // An earlier attempt may have been as long.
  fit.judged = judged_iterations == fit.draws.iterations() && fit.diagnostics.attempts == 1;
  fit.parameters = summarise_parameters(posterior.names(), fit.draws.parameters(),
                                        request.keep_draws, job.runner());
  return fit;
}

std::vector<Parameter> summarise_parameters(std::span<const std::string> names,
                                            const std::vector<mcmc::Series>& draws, bool keep_draws,
                                            numeric::Runner& runner) {
  numeric::ensure(names.size() <= draws.size(), "each named parameter has draws");
  std::vector<mcmc::Summariser> summarisers(runner.workers());
  std::vector<Parameter> parameters(names.size());
  runner.for_each(names.size(), [&](std::size_t i, std::size_t worker) {
    parameters[i] = {names[i], summarisers[worker](draws[i])};
    if (keep_draws) parameters[i].draws.assign(draws[i].begin(), draws[i].end());
  });
  return parameters;
}

}  // namespace metabenefit::model::kernel
