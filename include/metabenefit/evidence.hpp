#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/published.hpp"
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

/// A two-by-two table whose cells need not be whole.
struct FractionalCounts {
  double tp = 0;
  double fp = 0;
  double fn = 0;
  double tn = 0;

  [[nodiscard]] double diseased() const { return tp + fn; }
  [[nodiscard]] double healthy() const { return fp + tn; }
  [[nodiscard]] double patients() const { return diseased() + healthy(); }
  FractionalCounts& operator+=(const FractionalCounts& other) {
    tp += other.tp;
    fp += other.fp;
    fn += other.fn;
    tn += other.tn;
    return *this;
  }
  auto operator<=>(const FractionalCounts&) const = default;
};

FractionalCounts fractional(const Counts& counts);

/// The numbers of plain patients that would tell as much as some weighted ones do.
struct EffectiveSizes {
  double all = 0;       ///< Of the prevalence.
  double diseased = 0;  ///< Of a share of those with the event, such as sensitivity.
  double healthy = 0;   ///< Of a share of those without.

  auto operator<=>(const EffectiveSizes&) const = default;
};

/// What a centre's table is where follow-up is censored, or rows are weighted or imputed.
struct WeightedCounts {
  FractionalCounts cells;  ///< Sums of weights. They add up to all patients, the censored too.
  EffectiveSizes sizes;
  std::int64_t censored = 0;  ///< Patients who left before the horizon.

  auto operator<=>(const WeightedCounts&) const = default;
};

/// QUADAS-2: risk of bias in patient selection, index test, reference standard, and flow and
/// timing; then concerns about applicability in the first three.
inline constexpr std::array<std::string_view, 7> kQualityDomains{
    "rob_PS", "rob_IT", "rob_RS", "rob_FT", "ac_PS", "ac_IT", "ac_RS"};
inline constexpr std::size_t kBiasDomains = 4;

using TestPair = std::array<std::string, 2>;

/// A study's cell in a further column of its table.
struct Detail {
  std::string column;
  std::string value;
  bool is_characteristic = true;  ///< Not a count, a name, a rating or a reviewer's remark.

  bool operator==(const Detail&) const = default;
};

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
  /// If set, every estimate rests on this. `counts` then has the patients of known outcome, divided
  /// in the same shares as nearly as whole numbers allow.
  std::optional<WeightedCounts> weighted;
  std::string reference;        ///< The kind of reference standard, if that was read.
  std::vector<Detail> details;  ///< If they were asked for.

  /// The table of all its patients.
  [[nodiscard]] FractionalCounts estimated() const {
    return weighted ? weighted->cells : fractional(counts);
  }
  /// Missing unless it informs the prevalence.
  [[nodiscard]] double prevalence() const {
    return informs_prevalence ? estimated().diseased() / estimated().patients() : kMissing;
  }
  [[nodiscard]] EffectiveSizes effective_sizes() const;
  /// Each outcome's cells at its effective size. They give no prevalence.
  [[nodiscard]] FractionalCounts effective() const;
  [[nodiscard]] std::int64_t patients() const {
    return counts.patients() + (weighted ? weighted->censored : 0);
  }
  bool operator==(const Study&) const = default;
};

/// The studies of one test, or of one risk model at one threshold.
struct StudyTable {
  std::string test;
  std::optional<double> risk_threshold;
  std::vector<Study> studies;

  [[nodiscard]] Counts total() const;
  /// The sums of its studies' own.
  [[nodiscard]] FractionalCounts estimated() const;
  [[nodiscard]] std::int64_t patients() const;
  /// Throws InputError for a count that is negative or past the limit, or for too many studies.
  void validate() const;
};

/// A study's counts at one cut-off of a marker or score.
struct AtCutoff {
  double cutoff = 0;
  Counts counts;
  std::optional<FractionalCounts> effective;  ///< As in `Study`, if its rows are weighted.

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

/// How many patients a centre has. Imputed copies count once.
struct Headcount {
  std::int64_t patients = 0;
  std::int64_t events = 0;    ///< Those that were seen, by the horizon if there is one.
  std::int64_t censored = 0;  ///< Before the horizon.

  [[nodiscard]] std::int64_t without_event() const { return patients - events - censored; }
  bool operator==(const Headcount&) const = default;
};

/// One model's risks in one centre, in groups that hide each patient.
struct GroupedRisks {
  struct Group {
    std::optional<bool> event;  ///< Nothing where the centre has too few of one outcome.
    std::int64_t patients = 0;
    double weight = 0;  ///< Those of all groups add up to the centre's patients.
    double mean = 0;    ///< Of the logit of risk.
    double sd = 0;
  };
  /// How the model differs from another, among the patients who have both risks.
  struct Contrast {
    std::string partner;
    std::vector<double> figures;
  };

  Headcount heads;  ///< All 0 if the centre lacks the model.
  EffectiveSizes sizes;
  double weighted_events = 0;
  double mean_risk = 0;
  double c = kMissing;
  double c_variance = kMissing;
  std::vector<Group> groups;
  std::vector<Contrast> contrasts;
};

/// One centre's predicted risks, from 0 to 1.
struct CentrePatients {
  /// The last place in the arrays below, for the patients who left before the horizon.
  static constexpr std::size_t kCensored = 2;

  std::string label;
  /// Without and with the event: [patient][model], missing where a model has no risk.
  std::array<std::vector<double>, 2> risks;
  std::vector<double> censored_risks;
  /// When each patient's follow-up ended, at the horizon at the latest. Empty with no horizon.
  std::array<std::vector<double>, 3> times;
  std::array<std::vector<double>, 3> weights;  ///< Of sampling, and above 0. Empty if all are 1.
  std::size_t copies = 1;                      ///< Imputed ones, whose rows are all here.
  std::vector<std::string> covariates;         ///< In the order of `Evidence::covariates`.
  std::string group;  ///< As in "sex=female". A centre comes once for each of its subgroups.
  std::vector<GroupedRisks> grouped;  ///< One per model, in place of all rows.

  [[nodiscard]] const std::vector<double>& risks_at(std::size_t place) const {
    return place == kCensored ? censored_risks : risks[place];
  }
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

/// Why a row of patients may count for more or less than one.
struct Weighting {
  std::optional<double> horizon;  ///< The outcome is the event by this time.
  bool by_sampling = false;
  bool by_imputation = false;

  [[nodiscard]] bool any() const { return horizon || by_sampling || by_imputation; }
  bool operator==(const Weighting&) const = default;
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
  Weighting weighting;
  std::vector<PublishedValidation> validations;  ///< In place of all tables and patients.
};

}  // namespace metabenefit
