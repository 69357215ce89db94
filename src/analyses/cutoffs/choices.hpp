#pragma once

#include <span>
#include <vector>

#include "analyses/cutoffs/best.hpp"

namespace metabenefit::analyses::cutoffs {

/// Finds one fit's best cut-offs, in each kind of setting.
class Chooser {
 public:
  /// All five must outlive it. Sets the fit's candidates, and reads its thresholds and focus.
  Chooser(const CutoffModel& model, const BenefitOptions& options, benefit::Forecaster& forecaster,
          CutoffFit& fit, numeric::Runner& runner);

  void add_youden(const std::vector<mcmc::Series>& parameters);
  /// After Youden's, which they are set against. With the map over prevalences, if it is asked for.
  void add_outlooks(const std::vector<mcmc::Series>& parameters);

 private:
  [[nodiscard]] CutoffChoice choose(const std::vector<mcmc::Series>& effects,
                                    std::optional<double> known, benefit::Scope scope) const;
  void add_map(const std::vector<mcmc::Series>& parameters);

  const CutoffModel* model_;
  const BenefitOptions* options_;
  benefit::Forecaster* forecaster_;
  CutoffFit* fit_;
  numeric::Runner* runner_;
  double harm_;
};

/// The outlooks that answer the user's question: for their own setting, else for the prevalences
/// that they gave, else for a setting of which nothing is known.
std::span<const CutoffOutlook> asked_outlooks(const CutoffFit& fit);

/// The place of the threshold that figures and words dwell on.
std::size_t focus_place(const CutoffFit& fit);

/// The best cut-off for the first of those outlooks at that threshold. Where none helps, the
/// customary one or Youden's.
double answering_cutoff(const CutoffFit& fit);

}  // namespace metabenefit::analyses::cutoffs
