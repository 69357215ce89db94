#include "data/studies/merged_cells.hpp"

#include <algorithm>
#include <set>

#include "data/studies/wide_columns.hpp"
#include "data/table/records.hpp"
#include "text/names.hpp"

namespace metabenefit::data::studies {

bool looks_merged(const std::vector<StudyRow>& rows, std::size_t column) {
  if (rows.empty() || rows[0].cells->at(column).empty()) return false;
  std::set<std::string_view> values;
  std::size_t runs = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string_view cell = rows[i].cells->at(column);
    if (!cell.empty() && !values.insert(cell).second) return false;
    runs += cell.empty() && !rows[i - 1].cells->at(column).empty() ? 1 : 0;
  }
  return 2 * runs >= values.size();
}

void fill_down(std::vector<StudyRow>& rows, std::size_t column) {
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].cells->at(column).empty())
      rows[i].cells->set(column, rows[i - 1].cells->at(column));
  }
}

void fill_merged_studies(std::vector<StudyRow>& rows, const table::Header& header,
                         table::RowLog& log) {
  if (rows.empty() || rows[0].label.empty()) return;
  std::vector<std::size_t> unnamed;
  std::set<std::string> tests;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const StudyRow& row = rows[i];
    const std::string_view test = row.cells->at(header[table::Role::test]);
    if (!row.label.empty()) {
      const bool next_unnamed = i + 1 < rows.size() && rows[i + 1].label.empty();
      if (next_unnamed) tests = {text::label_key(test)};
      continue;
    }
    const bool new_test = tests.insert(text::label_key(test)).second && !test.empty();
    const Counts& above = rows[i - 1].counts();
    const std::optional<std::size_t> cutoff = header[table::Role::cutoff];
    const bool same_patients = row.cells->at(cutoff) == rows[i - 1].cells->at(cutoff)
                                   ? table::group_sizes(row.counts()) == table::group_sizes(above)
                                   : table::have_same_totals(row.counts(), above);
    if (!new_test && !same_patients) return;
    unnamed.push_back(i);
  }
  if (unnamed.empty()) return;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const auto is_empty = [&](std::size_t i) { return rows[i].cells->at(column).empty(); };
    if (names_counts(header.name(column)) || !std::all_of(unnamed.begin(), unnamed.end(), is_empty))
      continue;
    for (const std::size_t i : unnamed) rows[i].cells->set(column, rows[i - 1].cells->at(column));
  }
  for (const std::size_t i : unnamed) rows[i].label = rows[i - 1].label;
  log.note("Rows with no label are read as further rows of the study above, as merged cells.");
}

}  // namespace metabenefit::data::studies
