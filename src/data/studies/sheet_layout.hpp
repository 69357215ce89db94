#pragma once

#include <string_view>
#include <vector>

#include "data/studies/stacked_tables.hpp"
#include "data/table/row_log.hpp"

namespace metabenefit::data::studies {

/// The plain tables that a sheet laid out for people stands for. What its layout says of a row, as
/// a title above it does, becomes a column. Throws InputError where the layout is ambiguous.
std::vector<PlainTable> plain_tables(StackedTable sheet, const ReadOptions& options,
                                     table::RowLog& log);

}  // namespace metabenefit::data::studies
