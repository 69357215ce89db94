#include <algorithm>

#include "cli/workspace.hpp"

namespace metabenefit::testing {
namespace {

TEST_F(Program, TheDefaultAnswerFitsOneScreen) {
  const Outcome outcome = shell("metabenefit benefit fever.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_LE(std::count(outcome.out.begin(), outcome.out.end(), '\n'), 25);
  EXPECT_CONTAINS(outcome.out, "Likely to help at thresholds 0.3");
}

TEST_F(Program, SaysHowManyStudiesAreNotHeadToHead) {
  EXPECT_CONTAINS(shell("metabenefit accuracy simulated-network.csv --compare all --direct").err,
                  "8 of 30 studies ran just one");
}

TEST_F(Program, HelpHasExamples) {
  EXPECT_CONTAINS(shell("metabenefit --help").out, "metabenefit benefit examples/fever.csv");
  EXPECT_CONTAINS(shell("metabenefit benefit --help").out, "--thresholds 0.2,0.5,0.8");
}

TEST_F(Program, BadInputAndUsageExitWithTwo) {
  write("bad.csv", "study,tp,fp,fn,tn\nA,1,2,3,4\nB,1,-2,3,4\n");
  expect_refusal("benefit bad.csv", "bad.csv, row 3, column \"fp\": \"-2\" is negative");
  expect_refusal("benefit absent.csv", "cannot read absent.csv");
  expect_refusal("benefit fever.csv --prior vague", "\"vague\" is not weak, wishart or");
  expect_refusal("benefit fever.csv --thresholds 1", "strictly between 0 and 1");
  expect_refusal("benefit fever.csv --format xml", "--format");
  expect_refusal("benefit fever.csv --colour red", "--colour");
  expect_refusal("", "give a command");
}

TEST_F(Program, DrawsAreSavedForThePosteriorPackage) {
  const Outcome outcome = shell(
      "metabenefit benefit - --thresholds 0.2 --ess 500 --draws d.csv --format csv < fever.csv");
  ASSERT_EQ(outcome.status, 0);
  EXPECT_EQ(read("d.csv").find(".chain,.iteration,.draw,mu_prevalence,mu_sensitivity,"), 0U);
  std::vector<Record> draws = parse_csv(read("d.csv"));
  EXPECT_EQ(draws.back()[".chain"], "16");
  EXPECT_EQ(draws.back()[".draw"], std::to_string(draws.size()));
  double mean = 0;
  for (Record& draw : draws)
    mean += std::stod(draw["mu_prevalence"]) / static_cast<double>(draws.size());
  EXPECT_NEAR(mean, std::stod(parse_csv(outcome.out)[2]["estimate"]), 1e-6);
}

TEST_F(Program, AFitThatDoesNotConvergeGivesNoVerdictAndTouchesNoFile) {
  // No correlation matrix has these three correlations.
  write("prior.csv",
        "parameter,distribution,a,b\nrho_prevalence_sensitivity,uniform,0.9,1\n"
        "rho_prevalence_specificity,uniform,0.9,1\nrho_sensitivity_specificity,uniform,-1,-0.9\n");
  write("d.csv", "precious");
  const Outcome text = shell("metabenefit benefit fever.csv --prior prior.csv --draws d.csv");
  EXPECT_EQ(text.status, 3);
  EXPECT_CONTAINS(text.err, "R-hat");
  EXPECT_EQ(text.out.find("P(useful)"), std::string::npos);
  EXPECT_EQ(read("d.csv"), "precious");
  EXPECT_TRUE(
      parse_csv(shell("metabenefit benefit fever.csv --prior prior.csv --format csv").out).empty());
}

TEST_F(Program, NeverWritesOverItsInput) {
  const std::string before = read("fever.csv");
  ASSERT_EQ(shell("ln -s fever.csv link.csv").status, 0);
  expect_refusal("benefit fever.csv --draws link.csv", "it is an input file");
  expect_refusal("benefit - --draws fever.csv < fever.csv", "it is an input file");
  EXPECT_EQ(read("fever.csv"), before);
}

TEST_F(Program, CtrlCStopsALongRun) {
  const Outcome outcome = shell(
      "timeout --preserve-status -s INT 0.3 metabenefit benefit fever.csv --ess 1000000 --draws "
      "d.csv");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_FALSE(exists("d.csv"));
}

TEST_F(Program, ReadsTheEncodingsThatSpreadsheetsSave) {
  const std::string command = " | metabenefit benefit - --thresholds 0.2 --ess 200 --format csv";
  const std::string expected = shell("cat centor.csv" + command).out;
  EXPECT_CONTAINS(expected, "Seppälä");
  for (const char* encoding : {"WINDOWS-1252", "UTF-16", "UTF-16LE", "UTF-16BE"}) {
    EXPECT_EQ(shell(std::string("iconv -f UTF-8 centor.csv -t ") + encoding + command).out,
              expected)
        << encoding;
  }
}

}  // namespace
}  // namespace metabenefit::testing
