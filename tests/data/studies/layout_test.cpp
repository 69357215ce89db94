#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

const std::string kCt = "Ames,30,8,6,90\nBo,22,15,9,71\n";
const std::string kMri = "Ames,21,17,15,81\nBo,13,24,18,62\n";
const std::string kNames = "study,tp,fp,fn,tn\n";
const std::string kWideRows = "Ames,30,8,6,90,21,17,15,81\nBo,22,15,9,71,13,24,18,62\n";
const std::string kOneTest = "Ames 30 8 6 90, Bo 22 15 9 71";
const std::string kTwoTests = "CT: " + kOneTest + "; MRI: Ames 21 17 15 81, Bo 13 24 18 62";

TEST(Layout, TwoTestsAreFoundHoweverTheyAreLaidOut) {
  for (
      const std::string& text : std::vector<std::string>{
          "CT\n" + kNames + kCt + "\nMRI\n" + kNames + kMri,
          "Test: CT\n" + kNames + kCt + "Test: MRI\n" + kNames + kMri,
          "Review\n\nTable 1. CT\nAdults\n" + kNames + kCt + "Total,52,23,15,161\n* Imputed\n\n" +
              "Table 2. MRI\nAdults\nstudy,tp,fn,fp,tn\nAmes,21,15,17,81\nBo,13,18,24,62\n",
          "Study,TP,FP,FN,TN,Details,\n,,,,,Country,Test\nAmes,30,8,6,90,UK,CT\nBo,22,15,9,71,UK,"
          "CT\n"
          "Ames,21,17,15,81,UK,MRI\nBo,13,24,18,62,UK,MRI\n",
          "Study,Index test,Counts,,,\nName,Name,TP,FP,FN,TN\nAmes,CT,30,8,6,90\nBo,CT,22,15,9,71\n"
          "Ames,MRI,21,17,15,81\nBo,MRI,13,24,18,62\n",
          kNames + "CT\n" + kCt + "MRI\n" + kMri, "CT\n" + kNames + kCt + "\nMRI\n" + kMri,
          "Study,CT,,,,MRI,,,\n,TP,FP,FN,TN,TP,FP,FN,TN\n" + kWideRows,
          "Study,CT,CT,CT,CT,MRI,MRI,MRI,MRI\nStudy,TP,FP,FN,TN,TP,FP,FN,TN\n" + kWideRows,
          ",,CT,,,,MRI,,\nStudy,TP,FP,FN,TN,TP,FP,FN,TN\n" + kWideRows,
          "Study,TP,,FP,,FN,,TN,\n,CT,MRI,CT,MRI,CT,MRI,CT,MRI\n"
          "Ames,30,21,8,17,6,15,90,81\nBo,22,13,15,24,9,18,71,62\n",
          "study,CT TP,CT FP,CT FN,CT TN,MRI TP,MRI FP,MRI FN,MRI TN\n" + kWideRows,
          "study,tp_CT,fp_CT,fn_CT,tn_CT,tp_MRI,fp_MRI,fn_MRI,tn_MRI\n" + kWideRows,
          "study,TP (CT),FP (CT),FN (CT),TN (CT),TP (MRI),FP (MRI),FN (MRI),TN (MRI)\n" + kWideRows,
          "study,assay1,assay2,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\n"
          "Ames,CT,MRI,30,8,6,90,21,17,15,81\nBo,CT,MRI,22,15,9,71,13,24,18,62\n",
          "CT,,,,,,MRI\nstudy,tp,fp,fn,tn,,study,tp,fp,fn,tn\n"
          "Ames,30,8,6,90,,Ames,21,17,15,81\nBo,22,15,9,71,,,,,,\n,,,,,,Bo,13,24,18,62\n",
          "test,study,tp,fp,fn,tn\nCT,Ames,30,8,6,90\n,Bo,22,15,9,71\nMRI,Ames,21,17,15,81\n"
          ",Bo,13,24,18,62\n",
          "study,test,tp,fp,fn,tn\nAmes,CT,30,8,6,90\n,MRI,21,17,15,81\nBo,CT,22,15,9,71\n"
          ",MRI,13,24,18,62\n",
          "Study,Test,Counts,,,\n,,TP,FP,FN,TN\nAmes,CT,30,8,6,90\nBo,CT,22,15,9,71\n"
          ",CT,52,23,15,161\nAmes,MRI,21,17,15,81\nBo,MRI,13,24,18,62\nSubtotal "
          "MRI,,34,41,33,143\n"})
    EXPECT_EQ(understood(text), kTwoTests) << text;
}

