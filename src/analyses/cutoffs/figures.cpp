#include "analyses/cutoffs/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/figures.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/cutoffs/choices.hpp"
#include "analyses/cutoffs/finding.hpp"
#include "output/figure/kit.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

// The means, the variances and the shapes.
Figure main_traces(const CutoffFit& fit) {
  std::vector<Parameter> shown;
  Diagnostics diagnostics = fit.diagnostics;
  diagnostics.parameters.clear();
  for (std::size_t i = 0; i < fit.parameters.size(); ++i) {
    if (fit.parameters[i].name.starts_with("rho_")) continue;
    shown.push_back(fit.parameters[i]);
    diagnostics.parameters.push_back(fit.diagnostics.parameters[i]);
  }
  return benefit::traces(shown, diagnostics, output::figure::subject_of({fit.table.test}));
}

void draw_fit(const CutoffFit& fit, output::figure::Gallery& gallery) {
  constexpr std::size_t kMostSettings = 3;
  const StudyTable named{fit.table.test};
  const std::span<const CutoffOutlook> asked = asked_outlooks(fit);
  for (const CutoffOutlook& outlook : asked.first(std::min(asked.size(), kMostSettings)))
    gallery.add(benefit_by_cutoff(fit, outlook), output::document::kAnswer,
                "benefit-by-cutoff-" + benefit::condition_of(outlook), named);
  if (!fit.by_prevalence.empty())
    gallery.add(best_cutoff_map(fit), kCutoffTopic, "best-cutoff", named);
  if (!fit.is_joint_curve) {
    gallery.add(accuracy_by_cutoff(fit), kCutoffTopic, "accuracy-by-cutoff", named);
    gallery.add(summary_roc(fit), kCutoffTopic, "summary-roc", named);
  }
  if (!fit.featured.fits.empty()) {
    benefit::draw_answers(fit.featured, gallery);
    benefit::draw_benefit(fit.featured, gallery);
  }
  gallery.add(fitted_counts(fit), kFitTopic, "fitted-counts", named);
  if (!fit.parameters[0].draws.empty())
    gallery.add(main_traces(fit), output::document::kDiagnostics, "traces", named);
}

}  // namespace

CutoffAxis::CutoffAxis(const CutoffFit& fit)
    : scale_(fit.table, fit.is_joint_curve),
      title_(fit.is_joint_curve       ? "Risk threshold"
             : fit.table.unit.empty() ? "Cut-off"
                                      : fmt::format("Cut-off ({})", fit.table.unit)) {}

double CutoffAxis::at(double cutoff) const {
  return scale_.is_wide() ? std::log10(cutoff) : cutoff;
}

Axis CutoffAxis::axis(int ticks) const {
  const Interval range{at(scale_.range().lower), at(scale_.range().upper)};
  const double margin = 0.02 * (range.upper - range.lower);
  Axis axis =
      output::figure::axis_over(title_, {range.lower - margin, range.upper + margin}, ticks);
  if (!scale_.is_wide()) return axis;
  axis.ticks.clear();
  const bool is_crowded = 3 * (range.upper - range.lower) > ticks + 1;
  for (auto power = static_cast<int>(std::floor(range.lower)); power <= range.upper + margin;
       ++power) {
    for (const double digit : {1.0, 2.0, 5.0}) {
      const double cutoff = digit * std::pow(10, power);
      if (at(cutoff) >= axis.range.lower && at(cutoff) <= axis.range.upper &&
          (digit == 1 || !is_crowded))
        axis.ticks.push_back({at(cutoff), fmt::format("{:g}", cutoff)});
    }
  }
  return axis;
}

void CutoffFinding::draw(output::figure::Gallery& gallery) const {
  for (const CutoffFit& fit : result().fits) {
    if (fit.diagnostics.converged) draw_fit(fit, gallery);
  }
}

}  // namespace metabenefit::analyses::cutoffs
