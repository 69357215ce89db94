#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analyses/benefit/reweighting.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/ranking.hpp"

namespace metabenefit::analyses::influence {

/// The main results without each study, from one fit's reweighted draws.
class WeightedResults {
 public:
  /// With the harm and the form of these options, for a test that is no default policy.
  WeightedResults(benefit::Reweighting reweighting, const StudyTable& table, double threshold,
                  const BenefitOptions& options, numeric::Runner& runner);

  /// Nothing if the study needs a refit: its weights are uneven, or leave too little precision.
  [[nodiscard]] std::optional<LeftOut> without(std::size_t study) const;

 private:
  /// A quantity under each draw, and those values in rising order.
  struct Quantity {
    mcmc::Series values;
    std::vector<numeric::Ranked> sorted;
  };

  benefit::Reweighting reweighting_;
  std::array<Quantity, 3> summaries_;  ///< Sensitivity, specificity and net benefit.
  mcmc::Series useful_;                ///< The share of each draw's new settings.
  bool needs_default_precision_;
};

}  // namespace metabenefit::analyses::influence
