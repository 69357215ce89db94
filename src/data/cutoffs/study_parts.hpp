#pragma once

#include <vector>

#include "data/cutoffs/cutoff_row.hpp"

namespace metabenefit::data::cutoffs {

/// The rows of one set of patients, by rising cut-off.
struct StudyRows {
  CutoffRows rows;
  /// What a column calls them, if their paper reports several such sets.
  std::string subgroup;
};

/// Sorts a test's rows into studies, whatever their order. Rows of one label are one study, unless
/// their group sizes differ and a column, or a cut-off that comes twice, shows them to be several.
/// Throws InputError where patients would count twice, or totals disagree.
std::vector<StudyRows> sort_into_studies(CutoffRows rows, Repeats policy);

/// The same text for the rows that have one label, or stand in one row of a wide table.
std::string label_of(const table::Entry& entry);

}  // namespace metabenefit::data::cutoffs
