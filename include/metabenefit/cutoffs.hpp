#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"

// Every cut-off of every study in one model (after Jones et al. 2019), and the best cut-off.
namespace metabenefit {

/// How much is asked of the model.
enum class CutoffQuestion {
  best,      ///< Net benefit, and the best cut-off.
  named,     ///< Net benefit at the named cut-offs alone.
  accuracy,  ///< No net benefit.
};

/// Cut-offs are in the data's own unit.
struct CutoffOptions {
  BenefitOptions benefit;
  CutoffQuestion question = CutoffQuestion::best;
  std::vector<double> at;  ///< Empty for a grid over the reported cut-offs.
  /// The one to which the positives of the local setting belong; by default a single one of `at`.
  std::optional<double> audit;
  std::optional<double>
      customary;  ///< By default the one that most studies report, if there is one.
  std::vector<double> predictive_prevalences;
  /// For a quick `reconsider`: no grid, and accuracy along the cut-offs stays as it was.
  bool answer_alone = false;

  /// Throws InputError, naming the option and the rule.
  void validate() const;
  [[nodiscard]] std::optional<double> audit_cutoff() const;
};

/// The summary accuracy at one cut-off, and that in a new setting.
struct CutoffAccuracy {
  double cutoff = 0;
  Estimate sensitivity, specificity;
  Estimate new_sensitivity, new_specificity;
  Estimate lr_positive, lr_negative, odds_ratio;  ///< Geometric means.
  std::vector<Predictive> predictive;
};

/// The cut-off with the highest expected net benefit at one risk threshold, among the reported
/// range.
struct BestCutoff {
  double threshold = 0;
  Estimate cutoff;  ///< Its interval is that of the best cut-off of each draw.
  Interval nearly_as_good;
  Estimate net_benefit;
  Estimate p_useful;  ///< For a new setting only.
  /// Net benefit over that of the better default policy. Unless it is positive, no cut-off helps.
  double gain = 0;
  SameAs better_default = SameAs::treat_none;
  /// Net benefit that is lost by using those cut-offs instead.
  double customary_loss = kMissing;
  double youden_loss = kMissing;
};

/// The choice of a cut-off for the typical setting, or for a new one.
struct CutoffChoice {
  std::vector<BestCutoff> best;    ///< One per threshold.
  std::vector<Estimate> at_focus;  ///< The net benefit of each candidate, at that threshold.
  double prevalence = 0;           ///< Its mean.
};

/// Both choices under one assumption.
struct CutoffOutlook : Assumption {
  CutoffChoice summary;  ///< Empty for the user's own setting.
  CutoffChoice new_setting;
};

/// How many of a group were positive, and how many the model expects.
struct FittedCount {
  double size = 0;
  double observed = 0;
  double fitted = 0;
  bool fails = false;  ///< The two differ by more than chance, and by enough to matter.
};

/// For the patients with the condition, then for those without.
struct FittedRow {
  double cutoff = 0;
  std::array<FittedCount, 2> groups;

  [[nodiscard]] bool fails() const { return groups[0].fails || groups[1].fails; }
};

/// Whether one group's curves have a bend, common to the studies, that the model lacks.
struct ShapeDeparture {
  double p = kMissing;  ///< Missing where the studies have too few cut-offs to tell.
  bool fails = false;   ///< It is clear, and large enough to matter.
};

/// One test's posterior, and all that follows from it. All but the first five are empty unless it
/// converged.
struct CutoffFit {
  CutoffTable table;
  /// Of a risk model, whose cut-offs are its thresholds. It has no choice of cut-off, and
  /// `featured` is its decision curve.
  bool is_joint_curve = false;
  std::vector<double> thresholds;
  Diagnostics diagnostics;
  std::vector<std::string> notes;
  std::vector<Parameter> parameters;

  std::vector<CutoffAccuracy> accuracy;  ///< At the named cut-offs or the grid, rising.
  std::vector<CutoffAccuracy> curve;     ///< The four rates alone, finely over the reported range.
  Estimate area;                         ///< Under the whole summary ROC curve.
  Estimate youden;                       ///< The cut-off with the highest sum of the summary rates.
  std::optional<double> customary;

  /// At the named cut-offs or, without any, at the one that the answer is about.
  BenefitResult featured;
  std::vector<BenefitFit> grid;    ///< At the rest of the grid, for fewer thresholds.
  std::vector<double> candidates;  ///< For the best cut-off, rising.
  std::vector<CutoffOutlook> outlooks;
  std::vector<CutoffOutlook>
      by_prevalence;  ///< If asked for: the best cut-offs of new settings alone.
  bool local_is_out_of_reach = false;

  std::vector<std::vector<FittedRow>> fitted;  ///< For each study, by its own curves.
  std::vector<FittedRow> fitted_totals;        ///< Over the studies that report each cut-off.
  std::array<ShapeDeparture, 2> departures;    ///< With the condition, and without.
};

/// What `cutoffs` found. Check each fit's diagnostics before using it.
struct CutoffResult {
  CutoffOptions options;
  std::vector<CutoffFit> fits;
  std::vector<std::string> notes;  ///< Besides those of each fit.
};

/// Fits each of the evidence's `cutoff_tables`.
CutoffResult cutoffs(const Evidence& evidence, const CutoffOptions& options = {},
                     const RunControl& control = {});

/// Fits all thresholds of each risk model at once, for a smooth decision curve.
CutoffResult joint_curve(const Evidence& evidence, const CutoffOptions& options = {},
                         const RunControl& control = {});

/// Answers another question from a result that kept its draws, with no new fit and nothing on
/// single studies. The options keep their prior and tails.
void reconsider(CutoffResult& result, const CutoffOptions& options, const RunControl& control = {});

}  // namespace metabenefit