TEST(Layout, WhatSurroundsOneTableChangesNothing) {
  for (const std::string& text : std::vector<std::string>{
           "Study,True,False,False,True\n,positives,positives,negatives,negatives\n" + kCt,
           "Study,TP,FP,FN,TN\n,n,n,n,n\n" + kCt,
           "Study,Disease present,,,Disease absent,,\n,Test +,Test -,Total,Test +,Test -,Total\n"
           "Ames,30,6,36,8,90,98\nBo,22,9,31,15,71,86\n",
           "Study,Counts,,,,Sensitivity,Specificity\n,TP,FP,FN,TN,,\n" + kCt,
           "study,No. of TP,No. of FP,No. of FN,No. of TN\n" + kCt,
           kNames + "Ames,30,8,6,90,,,ask the authors\nBo,22,15,9,71,checked\n,,,,,,see page 3\n",
           "Results\n" + kNames + "Ames,30,8,6,90\nResults (continued)\n" + kNames +
               "Bo,22,15,9,71\n",
           kNames + kCt + "Mean,26,11.5,7.5,80.5\nSD,5.7,4.9,2.1,13.4\nMin,22,8,6,71\n",
           kNames + kCt + "Average of both,26,12,8,81\n", kNames + "All,52,23,15,161\n" + kCt,
           "Subgroup,Paper,tp,fp,fn,tn\nOverall,Ames,30,8,6,90\nOverall,Bo,22,15,9,71\n"})
    EXPECT_EQ(understood(text), kOneTest) << text;
  EXPECT_EQ(understood("author,year,tp,fp,fn,tn\nMean,2012,1,2,3,4\nMin,2013,5,6,7,8\n"),
            "Mean 2012 1 2 3 4, Min 2013 5 6 7 8");
}

TEST(Layout, WhatIsAmbiguousIsRefusedAtItsRow) {
  const std::string divided = kNames + "Adults\n" + kCt + "Children\nCruz,1,2,3,4\n";
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {divided, "row 5: \"Children\" here and \"Adults\" in row 2 divide the table"},
           {kNames + kCt + "\n" + kNames + kMri, "--column test=heading"},
           {kNames + kCt + "\nMRI\n" + kNames + kMri, "row 1: this table has no title"},
           {"study,tp,fp,fn,tn,tp,fp,fn,tn\n" + kWideRows,
            "write each test's name in the row above"},
           {"study,art1,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\nA,x,1,2,3,4,1,2,3,4\nB,y,1,1,1,1,2,2,2,"
            "2\n",
            "--column test=art"},
           {"study,tp1,fp1,fn1,tn1,tp2,fp2,tn2\nA,1,2,3,4,5,6,7\n", "no column was found for fn"},
           {kNames + kCt + "All patients,60,30,20,180\n",
            "row 4: \"All patients\" may be a summary"},
           {kNames + "Ames,30,8,6,90,,study,tp,fp,fn,tn\nBo,1,2,3,4,,Cy,5,6,7,8\n",
            "row 2: a second table starts beside"},
           {"study,Test "
            "A,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\nA,CT,1,2,3,4,1,2,3,4\nB,US,1,1,1,1,2,2,2,2\n",
            "call it test1"},
           {"outcome,risk\nSite A\n1,0.5\nSite B\n0,0.2\n",
            "row 2: this heading may name the centre"},
           {"centre,outcome,risk\nA,1,0.5\n,0,0.1\nB,1,0.3\n,0,0.2\n",
            "the cells below \"A\" are empty"},
           {kNames + "Mean,9,9,9,9\n" + kCt, "row 2: \"Mean\" may be a summary"},
           {"study,test,tp,fp,fn,tn\nA,CT,1,2,3,4\nB,CT,2,2,3,4\nC,,3,2,3,4\nD,MRI,4,2,3,4\n",
            "row 4: the test is not named"},
           {"study,ppb,tp,fp,fn,tn\nA,20,9,5,1,5\n,30,7,2,3,8\n", "--where ppb=30"},
           {"centre,outcome,risk\nA,1,0.5\n,0,0.1\n,1,0.2\nB,0,0.6\nB,1,0.3\n",
            "row 2, column \"centre\": the cells below \"A\" are empty"},
           {"Model one\noutcome,risk\n1,0.5\nModel two\noutcome,risk\n1,0.2\n",
            "row 4: \"Model two\" starts a second table"}})
    EXPECT_CONTAINS(understood(text), message) << text;
  EXPECT_EQ(understood(divided, {{"ignore", "heading"}}), kOneTest + ", Cruz 1 2 3 4");
  EXPECT_EQ(understood(divided, {{"column", "test=heading"}}),
            "Adults: " + kOneTest + "; Children: Cruz 1 2 3 4");
  EXPECT_CONTAINS(
      understood("area,study,tp,fp,fn,tn\nAsia,A,1,2,3,4\n,B,2,2,3,4\nUS,C,3,2,3,4\n,D,4,2,3,4\n",
                 {{"where", "area=Asia"}}),
      "row 3, column \"area\": each value stands once above empty cells");
}

TEST(Layout, PatientRowsMayHaveTwoHeaderRowsNotesAndSubtotals) {
  EXPECT_EQ(
      understood("Centre,Patient data,\n,Outcome,Risk\nA,1,0.5,,check\nA,0,0.1\nA Total,1,0.6\n"
                 "B,1,0.2\nMedian,1,0.2\nMean,0.67,0.27\n",
                 {{"thresholds", "0.3"}}),
      "Risk: A 1 0 0 1, B 0 0 1 0");
}

}  // namespace
}  // namespace metabenefit::testing
