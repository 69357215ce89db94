#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

// The first `repeated` of so many studies have a second row, of other group sizes.
std::string review_with_repeats(int studies, int repeated, const std::string& header) {
  std::string text = header + "\n";
  for (int i = 0; i < studies; ++i) {
    text += fmt::format("S{},{},5,6,{},CT\n", i, 10 + i, 50 + i);
    if (i < repeated) text += fmt::format("S{},{},7,2,{},MRI\n", i, 30 + i, 90 + i);
  }
  return text;
}

const std::string kByModality = "study,tp,fp,fn,tn,modality";

TEST(Repeats, TheSameGroupSizesStopTheRunAndNameTheColumn) {
  const std::string text =
      "study,id,rob_PS,ppb,tp,fp,fn,tn\nA,1,1,20,9,5,1,5\nA,2,2,25,7,2,3,8\nB,3,1,25,4,1,4,9\n";
  for (const std::string part : {"row 3, column \"ppb\"", "also in row 2", "--column test=ppb",
                                 "--by ppb", "--where ppb=25", "--repeats separate"})
    EXPECT_CONTAINS(understood(text), part);
  EXPECT_EQ(understood(text, {{"where", "ppb=25"}}), "A 7 2 3 8, B 4 1 4 9");
  EXPECT_EQ(understood(text, {{"without", "A (2)"}}), "A 9 5 1 5, B 4 1 4 9");
  EXPECT_EQ(understood(text, {{"by", "ppb"}}),
            "[ppb=20]: A 9 5 1 5; [ppb=25]: A 7 2 3 8, B 4 1 4 9");
  EXPECT_EQ(understood(text, {{"repeats", "separate"}}), "A 9 5 1 5, A (2) 7 2 3 8, B 4 1 4 9");
  EXPECT_CONTAINS(understood("study,tp,fp,fn,tn\nA,1,2,3,4\na ,1,2,3,4\n"), "No column tells");
  EXPECT_CONTAINS(understood("study,tp,fp,fn,tn\nA,1,2,3,4\nA,5,5,5,5\nA,6,7,8,9\nB,1,1,1,1\n"),
                  "the sum of the others");
}

TEST(Repeats, AColumnMustSeparateThreeStudiesAndAFifthOfAll) {
  EXPECT_CONTAINS(understood(review_with_repeats(15, 3, kByModality)), "--column test=modality");
  for (const auto& [studies, repeated] : {std::pair(16, 3), std::pair(4, 2)}) {
    const Evidence evidence =
        read_files({review_with_repeats(studies, repeated, "study,tp,fp,fn,tn,reference")});
    EXPECT_EQ(evidence.tables[0].studies.size(), static_cast<std::size_t>(studies + repeated));
    EXPECT_CONTAINS(joined(evidence.notes), "kept as separate studies: \"S0 (2)\"");
  }
}

TEST(Repeats, UnforeseenHeadersDoNotHideThem) {
  EXPECT_CONTAINS(understood(review_with_repeats(6, 6, "Quelle,tp,fp,fn,tn,Verfahren")),
                  "--column test=Verfahren");
  std::string unlabelled = "level,tp,fp,fn,tn\n";
  for (int i = 0; i < 4; ++i) unlabelled += fmt::format("20,9,5,{0},5\n30,7,2,{1},8\n", i, i + 2);
  EXPECT_CONTAINS(understood(unlabelled), "--where level=30");
  EXPECT_EQ(understood("tp,fp,fn,tn\n9,1,1,9\n8,2,2,8\n7,1,3,9\n"),
            "Study 1 9 1 1 9, Study 2 8 2 2 8, Study 3 7 1 3 9");
  EXPECT_CONTAINS(
      understood("kind,study,tp,fp,fn,tn\nCT,A,1,2,3,4\n,B,2,2,3,4\nMRI,A,2,2,2,4\n,C,5,2,3,4\n"),
      "(\"CT\" and \"MRI\")");
  std::string lettered = "study,ppb,tp,fp,fn,tn\n";
  std::string numbered = "study,author,ppb,tp,fp,fn,tn\n";
  for (int i = 0; i < 3; ++i) {
    lettered += fmt::format("Kim 199{0}a,20,9,5,{0},5\nKim 199{0}b,30,7,2,{1},8\n", i, i + 2);
    numbered += fmt::format("1{0},A{0},20,9,5,{0},5\n2{0},A{0},30,7,2,{1},8\n", i, i + 2);
  }
  EXPECT_CONTAINS(understood(lettered), "--where ppb=30");
  EXPECT_CONTAINS(understood(numbered), "--where ppb=30");
}

TEST(Repeats, OnlyARegressionOfAccuracyTakesRowsThatACovariateTellsApart) {
  const std::string text = review_with_repeats(5, 3, kByModality);
  const std::vector<Argument> covariate{{"covariate", "modality"}};
  std::vector<std::string> shared;
  const Evidence evidence = read_files({text}, covariate, "accuracy");
  for (const Study& study : evidence.tables[0].studies) shared.push_back(study.shared_label);
  EXPECT_EQ(shared, (std::vector<std::string>{"S0", "S0", "S1", "S1", "S2", "S2", "", ""}));
  EXPECT_EQ(evidence.tables[0].studies[1].label, "S0 (2)");
  EXPECT_EQ(read_files({review_with_repeats(5, 4, kByModality)}, {covariate[0], {"without", "S0"}},
                       "accuracy")
                .tables[0]
                .studies.size(),
            7U);
  EXPECT_CONTAINS(understood(text, covariate), "would count twice");
  EXPECT_CONTAINS(refusal([&] { read_files({text}, {}, "accuracy"); }), "would count twice");
}

TEST(Repeats, CountsListedAgainForAnotherPartnerOrAnalysisCountOnce) {
  const std::string once = "LBC: A 1 2 3 4; CC: A 2 2 2 4; HC2: A 3 3 1 3";
  EXPECT_EQ(understood("study,test1,test2,tp1,fp1,fn1,tn1,tp2,fp2,fn2,tn2\n"
                       "A,LBC,HC2,1,2,3,4,3,3,1,3\nA,CC,HC2,2,2,2,4,3,3,1,3\n"),
            once);
  EXPECT_EQ(
      understood("Analysis number,Analysis name,Test name,Study,TP,FP,FN,TN\n"
                 "1,x,LBC,A,1,2,3,4\n2,y,LBC,A,1,2,3,4\n2,y,CC,A,2,2,2,4\n3,z,HC2,A,3,3,1,3\n"),
      once);
}

TEST(Repeats, NamesakesArePairedAcrossTestsByTheirPatients) {
  EXPECT_EQ(understood("study,test,tp,fp,fn,tn\nKim,CT,1,2,3,4\nKim,CT,5,6,7,8\nKim,MRI,6,6,6,8\n"),
            "CT: Kim 1 2 3 4, Kim (2) 5 6 7 8; MRI: Kim (2) 6 6 6 8");
  EXPECT_EQ(understood("study,year,test,tp,fp,fn,tn\nKim,1990,CT,1,2,3,4\nKim,1993,MRI,5,6,7,8\n"),
            "CT: Kim 1990 1 2 3 4; MRI: Kim 1993 5 6 7 8");
  EXPECT_EQ(understood("test,tp,fp,fn,tn\nCT,1,2,3,4\nMRI,5,6,7,8\nMRI,2,2,2,4\n"),
            "CT: Study 1 1 2 3 4; MRI: Study 2 5 6 7 8, Study 1 2 2 2 4");
}

}  // namespace
}  // namespace metabenefit::testing
