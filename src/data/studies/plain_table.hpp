#pragma once

#include <string>
#include <vector>

#include "data/cells/stored_row.hpp"
#include "data/table/header.hpp"

namespace metabenefit::data::studies {

/// One row of column names, and one set of counts in each row below it.
struct PlainTable {
  table::Header header;
  cells::Place place;  ///< Of the header.
  std::vector<cells::StoredRow> rows;
  std::size_t header_width = 0;  ///< With the empty cells at its end.

  /// Adds a column that the layout implies, and returns its number. The rows get `value`.
  std::size_t add_column(const std::string& name, std::string_view value,
                         const ReadOptions& options);
  [[nodiscard]] cells::Place at(const cells::StoredRow& row, std::size_t column) const {
    return {place.source, row.number, header.name(column)};
  }
  /// The cells of a column that are not missing.
  [[nodiscard]] std::vector<std::string_view> values(std::size_t column) const;
  /// Whether an option other than `--ignore` names the column.
  [[nodiscard]] bool is_asked_for(std::size_t column, const ReadOptions& options) const;
};

/// How many different things the values name.
std::size_t count_distinct(const std::vector<std::string_view>& values);

/// Whether most of the values are words and not numbers.
bool are_words(const std::vector<std::string_view>& values);

}  // namespace metabenefit::data::studies
