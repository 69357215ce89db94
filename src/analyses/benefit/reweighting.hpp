#pragma once

#include <optional>
#include <vector>

#include "analyses/benefit/trivariate.hpp"
#include "model/kernel/fit.hpp"

namespace metabenefit::analyses::benefit {

/// One fit of all studies, whose draws are reweighted to leave out each in turn. A draw's weight is
/// the inverse of that study's likelihood under it.
class Reweighting {
 public:
  /// Nothing where refits are as quick or the model has no such weights, or if the fit fails.
  static std::optional<Reweighting> of(const StudyTable& table, const model::ModelPrior& prior,
                                       const BenefitOptions& options, double ess,
                                       numeric::Runner& runner);

  [[nodiscard]] const model::Model& model() const { return built_.model; }
  [[nodiscard]] const std::vector<mcmc::Series>& parameters() const { return parameters_; }

  /// With a mean of 1. Nothing if they are too uneven to be trusted, and the study needs a refit.
  [[nodiscard]] std::optional<mcmc::Series> weights_without(std::size_t study) const;

  /// So many draws of the parameters under those weights, a whole number of iterations.
  [[nodiscard]] std::vector<mcmc::Series> resampled(const mcmc::Series& weights,
                                                    std::size_t count) const;

 private:
  Reweighting(TrivariateModel built, std::vector<mcmc::Series> parameters)
      : built_(std::move(built)), parameters_(std::move(parameters)) {}

  TrivariateModel built_;
  std::vector<mcmc::Series> parameters_;
};

}  // namespace metabenefit::analyses::benefit
