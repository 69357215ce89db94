#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <sstream>

#include "analyses/accuracy/logit_pair.hpp"
#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

std::string four_tests() { return project_text("tests/fixtures/accuracy-network.csv"); }

Results accuracy_of_rivals(const std::string& table, const std::string& names = "all") {
  return run_command("accuracy", read_evidence(table), {{"compare", names}});
}

Estimate row_of_test(const Results& results, const std::string& quantity, const std::string& test) {
  return find_one(results, {.quantity = quantity, .test = test});
}

// Sensitivity rises and specificity falls with a test's number. Each study ran four tests.
std::string ladder_of_tests(std::size_t tests) {
  std::mt19937 random(3);
  std::string table = "study,test,tp,fp,fn,tn\n";
  for (std::size_t study = 0; study < 2 * tests; ++study) {
    for (std::size_t step = 0; step < 4; ++step) {
      const std::size_t test = (study + step) % tests;
      const std::size_t tp = 50 + 40 * test / tests + study % 5 + random() % 5;
      const std::size_t fp = 10 + 60 * test / tests + study % 7 + random() % 15;
      table += fmt::format("S{},Assay {},{},{},{},{}\n", study, test, tp, fp, 100 - tp, 200 - fp);
    }
  }
  return table;
}

TEST(RelativeAccuracy, FourTestsAgreeWithLme4) {
  expect_fixture("accuracy-network-reference.csv", "network",
                 accuracy_of_rivals(four_tests(), "A,B,C,D"), 1e-5);
}

TEST(RelativeAccuracy, TheOrderOfTheTestsOnlyTurnsThePairsRound) {
  const Results forth = accuracy_of_rivals(four_tests(), "A,B,C,D");
  const Results back = accuracy_of_rivals(four_tests(), "D,B,A,C");
  EXPECT_NEAR(find_one(forth, {"lrt_chi_square"}).value, find_one(back, {"lrt_chi_square"}).value,
              1e-6);
  EXPECT_NEAR(row_of_test(forth, "sensitivity_difference", "A vs D").lower,
              -row_of_test(back, "sensitivity_difference", "D vs A").upper, 1e-5);
  EXPECT_NEAR(row_of_test(forth, "relative_specificity", "A vs B").lower,
              1 / row_of_test(back, "relative_specificity", "B vs A").upper, 1e-5);
}

TEST(RelativeAccuracy, ATestThatTellsLittleDoesNotSpoilTheOthers) {
  const Results plain = accuracy_of_rivals(four_tests());
  const Results more = accuracy_of_rivals(four_tests() +
                                          "Far,Flawless,30,9,0,60\nAway,Flawless,44,20,0,71\n"
                                          "Lone,Once,20,8,5,50\nSick,Cases,40,0,10,0\n");
  for (const char* quantity : {"sensitivity_difference", "relative_specificity"}) {
    const Estimate before = row_of_test(plain, quantity, "A vs C");
    const Estimate after = row_of_test(more, quantity, "A vs C");
    EXPECT_NEAR(after.value, before.value, 0.003);
    EXPECT_NEAR(after.lower, before.lower, 0.005);
  }
  const Estimate flawless = row_of_test(more, "sensitivity", "compared tests [Flawless]");
  EXPECT_TRUE(flawless.value == 1 && std::isnan(flawless.lower));
  EXPECT_TRUE(std::isnan(row_of_test(more, "sensitivity_difference", "A vs Flawless").lower));
  EXPECT_FALSE(std::isnan(row_of_test(more, "specificity_difference", "A vs Flawless").lower));
  const Estimate once = row_of_test(more, "sensitivity_difference", "A vs Once");
  EXPECT_TRUE(once.lower < -0.1 && once.upper > 0.1);
  const std::string notes = joined(more.notes());
  EXPECT_CONTAINS(notes, "No study of test \"Flawless\" has a false negative");
  EXPECT_CONTAINS(notes, "With one study only, \"Once\" is");
  EXPECT_CONTAINS(notes, "No chain of studies links \"Flawless\", or \"Once\"");
}

