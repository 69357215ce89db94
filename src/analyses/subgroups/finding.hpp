#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "metabenefit/subgroups.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::subgroups {

/// The subgroups of one test.
struct Family {
  std::string test;
  std::vector<std::string> names;   ///< As in "CT [sex=female]".
  std::vector<std::string> groups;  ///< As in "sex=female".
  double focus = kMissing;          ///< The threshold that words dwell on, if there is one.
  std::vector<SubgroupTest> tests;  ///< Each has a pair.
};

/// Whether subgroups differ.
class SubgroupFinding final : public output::FindingOf<std::vector<Family>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  [[nodiscard]] std::shared_ptr<const Finding> with_focus(double threshold) const override {
    std::vector<Family> moved = result();
    for (Family& family : moved) family.focus = std::isnan(family.focus) ? kMissing : threshold;
    return std::make_shared<SubgroupFinding>(std::move(moved));
  }
  [[nodiscard]] std::shared_ptr<const Finding> with_setting(
      const LocalSetting& /*setting*/, std::size_t /*settings*/) const override {
    return std::make_shared<SubgroupFinding>(result());
  }
};

}  // namespace metabenefit::analyses::subgroups
