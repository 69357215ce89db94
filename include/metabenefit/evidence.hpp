#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/reading.hpp"

namespace metabenefit {

/// A two-by-two table of test result against reference standard.
struct Counts {
  std::int64_t tp = 0;
  std::int64_t fp = 0;
  std::int64_t fn = 0;
  std::int64_t tn = 0;

  [[nodiscard]] std::int64_t diseased() const { return tp + fn; }
  [[nodiscard]] std::int64_t healthy() const { return fp + tn; }
  [[nodiscard]] std::int64_t patients() const { return diseased() + healthy(); }
  Counts& operator+=(const Counts& other) {
    tp += other.tp;
    fp += other.fp;
    fn += other.fn;
    tn += other.tn;
    return *this;
  }
  auto operator<=>(const Counts&) const = default;
};

/// QUADAS-2: risk of bias in patient selection, index test, reference standard, and flow and
/// timing; then concerns about applicability in the first three.
inline constexpr std::array<std::string_view, 7> kQualityDomains{
    "rob_PS", "rob_IT", "rob_RS", "rob_FT", "ac_PS", "ac_IT", "ac_RS"};

using TestPair = std::array<std::string, 2>;

/// A study of a review, or a centre of a multicentre study.
struct Study {
  std::string label;
  Counts counts;
  /// False for a case-control study, and for one that reports only one group.
  bool informs_prevalence = true;
  std::vector<std::string> covariates;  ///< In the order of `Evidence::covariates`.
  std::string quality;  ///< Per domain: l(ow), h(igh), u(nclear) or a space. Empty if not rated.
  bool case_control = false;
  /// Why its design is not known, as a message with row and column. An analysis that uses
  /// prevalence stops with it.
  std::string design_doubt;
  /// The label that it shares with other rows of the same patients, which a covariate tells apart.
  /// Only a regression of accuracy can take such rows. Empty for a study of one row.
  std::string shared_label;

  bool operator==(const Study&) const = default;
};

/// The studies of one test, or of one risk model at one threshold.
struct StudyTable {
  std::string test;
  std::optional<double> risk_threshold;
  std::vector<Study> studies;

  [[nodiscard]] Counts total() const;
  /// Throws InputError for a count that is negative or past the limit, or for too many studies.
  void validate() const;
};

/// A study's counts at one cut-off of a marker or score.
struct AtCutoff {
  double cutoff = 0;
  Counts counts;

  bool operator==(const AtCutoff&) const = default;
};

/// A study at one or more cut-offs. Its own `counts` are those at the middle one.
struct CutoffStudy : Study {
  std::vector<AtCutoff> rows;  ///< By rising cut-off, all with the same two group sizes.
};

/// The studies of one test that is read at two or more cut-offs.
struct CutoffTable {
  std::string test;
  std::vector<CutoffStudy> studies;
  bool low_is_positive = false;  ///< Otherwise a higher cut-off leaves fewer positives.
  std::string column;            ///< Of the cut-offs or the marker, as the file names it.
  std::string unit;              ///< If the cells state one.
  bool is_from_marker = false;   ///< The cut-offs were chosen in reading, and not by the studies.

  /// Throws InputError unless all that is said above holds, and for counts past the limits.
  void validate() const;
};

/// One centre's predicted risks, from 0 to 1.
struct CentrePatients {
  std::string label;
  /// Without and with the event: [patient][model], missing where a model has no risk.
  std::array<std::vector<double>, 2> risks;
};

/// Patient rows, for the few analyses that counts cannot serve. No output shows a row.
struct Patients {
  std::vector<std::string> models;
  std::vector<CentrePatients> centres;

  /// One model's risks without and with the event, less the missing ones.
  [[nodiscard]] std::array<std::vector<double>, 2> risks_of(const CentrePatients& centre,
                                                            std::size_t model) const;
  /// Whether every value is 0 or 1.
  [[nodiscard]] bool is_binary(std::size_t model) const;
};

/// One model's table among the patients whom another calls negative, and positive.
using CrossCounts = std::array<Counts, 2>;

/// On which patients two risk models agree, among those who have a risk under both.
struct Pairing {
  struct Centre {
    std::string label;
    std::vector<CrossCounts> given;  ///< The first model by the second, at each threshold.
  };
  /// A centre that has counts of both models, but not their pairing.
  struct Gap {
    std::string label;
    std::string source;
  };

  TestPair tests;
  std::vector<double> thresholds;  ///< Rising.
  std::vector<Centre> centres;     ///< At least one, sorted by label.
  std::vector<Gap> gaps;           ///< With any, a comparison of the two is not paired.

  [[nodiscard]] std::optional<std::size_t> place_of(double threshold) const;
};

/// What was read from the user's data.
struct Evidence {
  std::vector<StudyTable> tables;
  std::vector<std::string> notes;  ///< Every row that was left out or read in a special way.
  Patients patients;  ///< Only if they were asked for, and all the data were patient rows.
  std::vector<std::string> covariates;
  std::vector<Reading> readings;           ///< One per file, if they were asked for.
  std::vector<CutoffTable> cutoff_tables;  ///< These tests are not among `tables`.
  std::vector<Pairing> pairings;           ///< From patient rows, and from counts that kept it.
};

}  // namespace metabenefit
