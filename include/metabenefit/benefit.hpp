#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "metabenefit/accuracy.hpp"
#include "metabenefit/diagnostics.hpp"
#include "metabenefit/estimate.hpp"
#include "metabenefit/evidence.hpp"
#include "metabenefit/prior.hpp"
#include "metabenefit/rate.hpp"
#include "metabenefit/reference.hpp"
#include "metabenefit/run.hpp"

namespace metabenefit {

/// What is known of the user's own setting: either rate, both, or a whole table.
struct LocalSetting {
  std::optional<Rate> positive_rate;
  std::optional<Rate> prevalence;
  std::optional<Counts> table;

  /// Whether it says how many were positive, which holds for one test at one cut-off.
  [[nodiscard]] bool has_positives() const { return positive_rate || table; }
  [[nodiscard]] bool empty() const { return !positive_rate && !prevalence && !table; }
};

/// Which three logits vary between settings.
enum class Form {
  accuracy,    ///< Prevalence, sensitivity and specificity.
  predictive,  ///< Positive rate, and positive and negative predictive value.
};

/// What `benefit` is asked. Thresholds and prevalences lie strictly between 0 and 1.
struct BenefitOptions {
  std::vector<double> thresholds;   ///< Empty for the whole curve.
  std::vector<double> prevalences;  ///< Known prevalences at which to repeat every result.
  /// The threshold that figures and words dwell on; without it, they take an example.
  std::optional<double> focus;
  Prior prior;
  std::optional<double> ess;  ///< Stop at this bulk ESS instead of at the default precision.
  std::uint64_t seed = 1;
  /// What testing one patient costs, in true positives, by test; the name "" stands for every test.
  std::map<std::string, double> harms;
  LocalSetting local;
  Form form = Form::accuracy;
  bool heavy_tails = false;  ///< Student's t with 4 degrees of freedom between settings.
  bool by_prevalence = false;
  bool value_of_information = false;
  std::optional<std::size_t>
      settings;  ///< New settings to simulate; fewer are quicker and rougher.
  bool per_study = true;
  bool keep_draws = false;
  bool fit_priors = false;  ///< Fill in `BenefitFit::as_prior`.
  /// If it is imperfect, results are for the true condition. So are a known prevalence and a range
  /// of it, while local counts are taken as made with the reference.
  ReferenceStandard reference;
  /// For a check beside a main answer: sampling for precision ends at 16,000 draws, and only the
  /// summary's rates and net benefit and a new setting's P(useful) are given.
  bool brief = false;

  /// Throws InputError, naming the option, its value and the rule.
  void validate() const;
  [[nodiscard]] double harm_of(std::string_view test) const;
};

/// Unlikely to help, dependent on the setting, and likely to help. It is no recommendation.
enum class Verdict { advise_against, depends, recommend };
inline constexpr Interval kVerdictCuts{0.1, 0.9};
Verdict verdict(double p_useful);

/// The consequences of using the test at one risk threshold.
struct Benefit {
  double threshold = 0;
  Estimate test;
  Estimate treat_all;
  Estimate difference;        ///< The test's net benefit minus that of treating all.
  Estimate standardised;      ///< The test's net benefit over the prevalence.
  Estimate avoided;           ///< Net interventions avoided per 100 patients, against treating all.
  Estimate p_useful;          ///< For a new setting only.
  Estimate relative_utility;  ///< The share that it gives of what a perfect test would gain.
};

/// A test in one kind of setting.
struct Performance {
  Estimate prevalence;
  Estimate sensitivity;
  Estimate specificity;
  Estimate tp, fp, fn, tn;  ///< Shares of all patients.
  /// For the local estimate only. The ratios are geometric means.
  Estimate positive_rate, ppv, npv, lr_positive, lr_negative;
  std::vector<Benefit> curve;  ///< One per threshold of the fit.
};

/// A study's own value, and its posterior after shrinkage towards the other studies.
struct Shrunken {
  double observed = kMissing;
  Estimate posterior;
};

/// The test in one of the studies.
struct StudyBenefit {
  Shrunken prevalence;
  Shrunken sensitivity;
  Shrunken specificity;
  /// Per threshold. Empty if the study has no prevalence of its own and none is given.
  std::vector<Shrunken> test;
  std::vector<Shrunken> treat_all;
  /// Per threshold, if asked for: what its own truth would be worth, as in `InformationValue`.
  std::vector<Estimate> information;
};

/// What is taken as known of a setting.
struct Assumption {
  std::optional<double> known_prevalence;
  bool local = false;  ///< It is the user's own.

