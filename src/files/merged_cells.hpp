#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace metabenefit::files {

/// Rows and columns count from 1, and are 0 where a reference has none.
struct CellRange {
  /// From "B2:C9", or "B2".
  static CellRange parse(std::string_view reference);

  std::uint32_t top = 0;
  std::uint32_t left = 0;
  std::uint32_t bottom = 0;
  std::uint32_t right = 0;
};

/// Makes a sheet's rows what its reader sees: a merged range has its value all down its first
/// column, and nothing elsewhere. The work never depends on the area of a range.
class MergedCells {
 public:
  explicit MergedCells(std::vector<CellRange> ranges);

  /// Rows must come in rising order. One with nothing of its own stays empty.
  void apply(std::size_t row, std::vector<std::string>& cells);

  /// The first row in which a range covers a cell with another value, or 0.
  [[nodiscard]] std::size_t first_covered_row() const { return first_covered_row_; }

 private:
  struct OpenRange {
    CellRange range;
    std::string value;
  };

  void open(const CellRange& range, std::string value);

  std::vector<CellRange> waiting_;         ///< The topmost last.
  std::map<std::size_t, OpenRange> open_;  ///< By first column.
  std::size_t first_covered_row_ = 0;
};

}  // namespace metabenefit::files
