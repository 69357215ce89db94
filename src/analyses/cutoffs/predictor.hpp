#pragma once

#include <functional>
#include <vector>

#include "analyses/cutoffs/model.hpp"

namespace metabenefit::analyses::cutoffs {

/// All that follows for one fit from draws of the parameters that predictions take.
class Predictor {
 public:
  using Parameters = std::vector<mcmc::Series>;

  /// All four must outlive it. Sets the fit's thresholds and customary cut-off.
  Predictor(const CutoffModel& model, const CutoffOptions& options, CutoffFit& fit,
            numeric::Runner& runner);

  /// How many times the present draws the default precision needs. Over a grid it is judged at the
  /// ends and the middle, and on the whole curve only up to a threshold of 0.5: beyond it, a
  /// lenient cut-off does so badly that its exact net benefit decides nothing.
  double shortfall(const Parameters& parameters);

  /// Fills in the fit. Single studies need `effects_of`, which may be null.
  void predict(const Parameters& parameters,
               const std::function<Parameters(std::size_t study)>& effects_of);

 private:
  [[nodiscard]] std::vector<double> named_cutoffs() const;
  [[nodiscard]] BenefitFit blank_at(double cutoff, const std::vector<double>& thresholds) const;
  [[nodiscard]] std::vector<benefit::Subject> subjects_of(std::vector<BenefitFit>& fits,
                                                          bool in_full) const;
  void add_accuracy(const Parameters& parameters, const std::vector<double>& cutoffs);
  void add_benefit(const Parameters& parameters, const std::vector<double>& featured,
                   const std::vector<double>& grid,
                   const std::function<Parameters(std::size_t study)>& effects_of);

  const CutoffModel* model_;
  const CutoffOptions* options_;
  CutoffFit* fit_;
  numeric::Runner* runner_;
  benefit::Forecaster forecaster_;
};

}  // namespace metabenefit::analyses::cutoffs
