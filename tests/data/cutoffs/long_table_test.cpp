#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "data/cutoffs/shown.hpp"
#include "data/usable.hpp"
#include "text/join.hpp"

namespace metabenefit::testing {
namespace {

const std::string kTwoStudies = kLongHeader + "B,7,4,1,4,9\nA,10,6,2,4,18\nA,5,9,8,1,12\n";
const std::string kTwoStudiesRead = "high: A 10/20 @5 9 8 @10 6 2, B 8/10 @7 4 1";

TEST(CutoffTable, OneStudyAtTwoCutoffsMakesOne) {
  const Evidence evidence = read_files({kTwoStudies});
  EXPECT_EQ(shown(evidence), kTwoStudiesRead);
  EXPECT_TRUE(evidence.tables.empty());
  EXPECT_TRUE(evidence.notes.empty());
  EXPECT_EQ(evidence.cutoff_tables[0].column, "cutoff");
  EXPECT_EQ(cutoffs_in(kLongHeader + "A,-1,6,2,4,18\nA,0,9,8,1,12\n"),
            "low: A 10/20 @-1 6 2 @0 9 8");
}

TEST(CutoffTable, OtherTestsStayOrdinary) {
  const Evidence evidence = read_files(
      {"study,test,cutoff,tp,fp,fn,tn\nA,CRP,5,9,8,1,12\nA,CT,,5,5,5,15\nA,CRP,10,6,2,4,18\n"});
  EXPECT_EQ(shown(evidence), "CRP high: A 10/20 @5 9 8 @10 6 2");
  EXPECT_EQ(data::tests_of(evidence), (std::vector<std::string>{"CT", "CRP"}));
  EXPECT_EQ(data::find_test(evidence, "crp", "harm"), "CRP");
}

TEST(CutoffTable, NeitherOrderNorFilesMatter) {
  std::vector<std::string> rows{"A,5,9,8,1,12\n",      "A,10,6,2,5,18\n",    "A,20,3,1,7,19\n",
                                "Kim,5,40,30,10,30\n", "Kim,5,20,20,5,20\n", "Kim,9,9,9,16,31\n",
                                "B,7,4,1,4,9\n"};
  const std::string expected =
      "high: A 10/20 @5 9 8 @10 6 2 @20 3 1, B 8/10 @7 4 1, Kim 25/40 @5 20 20 @9 9 9, "
      "Kim (2) 50/60 @5 40 30";
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::shuffle(rows.begin(), rows.end(), random);
    EXPECT_EQ(cutoffs_in(fmt::format("{}{}", kLongHeader, fmt::join(rows, ""))), expected);
  }
  EXPECT_EQ(shown(read_files({kLongHeader + "A,10,6,2,4,18\n",
                              "tp,fp,fn,tn,cutpoint,study\n9,8,1,12,5,a\n4,1,4,9,7,B\n"})),
            kTwoStudiesRead);
  EXPECT_CONTAINS(refusal([] {
                    read_files({kTwoStudies, kLongHeader + "A,5,9,8,1,12\n"});
                  }),
                  "is also in file1.csv");
}

TEST(CutoffTable, OptionsThatChooseACutoffGiveOrdinaryTables) {
  EXPECT_EQ(understood(kTwoStudies, {{"where", "cutoff=10"}}), "A 6 2 4 18");
  EXPECT_EQ(read_files({kTwoStudies}, {{"by", "cutoff"}}).tables.size(), 3U);
  EXPECT_EQ(understood(kTwoStudies, {{"repeats", "separate"}}),
            "B 4 1 4 9, A 6 2 4 18, A (2) 9 8 1 12");
  EXPECT_EQ(read_files({kTwoStudies}, {{"covariate", "cutoff"}}, "accuracy").tables.size(), 1U);
  EXPECT_EQ(understood(kTwoStudies, {{"without", "A"}}), "B 4 1 4 9");
  EXPECT_EQ(cutoffs_in(kTwoStudies + "A,2,10,15,0,5\n", {{"where", "cutoff>=5"}}), kTwoStudiesRead);
}

TEST(CutoffTable, AStudyThatIsLeftOutIsNotChecked) {
  const std::string text = kTwoStudies + "C,5,1,1,9,9\nC,lots,5,5,50,5\n";
  EXPECT_EQ(cutoffs_in(text, {{"without", "c"}}), kTwoStudiesRead);
  EXPECT_CONTAINS(notes_on(text, {{"without", "c"}}), "Left out on request: \"C\"");
  EXPECT_TRUE(read_files({text}, {{"without", "c"}}).tables.empty());
}

TEST(CutoffTable, ANamesakeIsNotLeftOutAlong) {
  const std::string text = kTwoStudies + "A,5,40,30,10,30\nA,9,30,20,20,40\n";
  EXPECT_EQ(cutoffs_in(text, {{"without", "A"}}),
            "high: A (2) 50/60 @5 40 30 @9 30 20, B 8/10 @7 4 1");
  EXPECT_EQ(cutoffs_in(text, {{"without", "A (2)"}}), kTwoStudiesRead);
}

TEST(CutoffTable, ARefusalPointsToCutoffsUnderAnotherName) {
  const std::string text = "study,level,tp,fp,fn,tn\nA,5,9,8,1,12\nA,10,6,2,4,18\nB,7,4,1,4,9\n";
  EXPECT_CONTAINS(cutoffs_in(text), "--column cutoff=level");
  EXPECT_EQ(cutoffs_in(text, {{"column", "cutoff=level"}}), kTwoStudiesRead);
}

TEST(CutoffTable, OneStudyDoesNotPassForSeveral) {
  EXPECT_CONTAINS(notes_on(kTwoStudies + "Aa,20,3,1,7,19\n"), "in common: \"Aa\" with \"A\"");
  const std::string unnamed = "cutoff,tp,fp,fn,tn\n5,9,8,1,12\n10,6,2,4,18\n7,4,1,4,9\n";
  EXPECT_CONTAINS(cutoffs_in(unnamed), "group sizes of row 2, at another cut-off");
  EXPECT_CONTAINS(cutoffs_in(unnamed, {{"direction", "high"}}), "No column names the studies");
}

TEST(CutoffTable, StudiesWithOneCutoffEachAreModelledOnRequest) {
  const std::string text = kLongHeader + "A,5,9,8,1,12\nB,7,4,1,4,9\n";
  EXPECT_CONTAINS(notes_on(text), "--at cutoff=VALUE");
  EXPECT_EQ(cutoffs_in(text, {{"direction", "low"}}), "low: A 10/20 @5 9 8, B 8/10 @7 4 1");
  EXPECT_CONTAINS(refusal([&] { read_evidence(text, {.model_cutoffs = true}); }),
                  "add --direction high or --direction low");
  EXPECT_EQ(
      shown(read_evidence(kLongHeader + "A,≤5,9,8,1,12\nB,7,4,1,4,9\n", {.model_cutoffs = true})),
      "low: A 10/20 @5 9 8, B 8/10 @7 4 1");
  EXPECT_EQ(understood(kLongHeader + "A,>=5,9,8,1,12\nB,5.0,4,1,4,9\n", {{"direction", "high"}}),
            "A 9 8 1 12, B 4 1 4 9");
}

TEST(CutoffTable, TotalsMayDifferByTwoPatientsOrTwoPercent) {
  const std::string text = kLongHeader + "A,5,12,500,0,500\nA,10,6,100,4,880\n";
  EXPECT_EQ(cutoffs_in(text), "high: A 10/980 @5 10 500 @10 6 100");
  EXPECT_CONTAINS(notes_on(text), "\"A\" has 10 with the condition and 980 without (row 2)");
  for (const char* row : {"A,10,6,100,3,900\n", "A,10,6,100,6,879\n"}) {
    const std::string message = cutoffs_in(kLongHeader + "A,5,12,500,0,500\n" + row);
    EXPECT_CONTAINS(message, "row 3: ");
    EXPECT_CONTAINS(message, "in row 2. A study's totals");
  }
}

TEST(CutoffTable, CountsAgainstTheDirectionNameTheirRows) {
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "A,20,3,3,7,17\n"),
                  "row 5: \"A\" has 3 false positives at cut-off \"20\", but 2 at \"10\" in row 3");
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "B,9,3,1,5,9\nC,1,1,1,5,5\nC,2,3,3,3,3\n"),
                  "rise with the cut-off in \"C\" (row 6 and row 7), but fall in 2 other studies");
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies, {{"direction", "low"}}), "--direction low does not fit");
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "C,<8,4,1,4,19\n"),
                  "row 5, column \"cutoff\": \"<8\" says that low results are positive");
}

