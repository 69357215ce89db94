#include "analyses/backtest/finding.hpp"

#include <fmt/format.h>

#include "analyses/common/phrases.hpp"
#include "output/table/rows.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::backtest {

void BacktestFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const Backtest& test : result()) {
    const output::table::RowWriter own = rows.of_test(test.test);
    own.add("backtest_studies", static_cast<double>(test.studies));
    own.add("backtest_trials", static_cast<double>(test.trials));
    for (std::size_t m = 0; m < test.methods.size() && test.trials > 0; ++m) {
      const output::table::RowWriter method = own.given(kBacktestMethods[m]);
      const MethodScore& score = test.methods[m];
      method.add("backtest_error_sensitivity", score.error[0]);
      method.add("backtest_error_specificity", score.error[1]);
      method.add("backtest_coverage_sensitivity", score.coverage[0]);
      method.add("backtest_coverage_specificity", score.coverage[1]);
      method.add("backtest_log_score", score.log_score);
    }
  }
}

void BacktestFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[kBacktestTopic];
  for (const Backtest& test : result()) {
    if (test.trials == 0) {
      document.emplace_back(
          Paragraph{fmt::format("No back-test{}: it needs 5 studies, a cohort of 150 patients or "
                                "more, and some wrong results.",
                                common::of_test(test.test))});
      continue;
    }
    Table table{
        fmt::format("Back-test{}: {} left out in turn, and predicted from the others and from "
                    "audits of their own "
                    "patients ({} trials). Pairs are sensitivity, specificity.",
                    common::of_test(test.test), text::counted(test.studies, "study", "studies"),
                    test.trials),
        {"Method", "Mean error", "95% intervals cover", "Log score (higher is better)"}};
    for (std::size_t m = 0; m < test.methods.size(); ++m) {
      const MethodScore& x = test.methods[m];
      table.rows.push_back(
          {std::string(kBacktestMethods[m]), fmt::format("{:.3f}, {:.3f}", x.error[0], x.error[1]),
           fmt::format("{:.0f}%, {:.0f}%", 100 * x.coverage[0], 100 * x.coverage[1]),
           text::fixed(x.log_score, 2)});
    }
    document.emplace_back(std::move(table));
  }
}

}  // namespace metabenefit::analyses::backtest
