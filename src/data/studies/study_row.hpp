#pragma once

#include <optional>
#include <string>

#include "data/studies/count_columns.hpp"

namespace metabenefit::data::studies {

/// A row of a plain table with its counts, before it is known to be a study that is wanted.
struct StudyRow {
  cells::StoredRow* cells = nullptr;
  std::string label;
  ReportedCounts reported;
  /// What is wrong with the counts, which matters only if the row is used.
  std::optional<InputError> fault;

  [[nodiscard]] const Counts& counts() const { return reported.counts; }
};

}  // namespace metabenefit::data::studies