TEST(CutoffTable, RowsOfOneLabelAtOneCutoffFollowTheRulesOnRepeats) {
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "A,≥5,8,8,2,12\n"), "with the same group sizes");
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "A,5,4,4,1,2\nA,5,5,4,0,10\n"), "sum of the others");
  // A slip in the totals does not make a third namesake.
  EXPECT_CONTAINS(cutoffs_in(kTwoStudies + "A,5,40,40,9,20\nA,20,3,1,7,190\n"),
                  "totals may differ");
}

TEST(CutoffTable, AColumnTellsThePartsOfAPaperApart) {
  const std::string text =
      "author,year,group,cutoff,tp,fp,fn,tn\nLi,2012,smokers,5,9,8,1,12\nLi,2012,others,7,4,1,1,9\n"
      "Li,2012,smokers,10,6,2,4,18\nWu,2015,,7,4,1,4,9\n";
  EXPECT_EQ(cutoffs_in(text),
            "high: Li 2012 others 5/10 @7 4 1, Li 2012 smokers 10/20 @5 9 8 @10 6 2, "
            "Wu 2015 8/10 @7 4 1");
  EXPECT_CONTAINS(notes_on(text), "separate studies: \"Li 2012 others\" and \"Li 2012 smokers\"");
  EXPECT_EQ(understood(text, {{"without", "Li 2012 smokers"}}),
            "Li 2012 others 4 1 1 9, Wu 2015 4 1 4 9");
  EXPECT_CONTAINS(
      cutoffs_in("study,ppv,cutoff,tp,fp,fn,tn\nA,0.5,5,9,8,1,12\nA,0.7,10,6,2,40,18\n"),
      "totals may differ");
}

