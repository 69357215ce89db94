#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

const std::string kDescribed =
    "study,tp,fp,fn,tn,year,age,size\nA,1,2,3,4,2009,>30,900\nB,2,2,3,4,2010,Age >30,\"1,200\"\n"
    "C,3,2,3,4,2011,any,80*\nD,4,2,3,4,NR,any,n/k\n";

std::string labels_where(const std::vector<std::string>& conditions,
                         const std::string& text = kDescribed) {
  std::vector<Argument> arguments;
  for (const std::string& condition : conditions) arguments.push_back({"where", condition});
  std::string labels;
  const Evidence evidence = read_files({text}, arguments);
  for (const Study& study : evidence.tables[0].studies) labels += study.label;
  return labels;
}

TEST(Where, EveryComparisonKeepsTheRightRows) {
  EXPECT_EQ(labels_where({"year>=2010"}), "BC");
  EXPECT_EQ(labels_where({"year > 2010"}), "C");
  EXPECT_EQ(labels_where({"year<=2010"}), "AB");
  EXPECT_EQ(labels_where({"year<2010"}), "A");
  EXPECT_EQ(labels_where({"year!=2010.0"}), "ACD");
  EXPECT_EQ(labels_where({"year!=2010", "year!=missing"}), "AC");
  EXPECT_EQ(labels_where({"year=2009", "year=2011", "year>2009"}), "C");
  EXPECT_EQ(labels_where({"age=>30"}), "A");
  EXPECT_EQ(labels_where({"age=age > 30"}), "B");
}

TEST(Where, ThousandsFollowTheTablesDecimalMark) {
  EXPECT_EQ(labels_where({"size>100", "size!=n/k"}), "AB");
  const std::string semicolons = "study;tp;fp;fn;tn;x\nA;1;2;3;4;1.200\nB;2;2;3;4;1,5\n";
  EXPECT_EQ(labels_where({"x>2"}, semicolons), "A");
  EXPECT_EQ(labels_where({"x>1.3"}, "study;tp;fp;fn;tn;x\nA;1;2;3;4;1.200\nB;2;2;3;4;1.5\n"), "B");
  EXPECT_CONTAINS(
      understood("study\ttp\tfp\tfn\ttn\tx\nA\t1\t2\t3\t4\t1,200\n", {{"where", "x>2"}}),
      "--decimal");
}

TEST(Where, WhatItCannotCompareOrDoesNotUseIsSaid) {
  EXPECT_CONTAINS(understood(kDescribed, {{"where", "size>100"}}),
                  "row 5, column \"size\": \"n/k\" cannot be compared");
  EXPECT_CONTAINS(understood(kDescribed, {{"where", "age>old"}}), "\"old\" is not one");
  EXPECT_CONTAINS(understood(kDescribed, {{"where", "year=>2010"}}), "write <= or >=");
  EXPECT_CONTAINS(notes_on(kDescribed, {{"where", "year>2009"}}), "\"year\" is missing in 1 row");
  EXPECT_CONTAINS(notes_on(kDescribed, {{"where", "age!=young"}}), "\"age!=young\" removes no row");
}

TEST(Where, ChoosesAmongTheTestsOfAWideTableAndAmongPatients) {
  EXPECT_EQ(
      understood("study,test1,test2,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\nA,CT,MRI,1,2,3,4,5,6,7,8\n",
                 {{"where", "test!=ct"}}),
      "MRI: A 5 6 7 8");
  EXPECT_EQ(understood("centre,outcome,risk,age\nA,1,0.5,9\nA,0,0.5,65\nA,1,0.1,100\n",
                       {{"where", "age>=65"}, {"thresholds", "0.3"}}),
            "risk: A 0 1 1 0");
}

TEST(Ignore, TakesAColumnsRoleAwayAndMustNameOne) {
  const std::string text = "study,test,tp,fp,fn,tn\nA,x,1,2,3,4\nB,y,5,6,7,8\n";
  EXPECT_EQ(understood(text, {{"ignore", "Test"}}), "A 1 2 3 4, B 5 6 7 8");
  EXPECT_CONTAINS(understood(text, {{"ignore", "tset"}}), "--ignore: there is no column \"tset\"");
}

}  // namespace
}  // namespace metabenefit::testing
