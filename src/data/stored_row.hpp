#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/text.hpp"
#include "metabenefit/input.hpp"

namespace metabenefit {

/// A row that is kept until more of its table is known.
struct StoredRow {
  StoredRow(std::size_t row_number, Cells row) : number(row_number) {
    while (!row.empty() && trim(row.back()).empty()) row = row.first(row.size() - 1);
    for (const std::string_view cell : row) cells.emplace_back(trim(cell));
  }

  [[nodiscard]] std::string_view at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? std::string_view(cells[*column]) : "";
  }
  [[nodiscard]] std::vector<std::string_view> views() const { return {cells.begin(), cells.end()}; }
  [[nodiscard]] std::string_view first_text() const {
    for (const std::string& cell : cells) {
      if (!cell.empty()) return cell;
    }
    return {};
  }

  std::size_t number;
  std::vector<std::string> cells;  ///< Trimmed, and without the empty ones at the end.
};

}  // namespace metabenefit
