#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"

namespace metabenefit {

/// Two tests at one threshold, in one kind of setting. Pairs are in the order that was asked for.
struct Contest {
  std::array<Estimate, 2> tests;  ///< Their net benefits.
  Estimate treat_all;
  Estimate difference;  ///< The first minus the second.
  // For a new setting only:
  std::array<Estimate, 2> p_better;  ///< Beats the other test, treating all and treating none.
  /// Of the two tests, treating all and treating none. Two equal tests share their chance.
  std::array<Estimate, 4> p_best;
};

/// The contest at one threshold.
struct ComparisonPoint {
  double threshold = 0;
  Contest summary;
  Contest new_setting;
};

/// One posterior of the joint model, and the thresholds that it serves.
struct ComparisonFit {
  std::vector<double> thresholds;
  Diagnostics diagnostics;
  std::vector<Parameter> parameters;
};

/// The contest along the thresholds, under one assumption about prevalence.
struct ComparisonCurve {
  std::optional<double> known_prevalence;
  std::vector<ComparisonPoint> points;  ///< By threshold, from the fits that converged.
};

/// What `compare` found.
struct Comparison {
  TestPair tests;
  BenefitOptions options;
  bool paired = false;  ///< Whether the model knew which patients the tests agree on.
  std::size_t studies = 0;
  std::size_t studies_with_both = 0;
  double prevalence = kMissing;  ///< Of all cohorts together, as a scale for net benefit.
  std::vector<ComparisonFit> fits;
  std::vector<ComparisonCurve> curves;
  std::vector<std::string> notes;
  StudyTable settings;  ///< Each study or centre once.

  [[nodiscard]] std::string name() const { return tests[0] + " vs " + tests[1]; }
};

/// One joint model for two tests. It is paired if the evidence has kept its patients. Of the
/// options it reads thresholds, prevalences, harms, tails, the built-in prior and those of
/// sampling.
Comparison compare(const Evidence& evidence, const TestPair& tests,
                   const BenefitOptions& options = {}, const RunControl& control = {});

}  // namespace metabenefit
