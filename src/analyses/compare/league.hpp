#pragma once

#include <span>
#include <string>
#include <vector>

#include "metabenefit/compare.hpp"
#include "metabenefit/document.hpp"

// A comparison's tables.
namespace metabenefit::analyses::compare {

/// A test's name, or "Treat all" or "Treat none", for a place in `Contest::p_best`.
std::string policy_name(const Comparison& comparison, std::size_t policy);

/// The curves that answer the user's question, as benefit::TestCurves::asked has them, less any
/// that have no points.
std::vector<const ComparisonCurve*> asked_curves(const Comparison& comparison);

/// The point at the threshold that words dwell on or, if the curve lacks it, the nearest.
const ComparisonPoint& focus_point(const Comparison& comparison, const ComparisonCurve& curve);

/// The tests by falling expected net benefit in a new setting.
std::vector<std::size_t> ranking(const ComparisonPoint& point);

/// One test less another, in either order.
Estimate difference_between(const Comparison& comparison, const Contest& contest, std::size_t first,
                            std::size_t second);

/// Net benefits as true positives among so many patients that they are whole enough to read.
struct PatientScale {
  PatientScale(const Comparison& comparison, const ComparisonCurve& curve);
  [[nodiscard]] std::string operator()(const Estimate& net_benefit) const;
  /// "per 1,000 patients"
  [[nodiscard]] std::string unit() const;

  std::int64_t patients;
};

Table accuracy_table(const Comparison& comparison, const ComparisonCurve& curve);
Table ranking_table(const Comparison& comparison, const ComparisonCurve& curve);
/// The best choice at each of a few thresholds; for two tests, their difference there.
Table threshold_table(const Comparison& comparison, const ComparisonCurve& curve);
/// Every pair's difference in net benefit, in pieces that fit a page.
std::vector<Table> league_tables(const Comparison& comparison, const ComparisonCurve& curve);
/// Of every pair of a few tests, or of the leader with each of many: the differences, or the
/// ratios.
Table contrast_table(const Comparison& comparison, const ComparisonCurve& curve, bool ratios);
Table head_to_head_table(const Comparison& comparison);

}  // namespace metabenefit::analyses::compare
