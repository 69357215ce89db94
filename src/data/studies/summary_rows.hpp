#pragma once

#include <vector>

#include "data/studies/study_row.hpp"
#include "data/table/row_log.hpp"

namespace metabenefit::data::studies {

/// Removes footnotes, totals and means. Throws InputError for a row that may be a study as well.
void drop_summary_rows(std::vector<StudyRow>& rows, const PlainTable& table,
                       const std::vector<std::size_t>& count_columns, table::RowLog& log);

}  // namespace metabenefit::data::studies
