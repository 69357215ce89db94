#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analyses/cutoffs/model.hpp"

namespace metabenefit::analyses::cutoffs {

/// Sets `fitted`, `fitted_totals` and `departures`, from the draws of each study's own effects.
void check_fit(const CutoffModel& model,
               const std::function<std::vector<mcmc::Series>(std::size_t study)>& effects_of,
               CutoffFit& fit, numeric::Runner& runner);

/// Whether the curve's shape fails any of these counts.
bool any_fails(const std::vector<FittedRow>& rows);
/// Whether it lacks a bend that the studies share.
bool shape_departs(const CutoffFit& fit);
/// Either of those, anywhere.
bool shape_fails(const CutoffFit& fit);
/// Whether a count fails within one standard deviation of the reported cut-offs.
bool shape_fails_near(const CutoffFit& fit, const Scale& scale, double cutoff);

/// Where observed and fitted shares are furthest apart, among the counts that fail if any do.
struct Gap {
  const FittedRow* row = nullptr;
  std::size_t group = 0;

  [[nodiscard]] const FittedCount& count() const { return row->groups[group]; }
  [[nodiscard]] double width() const;
};
Gap widest_gap(const std::vector<FittedRow>& rows);

}  // namespace metabenefit::analyses::cutoffs
