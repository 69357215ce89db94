#pragma once

#include <optional>
#include <vector>

#include "analyses/benefit/setting.hpp"
#include "analyses/compare/contest/lineup.hpp"
#include "analyses/compare/paired/usefulness.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::compare::paired {

/// Each model's trivariate fits, as `benefit` makes them, with the draws that a comparison needs.
/// In a new centre of unknown prevalence, `Usefulness` sets a model against treating all and none.
class OwnFits {
 public:
  /// Simulates as many new settings for each fit as the noise has draws. The lineup must outlive
  /// it.
  OwnFits(const contest::Lineup& lineup, const PairNoise& noise, numeric::Runner& runner);

  /// One model at some thresholds.
  struct Fit {
    [[nodiscard]] std::size_t place_of(double threshold) const;

    const BenefitFit* result = nullptr;
    model::PopulationModel model;
    std::vector<mcmc::Series> parameters;
    std::optional<Usefulness> usefulness;  ///< Unless it is only treating all or none.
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
