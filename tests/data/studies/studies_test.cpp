#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

const std::vector<Study> kThree{
    {"Ames 2001", {1200, 12, 53, 155}}, {"Bo 2002", {9, 2, 9, 46}}, {"Cruz 2003", {8, 0, 1, 12}}};
const std::string kHeader = "study,tp,fp,fn,tn\n";
const std::string kRows = "Ames 2001,1200,12,53,155\nBo 2002,9,2,9,46\nCruz 2003,8,0,1,12\n";

std::vector<Study> studies_of(const std::string& text, const ReadOptions& options = {}) {
  return read_evidence(text, options).tables.at(0).studies;
}

std::string refusal_of(const std::string& text) {
  return refusal([&] { read_evidence(text); });
}

TEST(StudyTable, EveryUsualLayoutGivesTheSameStudies) {
  for (const std::string& text : std::vector<std::string>{
           kHeader + kRows,
           "\uFEFFStudy ; TP ; FP ; FN ; TN\r\nAmes 2001;1.200;12;53;155\r\nBo "
           "2002;9,0;2;9;46\r\nCruz 2003;8;0;1;12",
           "tn\tfn\tfp\ttp\tstudy\r155\t53\t12\t1 200\tAmes 2001\r46\t9\t2\t9\tBo "
           "2002\r12\t1\t0\t8\tCruz 2003\r",
           "Table 1. Results, by study\n\n" + kHeader + "\n,,,,\n" + kRows +
               "\nTP, true positive; FP, false positive\n",
           kHeader + kRows + "Total,1217,14,63,213\n",
           kHeader + kRows + ",1217,14,63,213\nSource: Ames, 2001\n",
           kHeader + kRows + "Gesamt,1217,14,63,213\n",
           "study      tp fp fn tn\nAmes 2001  1200 12 53 155\nBo 2002    9 2 9 46\nCruz 2003 8 0 "
           "1 12\n",
           "Study name  True positives  False positives  False negatives  True negatives\n"
           "Ames 2001   1200   12   53   155\nBo 2002   9   2   9   46\nCruz 2003   8   0   1   "
           "12\n",
           "\"\",\"study\",\"tp\",\"fp\",\"fn\",\"tn\"\n\"1\",\"Ames 2001\",\"1,200\",12,53,155\n"
           "\"2\",\"Bo 2002\",9,2,9,46\n\"3\",\"Cruz 2003\",8,0,1,12\n",
           "\"study\" \"tp\" \"fp\" \"fn\" \"tn\"\n\"1\" \"Ames 2001\" 1200 12 53 155\n"
           "\"2\" \"Bo 2002\" 9 2 9 46\n\"3\" \"Cruz 2003\" 8 0 1 12\n",
           "author,year,r11,n1,r00,n0\nAmes,2001,1200,1253,155,167\nBo,2002,9,18,46,48\nCruz,2003,"
           "8,9,12,12\n",
           "study,tp,n1,fp,n2\nAmes 2001,1200,1253,12,167\nBo 2002,9,18,2,48\nCruz 2003,8,9,0,12\n",
           "study,n,n_event,tp,tn\nAmes 2001,1420,1253,1200,155\nBo 2002,66,18,9,46\nCruz "
           "2003,21,9,8,12\n",
           "study,TP (%),TP (n),fpos,fneg,tneg\nAmes 2001,1.5,1200.0,12,53,155*\nBo "
           "2002,2,9,2,9,46\nCruz 2003,3,8,0,1,12\n",
       }) {
    EXPECT_EQ(studies_of(text), kThree) << text;
  }
}

