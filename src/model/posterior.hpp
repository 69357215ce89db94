#pragma once

#include <utility>

#include "mcmc/target.hpp"
#include "model/coordinates.hpp"
#include "model/model.hpp"

namespace metabenefit {

/// The exact posterior of a model, in coordinates that make it nearly standard normal.
/// Its parameters are in the model's order, and its effects are the logits, [setting][logit].
class ModelPosterior final : public Target {
 public:
  explicit ModelPosterior(Model model)
      : model_(std::move(model)), coordinates_(choose_coordinates(model_)) {}

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] std::span<const Guess> guesses() const override { return coordinates_.guesses; }
  [[nodiscard]] std::size_t locals() const override { return model_.counts.size(); }
  void evaluate(const double* position, const Evaluation& out) const override;

 private:
  Model model_;
  Coordinates coordinates_;
};

}  // namespace metabenefit
