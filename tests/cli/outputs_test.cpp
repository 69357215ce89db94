#include "cli/workspace.hpp"

namespace metabenefit::testing {
namespace {

TEST_F(Program, FiguresComeInThreeFormatsFromEveryCommand) {
  ASSERT_EQ(shell("metabenefit tailor phq9.csv --positive-rate 28/124 --figures new/folder").status,
            0);
  EXPECT_EQ(read("new/folder/applicable-region.svg").substr(0, 4), "<svg");
  EXPECT_EQ(read("new/folder/applicable-region.pdf").substr(0, 4), "%PDF");
  EXPECT_EQ(read("new/folder/applicable-region.png").substr(1, 3), "PNG");
  for (const auto& [command, file] : std::map<std::string, std::string>{
           {"benefit fever.csv --ess 200", "decision-curve"},
           {"accuracy fever.csv", "summary-roc"},
           {"benefit simulated-cutoffs.csv --at 30,50 --ess 200", "benefit-by-cutoff"},
           {"validate simulated-centres.csv", "calibration-risk-full"},
           {"counts simulated-centres.csv", "risks-risk-full"}}) {
    EXPECT_EQ(shell("rm -rf f; metabenefit " + command + " --figures f --figure-format svg").status,
              0);
    EXPECT_TRUE(exists("f/" + file + ".svg")) << command;
    EXPECT_FALSE(exists("f/" + file + ".png"));
  }
}

TEST_F(Program, TheReportNamesItsInputWithoutItsFolder) {
  ASSERT_EQ(
      shell("metabenefit report $PWD/fever.csv --thresholds 0.2 --ess 200 -o report.html").status,
      0);
  EXPECT_CONTAINS(read("report.html"), "sha256:" + shell("sha256sum fever.csv").out.substr(0, 64));
  EXPECT_CONTAINS(read("report.html"),
                  "metabenefit report fever.csv --thresholds 0.2 --ess 200 -o report.html");
  expect_refusal("report fever.csv", "-o report.html");
  expect_refusal("report fever.csv -o fever.csv", "it is an input file");
}

TEST_F(Program, AWorkbookKeepsLabelsAsTextAndItsCountsReadBack) {
  write("p.csv", "centre,outcome,risk\n=1+1,1,0.3\n<b>,0,0.2\n");
  ASSERT_EQ(shell("metabenefit counts p.csv -o counts.xlsx").status, 0);
  EXPECT_EQ(shell("metabenefit counts counts.xlsx").out, shell("metabenefit counts p.csv").out);
  ASSERT_EQ(shell("metabenefit accuracy fever.csv -o results.xlsx").status, 0);
  expect_refusal("accuracy results.xlsx --sheet Results", "\"quantity\", \"test\", \"threshold\"");
}

TEST_F(Program, AReportOfCutoffsGoesIntoAWorkbookAndPictures) {
  ASSERT_EQ(shell("metabenefit report simulated-cutoffs.csv --thresholds 0.1,0.2 --ess 200 "
                  "-o results.xlsx --figures f")
                .status,
            0);
  expect_refusal("accuracy results.xlsx --sheet Results", "\"quantity\", \"test\", \"threshold\"");
  EXPECT_EQ(read("f/best-cutoff.pdf").substr(0, 4), "%PDF");
  EXPECT_EQ(read("f/fitted-counts.png").substr(1, 3), "PNG");
}

TEST_F(Program, AFailedOutputLeavesTheOthersUntouched) {
  write("out.csv", "precious");
  ASSERT_EQ(shell("mkdir -p f/summary-roc.svg").status, 0);
  expect_refusal("accuracy fever.csv -o out.csv --figures f", "it is a folder");
  EXPECT_EQ(read("out.csv"), "precious");
  EXPECT_EQ(shell("find . -name '.metabenefit*'").out, "");
}

}  // namespace
}  // namespace metabenefit::testing
