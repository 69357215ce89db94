#include <algorithm>
#include <set>

#include "data/cells/place.hpp"
#include "files/cell_text.hpp"
#include "metabenefit/files.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

constexpr std::string_view kLabelName = "study";

bool starts_with_distinct_values(const FrameColumn& column, std::size_t rows) {
  constexpr std::size_t kEnoughRows = 50'000;
  std::set<std::string> seen;
  for (std::size_t row = 0; row < std::min(rows, kEnoughRows); ++row) {
    if (!seen.emplace(column.text(row)).second) return false;
  }
  return true;
}

bool gives_labels(const FrameColumn& row_names, std::vector<std::string_view> names,
                  std::size_t rows, const RowSink& sink) {
  const bool has_patients = sink.row_limit(names) > limits::kTableRows;
  if (has_patients && starts_with_distinct_values(row_names, rows)) return false;
  const std::size_t without = sink.header_score(names);
  names.push_back(kLabelName);
  return sink.header_score(names) > without;
}

}  // namespace

void read_frame(std::span<const FrameColumn> columns, std::size_t rows, const std::string& name,
                RowSink& sink) {
  if (columns.size() > limits::kColumns) {
    throw data::cells::Place{name}.error("there are more than the limit of " +
                                         text::with_commas(limits::kColumns) + " columns");
  }
  std::vector<std::string_view> cells;
  for (const FrameColumn& column : columns) cells.emplace_back(column.name);
  if (!columns.empty() && columns[0].is_row_names) {
    cells.erase(cells.begin());
    if (gives_labels(columns[0], cells, rows, sink)) {
      cells.insert(cells.begin(), kLabelName);
    } else {
      columns = columns.subspan(1);
    }
  }
  sink.expect_rows(rows);
  sink.begin(name, DecimalMark::point);
  sink.row(0, cells);
  std::vector<Digits> digits(columns.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const FrameColumn& column = columns[i];
      cells[i] = column.text ? column.text(row) : number_text(column.numbers[row], digits[i]);
    }
    sink.row(row + 1, cells);
  }
  sink.end();
}

}  // namespace metabenefit::files
