#pragma once

#include <string>
#include <vector>

#include "data/cutoffs/study_parts.hpp"

// What the rows of one study have in common.
namespace metabenefit::data::cutoffs {

/// Gives each row its study's smallest totals, at the cost of its negatives, with a note that
/// starts with `about`.
void even_out_totals(std::vector<StudyRows>& studies, const std::string& about,
                     std::vector<std::string>& notes);

/// Takes the design, ratings and `covariates` from the rows that state them. Throws InputError if
/// two of those differ.
CutoffStudy whole_study(const CutoffRows& rows, const std::vector<std::string>& covariates);

}  // namespace metabenefit::data::cutoffs
