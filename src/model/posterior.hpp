#pragma once

#include <vector>

#include "mcmc/target.hpp"
#include "model/approximation.hpp"
#include "model/model.hpp"

namespace metabenefit {

/// How the unconstrained coordinates map to a model's parameters; docs/architecture.md has the
/// algebra. The means are `centres` plus the Cholesky factor of (covariance / settings + noise)
/// times their coordinates, which removes the funnel between a mean and its variance.
struct Coordinates {
  std::vector<Site> sites;
  std::vector<double> centres;
  std::vector<double> noise;
};

/// The exact posterior of a model, in coordinates that make it nearly standard normal.
/// Its parameters are in the model's order, and its effects are the logits, [setting][logit].
class ModelPosterior final : public Target {
 public:
  explicit ModelPosterior(Model model);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] std::span<const Guess> guesses() const override { return guesses_; }
  [[nodiscard]] std::size_t locals() const override { return model_.counts.size(); }
  void evaluate(const double* position, const Evaluation& out) const override;

 private:
  Model model_;
  Coordinates coordinates_;
  std::vector<Guess> guesses_;
};

}  // namespace metabenefit
