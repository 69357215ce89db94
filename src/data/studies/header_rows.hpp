#pragma once

#include <vector>

#include "data/studies/plain_table.hpp"

// Column names that take two rows.
namespace metabenefit::data::studies {

/// The names of a row, completed from the row above it where that is part of the header too.
table::Header header_below(const cells::StoredRow* upper, const cells::StoredRow& row,
                           const ReadOptions& options);

/// Takes a first row of units or test names into the header: "TP" above "CT" becomes "TP (CT)".
void absorb_lower_names(PlainTable& table, const ReadOptions& options);

}  // namespace metabenefit::data::studies