TEST(CutoffTable, DetailsComeFromTheRowsThatStateThem) {
  const std::string header = "study,cutoff,tp,fp,fn,tn,design,rob_PS,age\n";
  const std::string rows = "A,10,6,2,4,18,case-control,2,60\nB,7,4,1,4,9,cohort,1,50\n";
  const Evidence evidence =
      read_files({header + rows + "A,5,9,8,1,12,case-control,NA,NA\n"}, {{"covariate", "age"}});
  const CutoffStudy& study = evidence.cutoff_tables.at(0).studies[0];
  EXPECT_FALSE(study.informs_prevalence);
  EXPECT_EQ(study.quality, "h      ");
  EXPECT_EQ(study.covariates, std::vector<std::string>{"60"});
  for (const char* details : {"cohort,2,60", "case-control,1,60", "case-control,2,61"}) {
    EXPECT_CONTAINS(cutoffs_in(header + rows + "A,5,9,8,1,12," + details, {{"covariate", "age"}}),
                    "in row 4; it must be the same at all cut-offs");
  }
}

TEST(CutoffTable, DifferentTestsAtDifferentCutoffsAreNotOneStudy) {
  EXPECT_CONTAINS(cutoffs_in("study,assay,cutoff,tp,fp,fn,tn\nA,X,5,9,8,1,12\nA,Y,10,6,2,4,18\n"),
                  "look like different tests");
}

TEST(CutoffTable, ThresholdsThatCouldBeRisksGetANote) {
  const std::string text = "centre,threshold,tp,fp,fn,tn\nA,0.1,9,8,1,12\nA,0.2,6,2,4,18\n";
  EXPECT_CONTAINS(notes_on(text), "--column risk_threshold=threshold");
  EXPECT_EQ(read_files({text}, {{"column", "risk_threshold=threshold"}}).tables.size(), 2U);
}

TEST(CutoffTable, ValidationChecksWhatAModelReliesOn) {
  const CutoffTable good = read_evidence(kTwoStudies).cutoff_tables.at(0);
  const auto fault = [&](const auto& spoil) {
    CutoffTable table = good;
    spoil(table);
    return refusal([&] { table.validate(); });
  };
  EXPECT_CONTAINS(fault([](auto& x) { x.low_is_positive = true; }), "never fall");
  EXPECT_CONTAINS(fault([](auto& x) { x.studies[0].rows[1].cutoff = 5; }), "rising order");
  EXPECT_CONTAINS(fault([](auto& x) { ++x.studies[0].rows[1].counts.tn; }), "same two group sizes");
  EXPECT_CONTAINS(fault([](auto& x) { x.studies[1].rows.clear(); }), "one cut-off or more");
  EXPECT_CONTAINS(fault([](auto& x) { x.studies.erase(x.studies.begin()); }), "at least two");
}

}  // namespace
}  // namespace metabenefit::testing
