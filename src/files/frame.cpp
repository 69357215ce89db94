#include "data/cells/place.hpp"
#include "files/cell_text.hpp"
#include "metabenefit/files.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::files {

void read_frame(std::span<const FrameColumn> columns, std::size_t rows, const std::string& name,
                RowSink& sink) {
  if (columns.size() > limits::kColumns) {
    throw data::cells::Place{name}.error("there are more than the limit of " +
                                         text::with_commas(limits::kColumns) + " columns");
  }
  sink.expect_rows(rows);
  sink.begin(name, DecimalMark::point);
  std::vector<std::string_view> cells;
  for (const FrameColumn& column : columns) cells.emplace_back(column.name);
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