TEST(StudyTable, PiecesMayEndAnywhere) {
  const std::string text = "study,tp,fp,fn,tn\r\n\"A \"\"x\"\",\r\ny\",1,2,3,4\r\nB,5,6,7,8\r\n";
  std::string padded;
  for (int i = 0; i < 9; ++i) padded += std::string(30'000, ' ') + "\n";  // Past the first sample.
  EvidenceReader reader;
  TextSplitter splitter(reader, "");
  splitter.feed("study,tp,fp,fn,tn\n" + padded);
  for (const char& c : text) splitter.feed({&c, 1});
  splitter.finish();
  EXPECT_EQ(reader.finish().tables[0].studies,
            (std::vector<Study>{{"A \"x\",\ny", {1, 2, 3, 4}}, {"B", {5, 6, 7, 8}}}));
}

TEST(StudyTable, FaultsAreNamedWithRowColumnAndCause) {
  for (const auto& [row, message] : std::map<std::string, std::string>{
           {"D,-1,2,3,4", "row 5, column \"tp\": \"-1\" is negative"},
           {"D,1,2.5,3,4", "row 5, column \"fp\": \"2.5\" is not a whole number"},
           {"D,1,2,three,4", "row 5, column \"fn\": \"three\" is not a number"},
           {"D,1,2,,4", "row 5, column \"fn\": the count is missing"},
           {"D,1,2,3,1.234", "row 5, column \"tn\": \"1.234\" is either a decimal number or 1234"},
           {"D,1,2,3,4e12", "above the limit"},
           {"Smith, 2004,1,2,3,4", "row 5: there are 6 cells but only 5 column names"},
           {"\"D,1,2,3,4", "row 5: a quotation mark is opened and never closed"}}) {
    std::string text = kHeader + kRows;
    EXPECT_CONTAINS(refusal_of(text.append(row)), message);
  }
  EXPECT_CONTAINS(refusal_of("study,tp,fp,tn\nA,1,2,3\n"), "row 1: no column was found for fn");
  EXPECT_CONTAINS(refusal_of("unit,dx,v2\nA,1,0.4\n"),
                  "If a row is a patient, name the columns with --outcome");
  EXPECT_CONTAINS(refusal_of("study,tp,fp,fn,tn,TP\nA,1,2,3,4,5\n"), "could both be tp");
  EXPECT_CONTAINS(refusal_of("study,tp,cases,tn,controls\nA,9,8,3,4\n"), "9 is more than the 8");
  EXPECT_CONTAINS(refusal_of("study tp fp fn tn\nA 1 2 4\n"), "row 2: there are fewer values");
  EXPECT_CONTAINS(refusal_of(""), "empty");
  EXPECT_CONTAINS(refusal_of(kHeader), "no complete row");
}

TEST(StudyTable, NoRowIsLeftOutSilently) {
  const Evidence evidence =
      read_evidence(kHeader + "Empty,0,0,0,0\nBlank,,,,\n" + kRows + "Overall,1,1,1,1\n");
  EXPECT_EQ(evidence.tables[0].studies, kThree);
  EXPECT_CONTAINS(joined(evidence.notes), "no patients: row 2 (\"Empty\") and row 3 (\"Blank\")");
  EXPECT_CONTAINS(joined(evidence.notes), "total: row 7 (\"Overall\")");
}

TEST(StudyTable, OnlyCohortsWithBothGroupsInformPrevalence) {
  EXPECT_EQ(
      studies_of("study,tp,fp,fn,tn,design\nA,1,2,3,4,cohort\nB,1,,3,NA,cohort\nC,0,2,0,4,cohort\n"
                 "D,5,2,3,4,Case-Control\nTOTAL trial,6,2,3,4,not case-control\n"),
      (std::vector<Study>{{"A", {1, 2, 3, 4}},
                          {"B", {1, 0, 3, 0}, false},
                          {"C", {0, 2, 0, 4}},
                          {"D", {5, 2, 3, 4}, false, {}, "", true},
                          {"TOTAL trial", {6, 2, 3, 4}}}));
}

TEST(StudyTable, RepeatedAndAbsentLabelsStayApart) {
  const std::vector<Study> repeated = studies_of(kHeader + "A,1,2,3,4\nA,5,6,7,8\nA (2),1,1,1,1\n");
  EXPECT_EQ(repeated[1].label, "A (3)");
  EXPECT_EQ(repeated[2].label, "A (2)");
  EXPECT_EQ(studies_of("tp,fp,fn,tn\n1,2,3,4\n5,6,7,8\n")[1].label, "Study 2");
}

TEST(StudyTable, SeveralCutOffsOfAStudyAreNotPooled) {
  const std::string text =
      "study,cutpoint,tp,fp,fn,tn\nA,20,9,5,1,5\nA,25,7,2,3,8\nB,25.0,4,1,4,9\n";
  EXPECT_TRUE(read_evidence(text).tables.empty());
  EXPECT_EQ(studies_of(text, {.where = {{"cutoff", "25"}}}),
            (std::vector<Study>{{"A", {7, 2, 3, 8}}, {"B", {4, 1, 4, 9}}}));
  EXPECT_CONTAINS(refusal([&] {
                    read_evidence(text, {.where = {{"cutoff", "3"}}});
                  }),
                  "no row matches");
}

TEST(StudyTable, WideAndLongTablesGiveOneTablePerTest) {
  for (const std::string text :
       {"study,test1,test2,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\nA,CT,MRI,1,2,3,4,5,6,7,8\nB,CT,MRI,2,2,"
        "2,2,,,,\n",
        "study,test,tp,fp,fn,tn\nA,CT,1,2,3,4\nA,MRI,5,6,7,8\nB,ct,2,2,2,2\n"}) {
    const Evidence evidence = read_evidence(text);
    ASSERT_EQ(evidence.tables.size(), 2U);
    EXPECT_EQ(evidence.tables[0].studies.size(), 2U);
    EXPECT_EQ(evidence.tables[1].test, "MRI");
    EXPECT_EQ(evidence.tables[1].studies, (std::vector<Study>{{"A", {5, 6, 7, 8}}}));
    const Evidence chosen = read_evidence(text, {.where = {{"test", "MRI"}}});
    ASSERT_EQ(chosen.tables.size(), 1U);
    EXPECT_EQ(chosen.tables[0].studies, evidence.tables[1].studies);
  }
}

TEST(StudyTable, AnOptionMapsAnyColumn) {
  EXPECT_EQ(
      studies_of("who,hits,fp,fn,tn\n" + kRows, {.columns = {{"tp", "Hits"}, {"study", "who"}}}),
      kThree);
}

}  // namespace
}  // namespace metabenefit::testing
