#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/studies/plain_table.hpp"

// Tables of counts that stand one below the other.
namespace metabenefit::data::studies {

/// One of several tables on a sheet.
struct StackedTable {
  PlainTable table;
  std::vector<cells::StoredRow> above;  ///< Its titles, and perhaps an upper row of names.
};

/// Whether a row of names is that of a table of counts.
bool holds_counts(const table::Header& header);

/// Cuts a sheet at each new row of column names.
std::vector<StackedTable> cut_at_headers(StackedTable sheet, const ReadOptions& options);

/// The title that tells each table from the others, or none if they are pages of one table. Only
/// the first can be empty.
std::vector<std::string> distinct_titles(const std::vector<StackedTable>& tables);

}  // namespace metabenefit::data::studies
