#pragma once

#include <vector>

#include "analyses/benefit/setting.hpp"
#include "analyses/compare/contest/lineup.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::compare::paired {

/// Each model's trivariate fits, as `benefit` makes them, with the draws that a comparison needs.
class OwnFits {
 public:
  /// Simulates so many new settings for each fit. The lineup must outlive it.
  OwnFits(const contest::Lineup& lineup, std::size_t settings, numeric::Runner& runner);

  /// One model at some thresholds.
  struct Fit {
    [[nodiscard]] std::size_t place_of(double threshold) const;

    const BenefitFit* result = nullptr;
    model::PopulationModel model;
    std::vector<mcmc::Series> parameters;
  };

  /// A model by its place in `Comparison::tests`, at a threshold by its place among them.
  [[nodiscard]] const Fit& at(std::size_t test, std::size_t threshold) const {
    return fits_[places_[test][threshold]];
  }
  /// With at least so many new settings. The same logits lie behind the fit's own results.
  [[nodiscard]] std::vector<mcmc::Series> logits(const Fit& fit, benefit::Scope scope,
                                                 std::optional<double> prevalence,
                                                 std::size_t settings) const;
  /// Ends the use of the fits.
  [[nodiscard]] BenefitResult release() && { return std::move(result_); }

 private:
  BenefitResult result_;
  std::vector<Fit> fits_;
  std::vector<std::vector<std::size_t>> places_;
};

}  // namespace metabenefit::analyses::compare::paired
