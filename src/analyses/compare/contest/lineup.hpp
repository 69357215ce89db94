#pragma once

#include <map>
#include <string>
#include <vector>

#include "metabenefit/compare.hpp"

namespace metabenefit::analyses::compare::contest {

/// One table for each test, in the order of `Comparison::tests`.
using Tables = std::vector<const StudyTable*>;

/// The tests that take part, with their data at each threshold that all of them serve.
struct Lineup {
  /// Throws InputError for whatever rules the comparison out. The evidence must outlive it.
  Lineup(const Evidence& all, const Rivals& rivals, const BenefitOptions& options);
  Lineup(const Lineup&) = delete;
  Lineup& operator=(const Lineup&) = delete;

  [[nodiscard]] const Evidence& evidence() const { return blank.direct ? head_to_head_ : *all_; }

  /// With all that is known before any fit, and the assumptions of its curves.
  Comparison blank;
  std::map<double, Tables> tables;
  std::size_t audited = 0;  ///< The test whose positives the user counted, if any.
  bool check_pairs;

 private:
  void choose_thresholds();
  void describe_links();
  void choose_audited(const std::string& name);

  const Evidence* all_;
  Evidence head_to_head_;
};

/// Each study once, with the row that gives its prevalence: the largest of those that can.
StudyTable settings_of(const Tables& tables);

/// Adds a part that serves other thresholds, and keeps everything in the order of thresholds.
void add_part(Comparison part, Comparison& whole);

}  // namespace metabenefit::analyses::compare::contest
