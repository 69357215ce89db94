#pragma once

#include <vector>

#include "data/studies/study_row.hpp"
#include "data/table/row_log.hpp"

// A text export leaves a merged cell's value in its first row, and the other rows empty.
namespace metabenefit::data::studies {

/// Whether each value of the column stands once, at the head of a run of empty cells.
bool looks_merged(const std::vector<StudyRow>& rows, std::size_t column);

void fill_down(std::vector<StudyRow>& rows, std::size_t column);

/// Gives unnamed rows the study above, if every one of them has its group sizes or adds a test to
/// it. Other columns that are empty in all those rows are filled too.
void fill_merged_studies(std::vector<StudyRow>& rows, const table::Header& header,
                         table::RowLog& log);

}  // namespace metabenefit::data::studies
