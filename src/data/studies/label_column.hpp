#pragma once

#include "data/studies/plain_table.hpp"
#include "data/table/row_log.hpp"

namespace metabenefit::data::studies {

/// Whether the table has labels that are more than the numbers of its rows.
bool names_its_studies(const PlainTable& table);

/// Finds the cut-offs under a name that has no role, and takes the role of the test from a QUADAS
/// domain "Index test".
void settle_test_columns(PlainTable& table, table::RowLog& log);

/// Finds the studies' names by their look, where no heading says which column has them.
void find_label_column(PlainTable& table, const ReadOptions& options, table::RowLog& log);

}  // namespace metabenefit::data::studies
