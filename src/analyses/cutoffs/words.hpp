#pragma once

#include <string>
#include <vector>

#include "metabenefit/cutoffs.hpp"
#include "metabenefit/document.hpp"

namespace metabenefit::analyses::cutoffs {

/// "25 ppb", "6.5%" or "24".
std::string with_unit(double cutoff, const CutoffTable& table);
/// "29 studies, 4,000 patients, 1,500 with the condition"
std::string evidence_phrase(const CutoffFit& fit);
/// "cut-off" or "threshold".
std::string_view cutoff_word(const CutoffFit& fit);

/// The best cut-off at the threshold that the words dwell on, for the settings that were asked
/// about.
void describe_best(const CutoffFit& fit, const CutoffOptions& options, Document& document);
/// The best cut-off at several thresholds, in each kind of setting.
void describe_choices(const CutoffFit& fit, Document& document);

/// Observed against fitted counts, for each study.
void describe_fit_check(const CutoffFit& fit, Document& document);
/// Where the curve's shape fails the counts, or nothing.
std::string shape_warning(const CutoffFit& fit);

}  // namespace metabenefit::analyses::cutoffs
