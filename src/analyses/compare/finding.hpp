#pragma once

#include <string>
#include <utility>
#include <vector>

#include "metabenefit/heterogeneity.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::compare {

inline constexpr output::document::Topic kCompareTopic{"compare", "Head to head", 60};

/// Two tests' net benefits from one joint model.
class ComparisonFinding final : public output::FindingOf<Comparison> {
 public:
  /// `in_report`, it stands beside each test's own fit.
  ComparisonFinding(Comparison found, bool in_report)
      : FindingOf(std::move(found)), in_report_(in_report) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<output::SampledFit> sampled_fits() const override;

 private:
  bool in_report_;
};

/// One test's sensitivity and specificity over the other's, by maximum likelihood.
class RelativeAccuracyFinding final : public output::FindingOf<RelativeAccuracy> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  [[nodiscard]] std::vector<std::string> failures() const override;
};

}  // namespace metabenefit::analyses::compare