  [[nodiscard]] bool is_typical() const { return !known_prevalence && !local; }
};

/// Every result under one assumption. For the user's own setting, `summary` and `new_setting` are
/// the same.
struct Outlook : Assumption {
  Performance summary;                ///< With credible intervals.
  Performance new_setting;            ///< With prediction intervals.
  std::vector<StudyBenefit> studies;  ///< In the order of the fit's table, if asked for.

  /// The chance, by the studies alone, of local numbers as extreme as the user's.
  double conflict_p = kMissing;
  std::vector<RocPoint> credible_region;
};

/// Below this, the local estimate is called an extrapolation.
inline constexpr double kConflictLevel = 0.025;

/// The chance that the test is useful in a new setting of this prevalence.
struct UsefulAtPrevalence {
  double prevalence = 0;
  std::vector<Estimate> p_useful;  ///< One per threshold of the fit.
};

/// The gain, in net true positives per 1,000 patients, from choosing a policy after learning more.
struct InformationValue {
  Estimate truth;       ///< Each setting's own prevalence and accuracy.
  Estimate prevalence;  ///< Only its prevalence.
  Estimate studies;     ///< The distribution of settings, as endless more studies would give it.
};

/// Where every patient has the same result, the test is no more than one of the default policies.
enum class SameAs { neither, treat_all, treat_none };

/// One posterior, and the thresholds that it serves.
struct BenefitFit {
  StudyTable table;
  std::vector<double> thresholds;
  bool per_threshold = false;  ///< Whether other thresholds may have other counts or priors.
  SameAs same_as = SameAs::neither;
  Diagnostics diagnostics;
  /// Both are empty unless the fit converged. The first outlook is the typical one, if any study
  /// gives a prevalence; a local one is last.
  std::vector<Parameter> parameters;
  std::vector<Outlook> outlooks;
  /// The local numbers lie so far from the studies that there is no local outlook.
  bool local_is_out_of_reach = false;
  std::vector<UsefulAtPrevalence> by_prevalence;  ///< If asked for.
  std::vector<InformationValue> information;      ///< If asked for, one per threshold.
  /// The posterior as a prior for a later study, with no thresholds set.
  std::vector<PriorEntry> as_prior;
  std::optional<double> cutoff;     ///< For a prediction from the model of all cut-offs.
  std::vector<std::string> doubts;  ///< Clauses that qualify its verdict, such as an extrapolation.
  std::vector<ReferenceEstimate> references;  ///< None if the reference was taken as perfect.
  StatedEstimate dependence;
};

/// What `benefit` found. Check `converged` before using it.
struct BenefitResult {
  BenefitOptions options;        ///< With the thresholds that were used.
  std::vector<BenefitFit> fits;  ///< By test, then by first threshold.
  std::vector<std::string> notes;

  [[nodiscard]] bool converged() const;
  /// The threshold that figures and words dwell on, the same for every test. Unless one was given,
  /// it is an example: the nearest to 0.1, or for a rare condition to 0.01.
  [[nodiscard]] double focus() const;
  [[nodiscard]] bool focus_is_example() const {
    return !options.focus && options.thresholds.size() > 1;
  }
};

/// Bayesian trivariate meta-analysis of net benefit (Wynants et al. 2018).
BenefitResult benefit(const Evidence& evidence, const BenefitOptions& options = {},
                      const RunControl& control = {});

/// Replaces the local estimate of a result that kept its draws, with no new fit. Its precision is
/// what those draws and so many simulated `settings` give.
void localise(BenefitResult& result, const LocalSetting& setting, std::size_t settings,
              const RunControl& control = {});

/// The posterior as a prior file. The result is of one test, made with `fit_priors`.
void write_priors(const BenefitResult& result, std::ostream& out);

}  // namespace metabenefit
