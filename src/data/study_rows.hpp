#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/header.hpp"
#include "data/stored_row.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit {

/// One study of one test, with what is needed to tell it from the others.
struct StudyRecord {
  Study study;
  std::string test;
  std::optional<double> risk_threshold;
  std::string year;
  std::string cutoff;
  bool labelled = false;
  std::size_t row = 0;
};

/// The records of one table of the input.
struct SourceRecords {
  std::string source;
  std::string cutoff_column;
  std::vector<StudyRecord> records;
  Patients patients;
};

struct StudySheet {
  const Header& header;
  std::vector<StoredRow> rows;  ///< Below the header, without blank ones.
  Place place;                  ///< Of the header.
  DecimalMark decimal;
  const ReadOptions& options;
};

/// The studies of a table. Every row that is not one is named in `notes`, or is an error.
SourceRecords read_studies(StudySheet sheet, std::vector<std::string>& notes);

}  // namespace metabenefit
