#pragma once

#include <set>
#include <string>
#include <vector>

#include "data/studies/pooling.hpp"
#include "data/studies/study_labels.hpp"
#include "data/table/records.hpp"
#include "metabenefit/input.hpp"

namespace metabenefit::data::cutoffs {

/// Turns the rows of tests that are read at several cut-offs into tables.
class CutoffJoiner {
 public:
  /// `without` has the keys of the labels that do not count. All arguments must outlive this.
  CutoffJoiner(const ReadOptions& options, const std::set<std::string>& without,
               studies::LabelNumbering& numbering, studies::PoolingRule& pooling)
      : options_(&options), without_(&without), numbering_(&numbering), pooling_(&pooling) {}

  /// Takes the rows of a test if a study has several cut-offs, or if studies differ in theirs and
  /// the options ask for a model of that. It goes to `cutoff_tables`, or to `tables` if its studies
  /// turn out to need no more. Those that do not count go unchecked in a table of their own, for
  /// `leave_out` to remove.
  void take(const std::string& name, table::Entries& test, Evidence& evidence);

 private:
  [[nodiscard]] bool has_several_cutoffs(const table::Entries& test) const;
  void add(const std::string& name, const table::Entries& test, Evidence& evidence);
  [[nodiscard]] bool counts(const table::Entry& entry) const;

  const ReadOptions* options_;
  const std::set<std::string>* without_;
  studies::LabelNumbering* numbering_;
  studies::PoolingRule* pooling_;
};

}  // namespace metabenefit::data::cutoffs
