#pragma once

#include <string>

#include "analyses/cutoffs/scale.hpp"
#include "metabenefit/cutoffs.hpp"
#include "metabenefit/figure.hpp"

namespace metabenefit::analyses::cutoffs {

/// Places cut-offs along an axis: by their logarithms if the range is wide.
class CutoffAxis {
 public:
  explicit CutoffAxis(const CutoffFit& fit);

  [[nodiscard]] double at(double cutoff) const;
  [[nodiscard]] Axis axis(int ticks) const;

 private:
  Scale scale_;
  std::string title_;
};

/// Sensitivity and specificity, with bands and each study's own line.
Figure accuracy_by_cutoff(const CutoffFit& fit);
Figure summary_roc(const CutoffFit& fit);
/// Observed against fitted shares, with a panel for each study.
Figure fitted_counts(const CutoffFit& fit);
/// At the threshold that figures dwell on.
Figure benefit_by_cutoff(const CutoffFit& fit, const CutoffOutlook& outlook);
/// The fit has `by_prevalence`.
Figure best_cutoff_map(const CutoffFit& fit);

}  // namespace metabenefit::analyses::cutoffs
