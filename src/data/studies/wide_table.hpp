#pragma once

#include <vector>

#include "data/studies/wide_columns.hpp"

namespace metabenefit::data::studies {

/// One table for each set of counts of a wide one, with a column for its test or cut-off. Throws
/// InputError where the tests' names are not to be told.
std::vector<PlainTable> split_by_test(const PlainTable& table, const WideColumns& wide,
                                      const ReadOptions& options);

}  // namespace metabenefit::data::studies
