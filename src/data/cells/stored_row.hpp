#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "metabenefit/input.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cells {

/// A row that is kept until more of its table is known.
struct StoredRow {
  StoredRow(std::size_t row_number, Cells row) : number(row_number), width(row.size()) {
    while (!row.empty() && text::trim(row.back()).empty()) row = row.first(row.size() - 1);
    cells.reserve(row.size());
    for (const std::string_view cell : row) cells.emplace_back(text::trim(cell));
  }

  [[nodiscard]] std::string_view at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? std::string_view(cells[*column]) : "";
  }
  void set(std::size_t column, std::string_view value) {
    if (column >= cells.size()) cells.resize(column + 1);
    cells[column] = value;
  }
  [[nodiscard]] std::size_t filled() const {
    return cells.size() - static_cast<std::size_t>(std::count(cells.begin(), cells.end(), ""));
  }
  [[nodiscard]] std::vector<std::string_view> views() const { return {cells.begin(), cells.end()}; }
  [[nodiscard]] std::string_view first_text() const {
    for (const std::string& cell : cells) {
      if (!cell.empty()) return cell;
    }
    return {};
  }

  std::size_t number;
  std::size_t width;               ///< With the empty cells at the end.
  std::size_t listing = 0;         ///< As in `StudyRecord`.
  std::vector<std::string> cells;  ///< Trimmed, and without the empty ones at the end.
};

}  // namespace metabenefit::data::cells
