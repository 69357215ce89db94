#include "data/cutoffs/shown.hpp"

namespace metabenefit::testing {
namespace {

const std::string kWideCutoffRows = "A,9,8,1,12,6,2,4,18\nB,,,,,4,1,4,9\n";

// Each pattern has {} for the count's name.
std::string wide_table(const std::vector<std::string>& patterns,
                       const std::string& rows = kWideCutoffRows) {
  std::string header = "study";
  for (const std::string& pattern : patterns) {
    for (const char* count : {"tp", "fp", "fn", "tn"})
      header += "," + fmt::format(fmt::runtime(pattern), count);
  }
  return header + "\n" + rows;
}

std::string read_at(std::string_view lower, std::string_view higher, std::string_view unit = "") {
  return fmt::format("high{2}: A 10/20 @{0} 9 8 @{1} 6 2, B 8/10 @{1} 4 1", lower, higher, unit);
}

TEST(WideCutoffs, HeadingsGiveTheCutoffs) {
  for (const std::vector<std::string>& patterns :
       std::vector<std::vector<std::string>>{{"{}_10", "{}_20"},
                                             {"{}10", "{}20"},
                                             {"{} >=10", "{} >=20"},
                                             {"{}≥10", "{}≥20"},
                                             {"{} (≥10)", "{} (≥20)"},
                                             {">=10 {}", ">=20 {}"},
                                             {"{}_cutoff_10", "{}_cutoff_20"}})
    EXPECT_EQ(cutoffs_in(wide_table(patterns)), read_at("10", "20")) << patterns[0];
  EXPECT_EQ(cutoffs_in(wide_table({"{}_-1", "{}_1"})), read_at("-1", "1"));
  EXPECT_EQ(cutoffs_in(wide_table({"{} 6%", "{} 6.5%"})), read_at("6", "6.5", " %"));
  EXPECT_EQ(cutoffs_in(",Cut-off 10,,,,Cut-off 20\n" + wide_table({"{}", "{}"})),
            read_at("10", "20"));
  EXPECT_CONTAINS(cutoffs_in(wide_table({"{}<10", "{}<20"})), "says that low results are positive");
  EXPECT_EQ(understood(wide_table({"{}_10", "{}_20"}), {{"where", "cutoff=10"}}), "A 9 8 1 12");
}

TEST(WideCutoffs, AHeadingMayNameItsTestToo) {
  const Evidence evidence = read_files(
      {wide_table({"CRP ≥10 {}", "CRP ≥20 {}", "CT {}"}, "A,9,8,1,12,6,2,4,18,5,5,5,15\n")});
  EXPECT_EQ(shown(evidence), "CRP high: A 10/20 @10 9 8 @20 6 2");
  EXPECT_EQ(evidence.tables.at(0).test, "CT");
}

TEST(WideCutoffs, SetsMayHaveColumnsOfCutoffsAndShareTheirTotals) {
  const std::string rows = "\nA,10,20,10,9,8,20,6,2\nB,8,10,20,4,1,NA,NA,NA\n";
  for (const char* header :
       {"study,diseased,healthy,cutoff1,tp1,fp1,cutoff2,tp2,fp2",
        "study,n1,n0,C1,tp1,fp1,C2,tp2,fp2", "study,cases,controls,cutoff,tp,fp,cutoff,tp,fp",
        "study,cases,controls,cutoff,tp,fp,cutoff.1,tp.1,fp.1"}) {
    EXPECT_EQ(cutoffs_in(header + rows), read_at("10", "20")) << header;
    EXPECT_EQ(read_files({header + rows}, {{"by", "cutoff"}}).tables.size(), 2U) << header;
  }
  const std::string bugs =
      R"(study,"N[,1]","N[,2]","C[,1]","tp[,1]","fp[,1]","C[,2]","tp[,2]","fp[,2]")" + rows;
  EXPECT_CONTAINS(cutoffs_in(bugs), "which group has the condition");
  EXPECT_EQ(cutoffs_in(bugs, {{"column", "diseased=N[,1]"}, {"column", "healthy=N[,2]"}}),
            read_at("10", "20"));
  EXPECT_EQ(cutoffs_in("n1,n0,tp_5,fp_5,tp_9,fp_9\n10,20,9,8,6,2\n8,10,,,4,1\n"),
            "high: Study 1 10/20 @5 9 8 @9 6 2, Study 2 8/10 @9 4 1");
}

TEST(WideCutoffs, TestsStayTests) {
  for (const std::vector<std::string>& patterns :
       std::vector<std::vector<std::string>>{{"{}1", "{}2"},
                                             {"{} 2010", "{} 2015"},
                                             {"PHQ 2 {}", "PHQ 9 {}"},
                                             {"{} 30 days", "{} 90 days"}})
    EXPECT_EQ(read_files({wide_table(patterns)}).tables.size(), 2U) << patterns[0];
  EXPECT_EQ(understood("study,test1,cutoff1,tp1,fp1,fn1,tn1,test2,cutoff2,tp2,fp2,fn2,tn2\n"
                       "A,CRP,10,9,8,1,12,PCT,20,6,2,4,18\n"),
            "CRP: A 9 8 1 12; PCT: A 6 2 4 18");
}

TEST(WideCutoffs, DoubtIsSaidAndCanBeSettled) {
  EXPECT_CONTAINS(notes_on(wide_table({"{}1", "{}2"})), "--column cutoff=set");
  EXPECT_CONTAINS(notes_on(wide_table({"{}_10", "{}_20"})), "--column test=set");
  EXPECT_CONTAINS(notes_on(wide_table({"{}_5_5", "{}_6"})), "read as different tests");
  const std::string three = wide_table(
      {"{}1", "{}2", "{}3"}, "A,9,8,1,12,6,2,4,18,5,1,5,19\nB,,,,,4,1,4,9,3,1,5,9\nC,1,2,3,4\n");
  EXPECT_CONTAINS(cutoffs_in(three), "may be different tests, or one test at several cut-offs");
  EXPECT_EQ(read_files({three}, {{"column", "test=set"}}).tables.size(), 3U);
  EXPECT_EQ(cutoffs_in(three, {{"column", "cutoff=set"}}),
            "high: A 10/20 @1 9 8 @2 6 2 @3 5 1, B 8/10 @2 4 1 @3 3 1, C 4/6 @1 1 2");
}

TEST(WideCutoffs, StackedTablesMayBeCutoffsToo) {
  EXPECT_EQ(
      cutoffs_in("Cut-off 10\nstudy,tp,fp,fn,tn\nA,9,8,1,12\n\nCut-off 20\nstudy,tp,fp,fn,tn\n"
                 "A,6,2,4,18\nB,4,1,4,9\n",
                 {{"column", "cutoff=heading"}}),
      read_at("10", "20"));
}

}  // namespace
}  // namespace metabenefit::testing
