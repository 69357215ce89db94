#include "data/filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/numbers.hpp"
#include "data/text.hpp"

namespace metabenefit {

RowFilter::RowFilter(const Header& header, const std::vector<Assignment>& where,
                     const Place& place) {
  for (const Assignment& condition : where) {
    wanted_[header.require(condition.name, place)].push_back(condition.value);
  }
}

bool RowFilter::keeps(Cells cells) {
  const bool kept = std::all_of(wanted_.begin(), wanted_.end(), [&](const auto& condition) {
    const auto& [column, values] = condition;
    const std::string_view cell = column < cells.size() ? trim(cells[column]) : "";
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
