#include <fmt/format.h>

#include <cmath>

#include "analyses/backtest/finding.hpp"
#include "analyses/common/phrases.hpp"
#include "output/table/rows.hpp"
#include "text/format.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::backtest {
namespace {

struct NamedScore {
  std::string_view given;
  std::string_view heading;
  RowScore CutoffBacktest::*score;
};

constexpr std::array<NamedScore, 3> kRowScores{
    {{"joint", "all cut-offs", &CutoffBacktest::joint},
     {"single", "that cut-off alone", &CutoffBacktest::single},
     {"joint only", "all cut-offs, other rows", &CutoffBacktest::joint_only}}};

std::string whole_percent(double share) {
  return std::isnan(share) ? "-" : fmt::format("{:.0f}%", 100 * share);
}

Table table_of(const CutoffBacktest& test) {
  Table table{fmt::format("Back-test{}: each study left out in turn, and predicted at its own "
                          "cut-offs from the others. Pairs are sensitivity, specificity.",
                          common::of_test(test.test)),
              {"Model", "Studies", "Rows", "Mean error", "95% intervals cover"}};
  for (const NamedScore& named : kRowScores) {
    const RowScore& x = test.*named.score;
    if (x.rows == 0) continue;
    table.rows.push_back({std::string(named.heading), std::to_string(x.studies),
                          std::to_string(x.rows),
                          text::fixed(x.error[0], 3) + ", " + text::fixed(x.error[1], 3),
                          whole_percent(x.coverage[0]) + ", " + whole_percent(x.coverage[1])});
  }
  return table;
}

std::string comparison_of(const CutoffBacktest& test) {
  if (test.joint.rows == 0)
    return "No row could be predicted from its own cut-off alone, which needs two other studies "
           "that report it.";
  return fmt::format(
      "On the same rows, the error of one cut-off alone minus that of all cut-offs is {} for "
      "sensitivity and {} for specificity; above 0 favours all cut-offs.{}",
      text::with_interval(test.gain[0], 3), text::with_interval(test.gain[1], 3),
      test.joint_only.rows > 0 ? " Only the model of all cut-offs can predict the other rows."
                               : "");
}

std::string omissions_of(const CutoffBacktest& test) {
  std::vector<std::string> parts;
  if (test.rows_beyond > 0)
    parts.push_back(text::counted(test.rows_beyond, "row", "rows") +
                    " beyond the other studies' cut-offs");
  if (test.case_control > 0)
    parts.push_back(text::counted(test.case_control, "case-control study", "case-control studies"));
  if (test.unfitted > 0)
    parts.push_back(text::counted(test.unfitted, "study", "studies") +
                    " without which the others gave no fit");
  return parts.empty() ? "" : fmt::format(" Not predicted: {}.", fmt::join(parts, "; "));
}

}  // namespace

void CutoffBacktestFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const CutoffBacktest& test : result()) {
    const output::table::RowWriter own = rows.of_test(test.test);
    for (const NamedScore& named : kRowScores) {
      const output::table::RowWriter given = own.given(named.given);
      const RowScore& score = test.*named.score;
      given.add("backtest_studies", static_cast<double>(score.studies));
      given.add("backtest_rows", static_cast<double>(score.rows));
      given.add("backtest_error_sensitivity", score.error[0]);
      given.add("backtest_error_specificity", score.error[1]);
      given.add("backtest_coverage_sensitivity", score.coverage[0]);
      given.add("backtest_coverage_specificity", score.coverage[1]);
    }
    own.add("backtest_gain_sensitivity", test.gain[0]);
    own.add("backtest_gain_specificity", test.gain[1]);
  }
}

void CutoffBacktestFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[kBacktestTopic];
  for (const CutoffBacktest& test : result()) {
    if (test.joint.rows + test.joint_only.rows == 0) {
      document.emplace_back(
          Paragraph{fmt::format("No back-test{}: it needs 3 studies, and one with a cut-off in the "
                                "range of the others.{}",
                                common::of_test(test.test), omissions_of(test))});
      continue;
    }
    document.emplace_back(table_of(test));
    document.emplace_back(Paragraph{comparison_of(test) + omissions_of(test)});
  }
}

void CutoffBacktestFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "In a back-test, each study was left out in turn, and its sensitivity and specificity at "
      "each of its cut-offs were predicted by the median in a new setting: from all cut-offs of "
      "the other studies, and from that cut-off alone where at least two of them reported it. "
      "Absolute errors and the coverage of 95% prediction intervals for the counts were averaged "
      "within studies, and then over studies.");
}

}  // namespace metabenefit::analyses::backtest
