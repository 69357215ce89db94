#include "analyses/backtest/analysis.hpp"

#include "analyses/backtest/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/tailor/finding.hpp"
#include "options/option.hpp"

namespace metabenefit::analyses::backtest {
namespace {

constexpr options::Flag kBacktest{
    {.name = "backtest",
     .help = "Check on these studies how well local and tailored estimates predict",
     .label = "Back-test"}};

// It tests the model that an earlier analysis fitted, and so is left out where that was.
void analyse_backtest(common::Run& run) {
  if (!kBacktest.is_on(run.request())) return;
  if (const auto* fitted = run.results().find<BenefitResult>()) {
    run.add<BacktestFinding>(
        metabenefit::backtest(run.at_focus(), benefit::bare(fitted->options), run.control()));
  } else if (const auto* local = run.results().find<tailor::LocalEstimate>()) {
    run.add<BacktestFinding>(
        metabenefit::backtest(run.binary_tests(), local->options, run.control()));
  }
}

}  // namespace

common::AnalysisSpec backtest_analysis() {
  return {.roles = {{"benefit", {kBacktest}}, {"tailor", {kBacktest}}, {"report", {kBacktest}}},
          .cost = [](const common::Run& run) { return kBacktest.is_on(run.request()) ? 5.0 : 0; },
          .analyse = analyse_backtest};
}

}  // namespace metabenefit::analyses::backtest
