#pragma once

#include <string>
#include <vector>

#include "metabenefit/cutoffs.hpp"

namespace metabenefit::analyses::cutoffs {

/// Why a table cannot answer the question, or nothing.
std::string cutoff_obstacle(const CutoffTable& table, const CutoffOptions& options);

/// Throws InputError for options that do not suit the table's cut-offs or thresholds.
void check_options_fit(const CutoffTable& table, bool of_risks, const CutoffOptions& options);

/// The tables that can answer, each checked against the options. The others are named in `notes`,
/// and it is an error if none is left.
std::vector<CutoffTable> plan_fits(std::vector<CutoffTable> tables, bool of_risks,
                                   const CutoffOptions& options, std::vector<std::string>& notes);

}  // namespace metabenefit::analyses::cutoffs
