#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "data/details.hpp"
#include "data/filter.hpp"
#include "data/patient_columns.hpp"
#include "data/patient_values.hpp"
#include "data/study_rows.hpp"

namespace metabenefit {

/// Counts patients by centre, model and threshold as their rows come.
class PatientRows {
 public:
  /// `place` is the header's.
  PatientRows(const Header& header, const ReadOptions& options, Place place);

  /// Throws if the rows are to be kept, and too many are coming.
  void check_length(const HasMoreRows& has_more_rows) const;
  void add(std::size_t number, Cells cells);
  [[nodiscard]] bool wants_label(std::size_t column, std::string_view label) const;
  SourceRecords finish(std::vector<std::string>& notes);

 private:
  /// One model in one centre.
  struct Tally {
    /// Patients by the number of thresholds that their risk reaches, without and with the event.
    std::vector<std::array<std::int64_t, 2>> bins;
    std::size_t incomplete = 0;
  };
  struct Centre {
    std::size_t first_row = 0;
    std::size_t patients = 0;
    std::vector<std::string> covariates;
    std::map<std::string, std::vector<Tally>> groups;  ///< One tally per model.
    std::array<std::vector<double>, 2> kept;
  };

  Cells aligned(std::size_t number, Cells cells);
  [[nodiscard]] bool is_aside(Cells cells) const;
  void count(std::size_t number, Cells cells);
  Centre& centre_of(std::string_view cell, std::size_t number);
  std::vector<Tally>& tallies_of(Centre& centre, Cells cells, std::size_t number);
  void add_records(const std::string& label, const Centre& centre, const std::string& group,
                   std::size_t model, std::vector<StudyRecord>& records) const;
  void note_incomplete(std::size_t model, std::vector<std::string>& notes) const;
  void check_centres(std::vector<std::string>& notes) const;

  const Header* header_;
  Place place_;
  PatientColumns columns_;
  RowFilter filter_;
  DetailColumns details_;
  OutcomeParser outcome_;
  std::vector<RiskParser> risks_;
  std::vector<double> thresholds_;
  std::string only_centre_;  ///< If no column names it.
  bool named_by_source_ = false;
  std::map<std::string, Centre, std::less<>> centres_;
  bool keep_;
  std::size_t kept_ = 0;
  std::size_t tallies_ = 0;
  std::size_t rows_ = 0;
  bool row_names_ = false;
  std::vector<std::string> asides_;
  std::vector<double> row_risks_;
};

}  // namespace metabenefit
