#pragma once

#include <vector>

#include "metabenefit/backtest.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::backtest {

inline constexpr output::document::Topic kBacktestTopic{"backtest", "Back-test", 40};

/// The three methods' scores, for each test.
class BacktestFinding final : public output::FindingOf<std::vector<Backtest>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
};

/// The scores of the model of all cut-offs, and of single cut-offs, for each test.
class CutoffBacktestFinding final : public output::FindingOf<std::vector<CutoffBacktest>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
};

}  // namespace metabenefit::analyses::backtest
