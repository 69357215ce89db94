#include <fmt/format.h>

#include <cmath>

#include "analyses/backtest/coverage.hpp"
#include "metabenefit/cutoffs.hpp"
#include "metabenefit/input.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// One study for each list of cut-offs, with 100 patients in each group and nearly the same curves.
Evidence studies_at(const std::vector<std::vector<int>>& cutoffs) {
  std::string rows = "study,cutoff,tp,fp,fn,tn\n";
  for (std::size_t j = 0; j < cutoffs.size(); ++j) {
    for (const int cutoff : cutoffs[j]) {
      const auto positives = [&](double level) {
        return std::lround(100 * numeric::expit(level + 0.3 * std::sin(j) - 2 * std::log(cutoff)));
      };
      rows += fmt::format("S{},{},{},{},{},{}\n", j, cutoff, positives(4), positives(2),
                          100 - positives(4), 100 - positives(2));
    }
  }
  return read_evidence(rows, {});
}

TEST(CutoffBacktest, EachRowIsPredictedByBothModelsByOneOrByNeither) {
  const Results results =
      run_command("benefit", studies_at({{2, 4, 8}, {2, 4, 8}, {2, 4, 5}, {4, 6}, {3, 4, 20}}),
                  {{"backtest", "true"}, {"thresholds", "0.2"}, {"ess", "400"}}, 2);
  const auto value = [&](const char* quantity, const char* given) {
    return find_one(results, {.quantity = quantity, .given = given}).value;
  };
  EXPECT_EQ(value("backtest_rows", "joint"), 8);
  EXPECT_EQ(value("backtest_rows", "single"), 8);
  EXPECT_EQ(value("backtest_rows", "joint only"), 5);
  EXPECT_EQ(value("backtest_studies", "joint only"), 5);
  EXPECT_CONTAINS(words_of(results), "Not predicted: 1 row beyond");
  for (const char* given : {"joint", "single", "joint only"}) {
    EXPECT_LT(value("backtest_error_specificity", given), 0.08) << given;
    EXPECT_EQ(value("backtest_coverage_sensitivity", given), 1) << given;
  }
  EXPECT_NEAR(
      value("backtest_gain_sensitivity", ""),
      value("backtest_error_sensitivity", "single") - value("backtest_error_sensitivity", "joint"),
      1e-12);
}

TEST(CutoffBacktest, AStudyDoesNotHelpToPredictItselfAndCountsOnceHoweverManyItsRows) {
  Evidence evidence =
      studies_at({{2, 3, 4, 5, 6, 7, 8}, {2, 8}, {2, 8}, {2, 8}, {2, 8}, {2, 5, 8}});
  for (CutoffStudy& study : evidence.cutoff_tables[0].studies) study.case_control = true;
  for (const std::size_t j : {0, 5}) evidence.cutoff_tables[0].studies[j].case_control = false;
  const CutoffBacktest result = backtest_cutoffs(evidence, {}, {.threads = 2})[0];
  EXPECT_EQ(result.case_control, 4U);
  EXPECT_EQ(result.joint_only.rows, 6U);

  double expected = 0;
  for (const std::size_t j : {0, 5}) {
    Evidence others = evidence;
    std::vector<CutoffStudy>& studies = others.cutoff_tables[0].studies;
    const std::vector<AtCutoff> own(studies[j].rows.begin() + 1, studies[j].rows.end() - 1);
    studies.erase(studies.begin() + static_cast<std::ptrdiff_t>(j));
    CutoffOptions options{.question = CutoffQuestion::accuracy};
    for (const AtCutoff& row : own) options.at.push_back(row.cutoff);
    const CutoffFit fit = cutoffs(others, options).fits[0];
    for (std::size_t r = 0; r < own.size(); ++r) {
      expected += std::abs(fit.accuracy[r].sensitivity.value -
                           static_cast<double>(own[r].counts.tp) / 100) /
                  static_cast<double>(2 * own.size());
    }
  }
  // A new setting's median is near the summary, and not the same.
  EXPECT_NEAR(result.joint_only.error[0], expected, 0.01);
}

TEST(CutoffBacktest, TooFewStudiesAreExplained) {
  const Results results =
      run_command("benefit", studies_at({{2, 4, 8}, {2, 5, 8}}),
                  {{"backtest", "true"}, {"thresholds", "0.2"}, {"ess", "400"}});
  EXPECT_CONTAINS(words_of(results), "No back-test: it needs 3 studies");
  EXPECT_TRUE(
      find_all(results, {.quantity = "backtest_error_sensitivity", .given = "joint"}).empty());
}

TEST(CutoffBacktest, TailoringAndHugeReviewsAreRefused) {
  EXPECT_CONTAINS(refusal([] {
                    run_command(
                        "tailor", studies_at({{2, 4}, {2, 4}, {4, 8}}),
                        {{"backtest", "true"}, {"at", "cutoff=4"}, {"positive-rate", "20/50"}});
                  }),
                  "--where cutoff=VALUE");
  Evidence huge = studies_at({{2, 4}, {2, 8}});
  huge.cutoff_tables[0].studies.resize(101, huge.cutoff_tables[0].studies[0]);
  EXPECT_CONTAINS(refusal([&] {
                    run_command("report", huge, {{"backtest", "true"}});
                  }),
                  "limit of 100 studies");
}

// R's qbinom(c(0.025, 0.975), 100, 0.5) is 40 and 60.
TEST(CutoffBacktest, CoverageAllowsForBinomialNoise) {
  const std::vector<double> rate{0.5};
  for (const double hits : {40, 60}) EXPECT_TRUE(analyses::backtest::covers(rate, {hits, 100}));
  for (const double hits : {39, 61}) EXPECT_FALSE(analyses::backtest::covers(rate, {hits, 100}));
}

}  // namespace
}  // namespace metabenefit::testing
