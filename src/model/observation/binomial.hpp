#pragma once

#include <compare>
#include <vector>

#include "model/kernel/seams.hpp"

namespace metabenefit::model::observation {

/// Successes, from none to all of the trials. Both may be fractional, as weighted counts are.
struct Binomial {
  double successes = 0;
  double trials = 0;  ///< Zero where a setting says nothing about this logit.

  auto operator<=>(const Binomial&) const = default;
};

/// One binomial for each effect of each setting, with that effect as its logit.
class Binomials final : public kernel::SeparableObservation {
 public:
  explicit Binomials(std::vector<Binomial> counts);

  [[nodiscard]] const std::vector<Binomial>& counts() const { return counts_; }
  [[nodiscard]] bool suits(const kernel::ModelStructure& structure) const override {
    return counts_.size() == structure.total_effects();
  }
  [[nodiscard]] kernel::Site first_site(std::size_t at) const override;
  [[nodiscard]] kernel::Site matched_site(std::size_t at, double mean,
                                          double variance) const override;

 private:
  std::vector<Binomial> counts_;
};

}  // namespace metabenefit::model::observation
