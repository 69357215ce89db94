#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mcmc/sampler.hpp"
#include "metabenefit/diagnostics.hpp"
#include "model/kernel/posterior.hpp"
#include "numeric/runner.hpp"

namespace metabenefit::model::kernel {

/// How far to sample, and what to keep.
struct FitRequest {
  std::uint64_t seed = 1;
  /// The effective sample size that every parameter must reach, in place of `shortfall`.
  std::optional<double> ess;
  /// The default precision: how many times these draws of the parameters the analysis's own
  /// estimates need. Without either, sampling stops as soon as it can be trusted.
  std::function<double(const std::vector<mcmc::Series>&)> shortfall;
  std::size_t most_draws = mcmc::kMostDrawsForPrecision;  ///< That `shortfall` may ask for.
  bool keep_effects = false;
  bool keep_draws = false;  ///< In each Parameter.
};

/// A sampled model. Draws, diagnostics and summaries are all in the posterior's order.
struct ModelFit {
  mcmc::Draws draws;
  Diagnostics diagnostics;
  std::vector<Parameter> parameters;  ///< Empty unless the fit converged.
  /// Whether the last call of `shortfall` saw these very draws, so that its work may be kept.
  bool judged = false;
};

/// The one way from a model to its draws, for every analysis.
ModelFit fit_model(const NamedPosterior& posterior, const FitRequest& request, numeric::Job& job);

/// Of the first series, one for each name.
std::vector<Parameter> summarise_parameters(std::span<const std::string> names,
                                            const std::vector<mcmc::Series>& draws, bool keep_draws,
                                            numeric::Runner& runner);

}  // namespace metabenefit::model::kernel
