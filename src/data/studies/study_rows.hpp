#pragma once

#include <vector>

#include "data/studies/plain_table.hpp"
#include "data/table/records.hpp"
#include "data/table/row_log.hpp"

namespace metabenefit::data::studies {

/// The studies of one file's tables. Every row that is not one is in the log, or is an error.
table::SourceRecords read_studies(std::vector<PlainTable> tables, DecimalMark decimal,
                                  const ReadOptions& options, table::RowLog& log);

}  // namespace metabenefit::data::studies
