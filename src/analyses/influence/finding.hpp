#pragma once

#include <vector>

#include "metabenefit/heterogeneity.hpp"
#include "output/finding.hpp"

namespace metabenefit {

/// Each test's main results without each of its studies.
class InfluenceFinding final : public FindingOf<std::vector<Influence>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const RowWriter& rows) const override;
  void describe(Outline& outline) const override;
  void describe_methods(Methods& methods) const override;
};

}  // namespace metabenefit
