#include "files/merged_cells.hpp"

#include <algorithm>

#include "metabenefit/file_access.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit::files {
namespace {

std::pair<std::uint32_t, std::uint32_t> row_and_column(std::string_view cell) {
  constexpr std::uint32_t kFar = 100'000'000;
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  for (const char c : cell) {
    if (c >= '0' && c <= '9') row = std::min(10 * row + static_cast<std::uint32_t>(c - '0'), kFar);
    if (c >= 'A' && c <= 'Z')
      column = std::min(26 * column + static_cast<std::uint32_t>(c - 'A' + 1), kFar);
  }
  return {row, column};
}

}  // namespace

CellRange CellRange::parse(std::string_view reference) {
  const std::size_t colon = reference.find(':');
  const auto [top, left] = row_and_column(reference.substr(0, colon));
  if (colon == std::string::npos) return {top, left, top, left};
  const auto [bottom, right] = row_and_column(reference.substr(colon + 1));
  return {std::min(top, bottom), std::min(left, right), std::max(top, bottom),
          std::max(left, right)};
}

MergedCells::MergedCells(std::vector<CellRange> ranges) : waiting_(std::move(ranges)) {
  std::erase_if(waiting_, [](const CellRange& range) { return range.left > limits::kColumns; });
  std::sort(waiting_.begin(), waiting_.end(), [](auto& a, auto& b) { return a.top > b.top; });
}

void MergedCells::open(const CellRange& range, std::string value) {
  const auto [at, is_new] = open_.emplace(range.left, OpenRange{range, std::move(value)});
  const bool meets_next = std::next(at) != open_.end() && std::next(at)->first <= range.right;
  const bool meets_last = at != open_.begin() && std::prev(at)->second.range.right >= range.left;
  if (!is_new || meets_next || meets_last) throw Damaged();
}

void MergedCells::apply(std::size_t row, std::vector<std::string>& cells) {
  if (cells.empty() || (waiting_.empty() && open_.empty())) return;
  std::erase_if(open_, [row](const auto& entry) { return entry.second.range.bottom < row; });
  for (; !waiting_.empty() && waiting_.back().top <= row; waiting_.pop_back()) {
    const CellRange& range = waiting_.back();
    const bool has_value = range.top == row && range.left <= cells.size();
    if (range.bottom >= row) open(range, has_value ? cells[range.left - 1] : "");
  }
  for (const auto& [left, merged] : open_) {
    const std::size_t end = std::min<std::size_t>(merged.range.right, cells.size());
    for (std::size_t i = left - (merged.range.top == row ? 0 : 1); i < end; ++i) {
      if (first_covered_row_ == 0 && !cells[i].empty() && cells[i] != merged.value)
        first_covered_row_ = row;
      cells[i].clear();
    }
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.empty()) return;
  for (const auto& [left, merged] : open_) {
    if (merged.value.empty()) continue;
    cells.resize(std::max(cells.size(), left));
    cells[left - 1] = merged.value;
  }
}

}  // namespace metabenefit::files
