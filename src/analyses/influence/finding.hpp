#pragma once

#include <vector>

#include "metabenefit/heterogeneity.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::influence {

/// Each test's main results without each of its studies.
class InfluenceFinding final : public output::FindingOf<std::vector<Influence>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
};

}  // namespace metabenefit::analyses::influence
