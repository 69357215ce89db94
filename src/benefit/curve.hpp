#pragma once

#include <set>
#include <string>
#include <vector>

#include "metabenefit/benefit.hpp"

namespace metabenefit {

/// One threshold of a test's decision curve, under one outlook.
struct CurvePoint {
  const BenefitFit* fit;
  const Outlook* outlook;
  std::size_t index;  ///< Among the fit's thresholds.

  [[nodiscard]] double threshold() const { return fit->thresholds[index]; }
  [[nodiscard]] const Benefit& summary() const { return outlook->summary.curve[index]; }
  [[nodiscard]] const Benefit& new_setting() const { return outlook->new_setting.curve[index]; }
  [[nodiscard]] double p_useful() const { return new_setting().p_useful.value; }
};

using Curve = std::vector<CurvePoint>;

/// The fits of one test, seen as curves.
struct TestCurves {
  std::vector<const BenefitFit*> fits;  ///< Converged or not.
  std::vector<Curve> curves;            ///< One per outlook, from the fits that converged.
  std::set<double> thresholds;          ///< Of all fits.

  [[nodiscard]] const StudyTable& table() const { return fits.front()->table; }
  /// The thresholds of a curve that have this verdict.
  [[nodiscard]] static std::set<double> where(const Curve& curve, Verdict wanted);
};

std::vector<TestCurves> curves_by_test(const BenefitResult& result);

/// A few thresholds that stand for a long curve in a table.
Curve landmarks(const Curve& curve);

}  // namespace metabenefit
