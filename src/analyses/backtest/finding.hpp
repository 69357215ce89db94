#pragma once

#include <vector>

#include "metabenefit/backtest.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::backtest {

/// The three methods' scores, for each test.
class BacktestFinding final : public output::FindingOf<std::vector<Backtest>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
};

}  // namespace metabenefit::analyses::backtest
