// The reviews are invented. The package's names of files and columns are RevMan Web's.
#include "files/transcript.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

TEST(RevMan, AReviewGivesEachTestItsRatings) {
  const std::string text = transcript_of(project_text("tests/fuzz/seeds/rated.rm5"));
  EXPECT_CONTAINS(text,
                  "study|test|tp|fp|fn|tn|rob_FT|ac_IT\n"
                  "Ash|CT|9|2|3|40|high|unclear\n"
                  "Ash|MRI|8|1|4|41|high|\n"
                  "Elm|MRI|7|5|6|30|low|high\n");
  EXPECT_CONTAINS(text, "no group has the test's name: \"Ash\"");
  EXPECT_CONTAINS(text, "So \"Ash\" has low concern in ac_IT; check this");
  EXPECT_CONTAINS(text, "found for rob_PS, rob_IT, rob_RS, ac_PS and ac_RS.");
}

TEST(RevMan, ItemsOfTheFirstQuadasAreNotMadeIntoJudgements) {
  const std::string text = transcript_of(R"(<COCHRANE_REVIEW>
      <QUALITY_ITEM><NAME>Withdrawals explained?</NAME>
      <QUALITY_ITEM_DATA_ENTRY STUDY_ID="Ash" RESULT="NO"/></QUALITY_ITEM>
      <QUALITY_ITEM><NAME>Incorporation avoided?</NAME>
      <QUALITY_ITEM_DATA_ENTRY STUDY_ID="Ash" RESULT="UNKNOWN"/></QUALITY_ITEM>
      <TEST ID="CT"><TEST_DATA_ENTRY STUDY_ID="Ash" TP="9" FP="2" FN="3" TN="40"/></TEST>
      </COCHRANE_REVIEW>)");
  EXPECT_CONTAINS(text, "tn|QUADAS: Withdrawals explained?\nAsh|CT|9|2|3|40|no\n");
}

TEST(RevMan, APackageJoinsItsTablesAndJudgements) {
  const std::string text = transcript_of(project_text("tests/fuzz/seeds/package.txt"));
  EXPECT_CONTAINS(text,
                  "Study|Test|TP|FP|FN|TN|rob_PS|rob_IT|ac_RS|case-control design avoided\n"
                  "Ash|CT|9|2|3|40|high|unclear|low|no\n"
                  "Elm|CT|7|5|6|30||||\n"
                  "Ash|CT (2)|8|1|4|41|high|unclear|low|no\n");
  EXPECT_CONTAINS(text, "No rating was found for \"Elm\"");
  EXPECT_CONTAINS(transcript_of(std::string(MemoryFile::kZipMark) + "\f1-data-package-info.html\n"),
                  "no diagnostic test data");
}

std::string package_rated(const std::string& ratings) {
  return transcript_of(std::string(MemoryFile::kZipMark) +
                       "\f1-study-test-data.csv\nStudy,TP,FP,FN,TN\nAsh,9,2,3,40\n"
                       "\f1-risk-of-bias.csv\n" +
                       ratings);
}

TEST(RevMan, WhatAPackageSaysInOtherWordsIsNeverGuessed) {
  const std::string concern = "Are there concerns that the patients do not match the question?";
  EXPECT_CONTAINS(package_rated("Study,Applicability: " + concern + ",Applicability (support): " +
                                concern + "\nAsh,High concern,Low numbers\n"),
                  "TN|ac_PS\nAsh|9|2|3|40|high\n");
  const std::string yes = package_rated("Study," + concern + "\nAsh,Yes\n");
  EXPECT_CONTAINS(yes, "40|Yes\n");
  EXPECT_CONTAINS(yes, "kept as they are written: \"Yes\"");
  const std::string twice =
      package_rated("Study,A: " + concern + ",B: " + concern + "\nAsh,Low,High\n");
  EXPECT_CONTAINS(twice, "Ash|9|2|3|40\n");
  EXPECT_CONTAINS(twice, "none is read, for ac_PS");
  EXPECT_CONTAINS(package_rated("Study,Verzerrung\nAsh,hoch\n"), "No QUADAS ratings were found");
}

TEST(RevMan, WhatAReviewHoldsAndIsNotReadIsSaid) {
  const std::string text = transcript_of(R"(<COCHRANE_REVIEW>
      <TEST ID="CT"><TEST_DATA_ENTRY STUDY_ID="Ash" TP="9" FP="2" FN="3" TN="40"/></TEST>
      <COVARIATE><NAME>Threshold</NAME><CATEGORY><NAME>Low</NAME></CATEGORY></COVARIATE>
      <QUALITY_ITEM><NAME>Withdrawals explained?</NAME>
      <QUALITY_ITEM_DATA_ENTRY STUDY_ID="Ash" RESULT="NO"/></QUALITY_ITEM></COCHRANE_REVIEW>)");
  EXPECT_CONTAINS(text, "pooled over \"Threshold\".");
  EXPECT_CONTAINS(text, "after the tests' counts are not read");
}

}  // namespace
}  // namespace metabenefit::testing
