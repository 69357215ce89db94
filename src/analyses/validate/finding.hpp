#pragma once

#include <string>
#include <utility>
#include <vector>

#include "metabenefit/validate.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit {

inline constexpr Topic kValidateTopic{"validate", "Discrimination and calibration", 70};

/// The four measures of every risk model, and its gain from recalibration.
class ValidationFinding final : public FindingOf<ValidateResult> {
 public:
  /// `in_report`, other analyses count studies and patients, so its centres get a name of their
  /// own.
  ValidationFinding(ValidateResult found, bool in_report)
      : FindingOf(std::move(found)), in_report_(in_report) {}

  void add_rows(const RowWriter& rows) const override;
  void describe(Outline& outline) const override;
  void describe_methods(Methods& methods) const override;
  void draw(Gallery& gallery) const override;
  void record(Json& json) const override;
  [[nodiscard]] std::vector<std::string> failures() const override;

 private:
  bool in_report_;
};

/// The distribution of the evidence's risks by outcome, which needs no fit.
class RisksFinding final : public Finding {
 public:
  void describe(Outline& outline) const override { outline.open(kValidateTopic); }
  void draw(Gallery& gallery) const override;
};

}  // namespace metabenefit
