#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

TEST(Contradictions, ASizeThatDisagreesWithTheCountsNamesItsRow) {
  for (const std::string name : {"cases", "controls", "N", "No. with disease", "Disease -"}) {
    const std::string text = "study,tp,fp,fn,tn," + name + "\nA,1,2,3,4,\nB,5,6,7,8,13\n";
    EXPECT_CONTAINS(understood(text), "row 3, column \"" + name + "\": 13 disagrees");
    EXPECT_EQ(understood(text, {{"ignore", name}}), "A 1 2 3 4, B 5 6 7 8");
  }
  EXPECT_CONTAINS(understood("study,tp,cases,tn,controls,n\nA,1,4,4,6,11\n"), "11 disagrees");
  EXPECT_EQ(understood("study,tp,fp,fn,tn,patients\nA,1,2,3,4,adults\n"), "A 1 2 3 4");
}

TEST(ReportedRates, GiveTheCountsBack) {
  for (const std::string text :
       {"study,cases,controls,sensitivity,specificity\nA,203,167,73.9,92.8\nB,9,12,88.9,100\n",
        "study,cases,controls,Sens,Spec\nA,203,167,7.39E-01,0.928\nB,9,12,0.89,1\n",
        "study;N;cases;Se (%);Sp (%)\nA;370;203;73,9%;92,8 %\nB;21;9;89%;100%\n",
        "study,n,prevalence,sensitivity,specificity\nA,370,54.9%,73.9,92.8\nB,21,43%,88.9,100\n",
        "study,n1,n0,Sensitivity (95% CI),Specificity (95% CI)\n"
        "A,203,167,73.9 (67.3–79.8),92.8 [88-96]\nB,9,12,88.9* (52-100),100 (74-100)\n",
        "study,sensitivity,specificity\nA,150/203,155 / 167\nB,8 of 9,12/12\n",
        "study,sensitivity,specificity\nA,73.9% (150/203),155/167 (93%)\nB,8/9,12/12\n",
        "study,tp,fp,fn,tn,cases,controls,sens,spec\nA,150,12,53,155,,,#REF!,\nB,,,,,9,12,88.9,"
        "100\n"}) {
    EXPECT_EQ(understood(text), "A 150 12 53 155, B 8 0 1 12") << text;
    EXPECT_CONTAINS(notes_on(text), "Counts are rebuilt");
  }
}

TEST(ReportedRates, SayWhereRoundingFitsNoCountOrSeveral) {
  const std::string header = "study,cases,controls,sensitivity,specificity\nA,203,167,73.9,92.8\n";
  EXPECT_CONTAINS(understood(header + "B,9,12,85,100\n"),
                  "row 3, column \"sensitivity\": \"85\" fits no count out of 9: 7 gives 77.78%");
  EXPECT_CONTAINS(notes_on(header + "B,1000,12,74,100\n"), "row 3 (\"B\") with tp 735 to 745");
  EXPECT_CONTAINS(understood(header + "B,100,12,1,100\n"), "may be a proportion");
  EXPECT_CONTAINS(understood(header + "B,9,12,2021-08-09,100\n"), "is a date");
  EXPECT_CONTAINS(understood(header + "B,10,12,8/9,100\n"), "column \"cases\": 10 disagrees");
  EXPECT_CONTAINS(understood(header + "B,9,12,8/9 (50%),100\n"), "disagree");
  EXPECT_CONTAINS(understood("study,sensitivity,specificity\nA,73.9,92.8\n"), "size of its group");
}

TEST(PrintedRates, SwappedCountsAreAnErrorAndOtherDisagreementsANote) {
  const std::string top = "study,tp,fp,fn,tn,sens,spec\nA,90,20,10,80,0.9,80%\n";
  const std::string swapped = top + "B,150,53,12,155,73.9,92.8\n";
  EXPECT_CONTAINS(understood(swapped), "row 3: the counts do not give");
  EXPECT_CONTAINS(understood(swapped), "with fp and fn swapped");
  EXPECT_CONTAINS(understood(swapped, {{"ignore", "sens"}}), "B 150 53 12 155");
  EXPECT_CONTAINS(understood(top + "B,150,12,53,155,0.93,0.74\n"), "the two rates swapped");
  EXPECT_CONTAINS(notes_on(top + "B,150,12,53,155,80,92.8\n"), "rates beside them: row 3");
}

}  // namespace
}  // namespace metabenefit::testing
