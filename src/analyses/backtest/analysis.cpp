#include "analyses/backtest/analysis.hpp"

#include "analyses/backtest/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/tailor/finding.hpp"
#include "options/option.hpp"

namespace metabenefit {
namespace {

constexpr Flag kBacktest{
    {.name = "backtest",
     .help = "Check on these studies how well local and tailored estimates predict",
     .label = "Back-test"}};

// It tests the model that an earlier analysis fitted, and so is left out where that was.
void analyse_backtest(Run& run) {
  if (!kBacktest.is_on(run.request())) return;
  if (const auto* fitted = run.results().find<BenefitResult>()) {
    run.add<BacktestFinding>(backtest(run.at_focus(), bare(fitted->options), run.control()));
  } else if (const auto* local = run.results().find<LocalEstimate>()) {
    run.add<BacktestFinding>(backtest(run.binary_tests(), local->options, run.control()));
  }
}

}  // namespace

AnalysisSpec backtest_analysis() {
  return {.roles = {{"benefit", {kBacktest}}, {"tailor", {kBacktest}}, {"report", {kBacktest}}},
          .cost = [](const Run& run) { return kBacktest.is_on(run.request()) ? 5.0 : 0; },
          .analyse = analyse_backtest};
}

}  // namespace metabenefit
