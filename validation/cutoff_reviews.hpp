#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "metabenefit/evidence.hpp"
#include "simulate.hpp"

// Simulated reviews of a test with many cut-offs. Nothing here uses the model's own code.
namespace metabenefit::validation {

/// Who is studied, and at which cut-offs.
struct ReviewPlan {
  std::size_t studies = 10;
  std::int64_t fewest_patients = 50;
  std::int64_t most_patients = 400;
  std::int64_t giant = 0;  ///< If not 0, the patients of the first study.
  std::vector<double> cutoffs{10, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90};  ///< Rising.
  /// So many studies in a hundred report one cut-off. The others report each with a chance of half.
  int single_percent = 40;
  bool reports_all = false;  ///< In place of that.
  bool low_is_positive = false;
  std::size_t case_control = 0;  ///< How many of the first studies.
};

/// The studies with their cut-offs, two or more in all, and no counts yet.
CutoffTable empty_review(const ReviewPlan& plan, Dice& dice);

/// The share of those with the condition (group 0) or without (1) that is positive at a cut-off.
using Positive = std::function<double(std::size_t group, double cutoff)>;

/// Draws the patients of one of those studies, and counts them at its cut-offs.
void fill_study(const ReviewPlan& plan, std::size_t place, double prevalence,
                const Positive& positive, Dice& dice, CutoffTable& table);

/// Logit prevalence; logit sensitivity and specificity at w = 0; the logarithms of their slopes.
using Effects = std::array<double, 5>;

/// The logit of the share of a group that is positive, at the standardised cut-off w.
double positive_logit(const Effects& effects, std::size_t group, double w, double lambda);

}  // namespace metabenefit::validation
