#pragma once

#include <string>
#include <vector>

#include "metabenefit/heterogeneity.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::compare {

/// The tests' sensitivities and specificities against each other, by maximum likelihood.
class RelativeAccuracyFinding final : public output::FindingOf<RelativeAccuracy> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  [[nodiscard]] std::vector<std::string> failures() const override;
};

}  // namespace metabenefit::analyses::compare
