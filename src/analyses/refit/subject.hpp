#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analyses/benefit/curve.hpp"
#include "analyses/common/run.hpp"
#include "metabenefit/compare.hpp"
#include "metabenefit/cutoffs.hpp"

// The models behind a report's verdicts, seen alike, and the same models with something changed.
namespace metabenefit::analyses::refit {

/// One model that converged. It views the findings.
struct Subject {
  const BenefitResult* result;
  /// A test, its featured cut-offs, or the rivals of a comparison. Each has a point at `threshold`.
  std::vector<benefit::TestCurves> tests;
  double threshold;  ///< The one that words dwell on.
  const CutoffFit* cutoffs = nullptr;
  const Comparison* comparison = nullptr;

  /// Whether the settings of one of its tests are centres, and not studies.
  [[nodiscard]] bool has_centres(const benefit::TestCurves& test) const;
  /// Of a comparison: the place of the test that leads in the setting asked about.
  [[nodiscard]] std::size_t leader() const;
};

/// A comparison stands for the tests in it.
std::vector<Subject> subjects_of(const Results& results);

/// The subject's tests again, under the same names.
struct Refit {
  BenefitResult result;
  std::vector<ComparisonCurve> contests;  ///< Of a comparison.
  std::size_t studies = 0;                ///< Of a comparison.
};

/// Throws InputError if too little is left to fit. A risk model or a comparison is fitted at the
/// subject's threshold alone. Of any known prevalences, only the first is kept.
Refit refit(const Subject& subject, const std::set<std::string>& without, const Prior& prior,
            const common::Run& run, const RunControl& control);
/// From the draws that a report keeps, at known prevalences and at the subject's threshold.
Refit at_prevalences(const Subject& subject, const std::vector<double>& prevalences,
                     const common::Run& run, const RunControl& control);

/// Empty if the result has no converged fit of this test under this assumption.
benefit::Curve curve_in(const BenefitResult& result, const std::string& test,
                        const Assumption& assumption);
std::optional<benefit::CurvePoint> point_on(const benefit::Curve& curve, double threshold);
/// Null if there is none.
const ComparisonCurve* contest_in(const std::vector<ComparisonCurve>& curves,
                                  const Assumption& assumption);

}  // namespace metabenefit::analyses::refit
