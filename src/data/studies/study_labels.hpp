#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "data/table/records.hpp"

namespace metabenefit::data::studies {

/// Spells each study or centre one way in all files and tests, with its year where namesakes have
/// different ones.
void unify_labels(std::vector<table::SourceRecords>& sources, std::vector<std::string>& notes);

/// Gives the rows of each test distinct labels: "Kim (2)" for a repeat, "Study 3" for none. Tests
/// are paired by label, so a row gets that of another test's row with the same patients.
class LabelNumbering {
 public:
  explicit LabelNumbering(const std::vector<table::SourceRecords>& sources);

  void number(const table::Entries& test);

 private:
  /// What shows two tests' rows to be of one study: a row of a wide table, or the group sizes.
  using Clue = std::tuple<const table::SourceRecords*, std::int64_t, std::int64_t>;
  struct Namesakes {
    std::vector<std::string> labels;
    std::map<Clue, std::vector<std::size_t>> by_clue;
    std::size_t last_number = 0;
  };

  static std::array<Clue, 2> clues_of(const table::Entry& entry);
  void number_namesakes(const std::string& name, const table::Entries& rows);
  std::string new_label(const std::string& name, Namesakes& known);

  std::set<std::string> taken_;
  std::map<std::string, Namesakes> namesakes_;
};

}  // namespace metabenefit::data::studies
