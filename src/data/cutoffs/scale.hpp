#pragma once

#include <string>
#include <vector>

#include "data/cutoffs/cutoff_row.hpp"

// Whether the cut-offs of one test are numbers on one scale. Notes start with `about`.
namespace metabenefit::data::cutoffs {

/// Throws InputError at a cell that is empty, or is no cut-off.
CutoffRows read_cutoffs(const table::Entries& test);

/// The unit that the rows state, if any. Throws InputError if they state several.
std::string common_unit(const CutoffRows& rows, const std::string& about,
                        std::vector<std::string>& notes);

/// Throws InputError where ">9" stands beside ">=10" on a scale of whole numbers.
void check_strictness(const CutoffRows& rows, const std::string& about,
                      std::vector<std::string>& notes);

}  // namespace metabenefit::data::cutoffs
