#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "model/kernel/seams.hpp"

namespace metabenefit::testing {

/// An example of an observation: each setting's patients fall in four ordered grades. With the
/// effects x and s, the logit of lying above cut point w is x - exp(s) w, for w = -1, `middle`, 1.
/// A share of patients, `stray`, gets a grade at random, so the log likelihood is not concave.
struct Grades final : model::kernel::ObservationModel {
  std::vector<std::array<double, 4>> counts;  ///< Per setting.
  std::array<model::kernel::ScalarParameter, 2> own{
      {{"middle", model::kernel::ScalarParameter::Law::uniform, -0.8, 0.8},
       {"stray", model::kernel::ScalarParameter::Law::beta, 2, 18}}};

  [[nodiscard]] bool suits(const model::kernel::ModelStructure& structure) const override {
    return structure.settings() == counts.size() && structure.total_effects() == 2 * counts.size();
  }
  [[nodiscard]] std::span<const model::kernel::ScalarParameter> parameters() const override {
    return own;
  }
};

/// The chance of each grade, straight from that definition.
inline std::array<double, 4> grade_chances(double x, double s, double middle, double stray) {
  const auto above = [&](double cut) { return 1 / (1 + std::exp(std::exp(s) * cut - x)); };
  std::array chances{1 - above(-1), above(-1) - above(middle), above(middle) - above(1), above(1)};
  for (double& chance : chances) chance = (1 - stray) * chance + stray / 4;
  return chances;
}

}  // namespace metabenefit::testing
