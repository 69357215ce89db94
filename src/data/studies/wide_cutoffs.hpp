#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/studies/wide_columns.hpp"
#include "data/table/row_log.hpp"

// Wide tables whose sets of counts are one test's cut-offs, and not several tests.
namespace metabenefit::data::studies {

/// The column that the headings of the sets form, for `--column` to say what they are.
inline constexpr std::string_view kSetColumn = "set";

/// Whether the options give that column the role.
bool are_sets_called(table::Role role, const table::Header& header, const ReadOptions& options);

/// Fills in `wide.cutoffs` if the header shows the sets to be cut-offs. Where it leaves that open,
/// there is a note, or an InputError if the counts speak against reading them as tests.
void find_cutoff_sets(const PlainTable& table, WideColumns& wide, const ReadOptions& options,
                      table::RowLog& log);

/// Removes from each set's table the rows that fill only other sets.
void drop_empty_sets(std::span<PlainTable> parts, const WideColumns& wide);

}  // namespace metabenefit::data::studies