TEST(RelativeAccuracy, ATestOfOneGroupOfPatientsKeepsItsOtherRate) {
  const Evidence evidence = read_evidence(four_tests() + "Sick,Cases,40,0,10,0\n");
  const AccuracyComparison fit = compare_accuracy(evidence, {"A", "B", "Cases"}).fits.at(0);
  EXPECT_EQ(fit.test.df, 3);
  EXPECT_NEAR(fit.tests[2].accuracy[0].value, 0.8, 0.02);
  EXPECT_TRUE(std::isnan(fit.tests[2].accuracy[1].value));
  EXPECT_TRUE(std::isnan(fit.pairs[1].contrast.ratio[1].value));
  EXPECT_CONTAINS(refusal([&] {
                    compare_accuracy(evidence, {"A", "Cases"});
                  }),
                  "every patient has the condition");
}

TEST(RelativeAccuracy, AsManyTestsAsStudiesGiveNoTestAndNoInterval) {
  const Results results = accuracy_of_rivals(
      "study,test,tp,fp,fn,tn\nX,A,20,5,6,50\nY,B,30,9,4,70\nZ,C,15,20,9,60\nZ,A,18,9,6,71\n");
  EXPECT_TRUE(find_all(results, {"lrt_p"}).empty());
  EXPECT_TRUE(std::isnan(row_of_test(results, "specificity_difference", "A vs C").lower));
  EXPECT_CONTAINS(joined(results.notes()), "too few studies");
}

TEST(RelativeAccuracy, RiskModelsAreComparedAtEachThreshold) {
  Evidence evidence = read_evidence(four_tests());
  evidence.tables[0].risk_threshold = 0.1;
  evidence.tables[1].risk_threshold = 0.2;
  evidence.tables[1].test = evidence.tables[0].test;
  const RelativeAccuracy found = compare_accuracy(
      evidence, {evidence.tables[2].test, evidence.tables[0].test, evidence.tables[3].test});
  ASSERT_EQ(found.fits.size(), 2U);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(found.fits[i].threshold, evidence.tables[i].risk_threshold);
    EXPECT_EQ(found.fits[i].tests[1].studies, evidence.tables[i].studies.size());
  }
}

// The delta method would put the difference at 12 points, give or take 7.
TEST(RelativeAccuracy, AnUncertainRateNearOneIsNotTakenForAClearLead) {
  const analyses::accuracy::LogitPair pair{{3.4, 1.7}, {1.2, 0.01}, 0, 2};
  EXPECT_LT(pair.log_odds_ratio().lower, 0);
  EXPECT_LT(pair.difference().lower, 0);
  EXPECT_LT(pair.ratio().lower, 1);
  const analyses::accuracy::LogitPair just{{2, 1}, {0.3, 0.15}, 0.1, 2};
  EXPECT_NEAR(just.log_odds_ratio().lower, 0, 1e-12);
  EXPECT_NEAR(just.difference().lower, 0, 1e-9);
  EXPECT_NEAR(just.ratio().lower, 1, 1e-9);
}

TEST(RelativeAccuracy, TheLeagueTableFitsATerminal) {
  for (const auto& [tests, line] : {std::pair<std::size_t, std::string>(4, "Assay 0 vs Assay 3  8"),
                                    {10, "#10 Assay 0  3"},
                                    {30, "#1 Assay 29   8        91.8% (89.4 to 93.6)  4-30"}}) {
    const Results results = accuracy_of_rivals(ladder_of_tests(tests));
    EXPECT_EQ(find_all(results, {"sensitivity_difference"}).size(), tests * (tests - 1) / 2);
    std::ostringstream out;
    write_text(results, out);
    const std::string text = out.str().substr(out.str().find("Relative accuracy of"));
    EXPECT_CONTAINS(text, line);
    std::istringstream lines(text);
    for (std::string one; std::getline(lines, one) && !one.starts_with("Likelihood-ratio");)
      EXPECT_LE(one.size(), 80U) << one;
  }
}

TEST(RelativeAccuracy, AReportHasEachRowOnce) {
  std::set<std::string> keys;
  for_each_row(
      run_command("report", read_evidence(four_tests()), {{"thresholds", "0.2"}, {"ess", "200"}}),
      [&](const Row& row) {
        const std::string key = fmt::format("{}|{}|{}|{}|{}|{}", row.quantity, row.test,
                                            row.threshold, row.scope, row.study, row.given);
        EXPECT_TRUE(keys.insert(key).second) << key;
      });
  EXPECT_TRUE(keys.contains("sensitivity|compared tests [A]|nan|summary||"));
}

}  // namespace
}  // namespace metabenefit::testing
