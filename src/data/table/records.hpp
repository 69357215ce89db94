#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/cells/place.hpp"
#include "data/table/risk_scale.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit::data::table {

/// One study of one test, with what is needed to tell it from the others.
struct StudyRecord {
  Study study;
  std::string test;
  std::optional<double> risk_threshold;
  std::string year;
  std::string cutoff;
  /// The label before repeats are numbered. A row with none has that of the row above.
  std::string identity;
  std::vector<std::string> traits;  ///< In the order of `SourceRecords::traits`; may be shorter.
  /// The analysis or the partner tests that its row is listed for, as a number from 1; or 0.
  std::size_t listing = 0;
  bool labelled = false;
  std::size_t row = 0;
};

/// A column that may tell rows apart.
struct Trait {
  enum class Kind {
    unused,
    unnamed,   ///< Its `name` is its place, as "column 6".
    filtered,  ///< A condition names it, so the user has seen its values.
    cutoff,
    explained,  ///< A covariate or the design, which the analysis allows for.
  };
  std::string name;
  Kind kind = Kind::unused;
};

/// The records of one file.
struct SourceRecords {
  std::string source;
  std::string cutoff_column;
  std::vector<Trait> traits;
  bool names_tests = false;
  bool names_studies = true;
  bool has_spare_thresholds = false;  ///< Low ones, which only a rare outcome keeps.
  std::vector<StudyRecord> records;
  std::vector<CentreScale> scales;
  Patients patients;
};

/// A row that was read, with the file that it came from.
struct Entry {
  StudyRecord* record;
  const SourceRecords* source;

  [[nodiscard]] cells::Place place(std::string_view column = {}) const {
    return {source->source, record->row, column};
  }
  [[nodiscard]] const std::string& label() const { return record->study.label; }
  [[nodiscard]] const Counts& counts() const { return record->study.counts; }
};

using Entries = std::vector<Entry>;

/// Throws InputError for more studies or centres than one test may have.
void check_study_limit(std::size_t studies);

inline std::pair<std::int64_t, std::int64_t> group_sizes(const Counts& counts) {
  return {counts.diseased(), counts.healthy()};
}

}  // namespace metabenefit::data::table
