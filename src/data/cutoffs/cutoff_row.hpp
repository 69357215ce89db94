#pragma once

#include <string>
#include <vector>

#include "data/cells/cutoff.hpp"
#include "data/table/records.hpp"

namespace metabenefit::data::cutoffs {

/// A row with its cut-off. Its counts are a copy, which may be brought to its study's totals.
struct CutoffRow {
  table::Entry entry;
  cells::Cutoff cutoff;
  Counts counts;

  /// The cell, in quotation marks.
  [[nodiscard]] std::string quoted() const;
  /// At the cell.
  [[nodiscard]] InputError error(std::string_view cause) const {
    return entry.place(entry.source->cutoff_column).error(cause);
  }
  /// "row 7", with its file if a message at `here` is about another.
  [[nodiscard]] std::string seen_from(const CutoffRow& here) const;
};

using CutoffRows = std::vector<CutoffRow>;

/// "row 3, row 4 and 5 more"
std::string listed_rows(const std::vector<const CutoffRow*>& rows, const CutoffRow& here);

/// A note's start, which names the test if it has a name.
std::string about_test(const std::string& test);

}  // namespace metabenefit::data::cutoffs
