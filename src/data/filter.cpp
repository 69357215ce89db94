#include "data/filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/numbers.hpp"
#include "data/quality.hpp"
#include "data/text.hpp"

namespace metabenefit {

RowFilter::RowFilter(const Header& header, const std::vector<Assignment>& where,
                     const Place& place) {
  for (const Assignment& condition : where) {
    const std::size_t column = header.require(condition.name, place);
    const bool quality = is_quality_column(header.name(column));
    if (quality) quality_columns_.insert(column);
    wanted_[column].push_back(quality ? quality_level(condition.value) : condition.value);
  }
}

bool RowFilter::keeps(Cells cells) {
  const bool kept = std::all_of(wanted_.begin(), wanted_.end(), [&](const auto& condition) {
    const auto& [column, values] = condition;
    std::string cell = column < cells.size() ? clean_label(cells[column]) : "";
    if (quality_columns_.contains(column)) cell = quality_level(cell);
    return std::any_of(values.begin(), values.end(),
                       [&](const std::string& value) { return same_value(cell, value); });
  });
  ++(kept ? kept_ : dropped_);
  return kept;
}

void RowFilter::report(const Place& place, std::vector<std::string>& notes) const {
  if (dropped_ == 0) return;
  if (kept_ == 0) throw place.error("no row matches --where");
  notes.push_back(place.says(fmt::format("--where keeps {} of {}.",
                                         with_commas(static_cast<std::int64_t>(kept_)),
                                         counted(kept_ + dropped_, "row", "rows"))));
}

}  // namespace metabenefit
