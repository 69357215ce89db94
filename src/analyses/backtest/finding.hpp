#pragma once

#include <vector>

#include "metabenefit/backtest.hpp"
#include "output/finding.hpp"

namespace metabenefit {

/// The three methods' scores, for each test.
class BacktestFinding final : public FindingOf<std::vector<Backtest>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const RowWriter& rows) const override;
  void describe(Outline& outline) const override;
};

}  // namespace metabenefit
