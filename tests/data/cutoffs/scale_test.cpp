#include "data/cells/cutoff.hpp"
#include "data/cutoffs/shown.hpp"

namespace metabenefit::testing {
namespace {

std::string one_study_at(const std::string& lower, const std::string& higher) {
  return kLongHeader + "A,\"" + lower + "\",9,8,1,12\nA,\"" + higher + "\",6,2,4,18\n";
}

TEST(CutoffCell, IsReadAsPeopleTypeIt) {
  using enum Relation;
  struct Case {
    const char* cell;
    double value;
    Relation sign = equal;
    const char* unit = "";
  };
  for (const Case& x : std::vector<Case>{{"10", 10},
                                         {"10,5", 10.5},
                                         {".5", 0.5},
                                         {"−2.5", -2.5},
                                         {"1e-05", 1e-5},
                                         {"1 000", 1000},
                                         {"'>=10", 10, at_least},
                                         {"≥ 10", 10, at_least},
                                         {"10+", 10, at_least},
                                         {"10 or more", 10, at_least},
                                         {">10*", 10, greater},
                                         {"<24ᵃ", 24, less},
                                         {"24 [b]", 24},
                                         {"≤-1", -1, at_most},
                                         {"10 ppb†", 10, equal, "ppb"},
                                         {"6.5%", 6.5, equal, "%"},
                                         {"25 kg/m²", 25, equal, "kg/m²"},
                                         {"15 x10^9/L", 15, equal, "x10^9/L"},
                                         {"500/µl", 500, equal, "/µl"},
                                         {"<60 ml/min/1.73m2", 60, less, "ml/min/1.73m2"}}) {
    SCOPED_TRACE(x.cell);
    const data::cells::Cutoff cutoff = data::cells::parse_cutoff(x.cell, DecimalMark::point);
    EXPECT_EQ(cutoff.value, x.value);
    EXPECT_EQ(cutoff.sign, x.sign);
    EXPECT_EQ(cutoff.unit, x.unit);
  }
}

TEST(CutoffCell, IsNeverGuessed) {
  for (const auto& [cell, cause] :
       std::vector<std::pair<const char*, const char*>>{{"10-12", "is a range"},
                                                        {"10 – 12 ppb", "is a range"},
                                                        {"10 to 12", "is a range"},
                                                        {"23/24", "is two numbers"},
                                                        {"2027-10-12", "is a date"},
                                                        {"10-Dec", "is a date"},
                                                        {"10. Mai", "is a date"},
                                                        {"10 Mai", "is a date"},
                                                        {"10 12", "is not a number"},
                                                        {"1:40", "is not a number"},
                                                        {"4a", "is not a number"},
                                                        {"10^5", "is not a number"},
                                                        {"10⁵ CFU", "is not a number"},
                                                        {"10 (men)", "is not a number"},
                                                        {"10 or 12", "is not a number"},
                                                        {"10ppb-12ppb", "is not a number"},
                                                        {"6.5% (48)", "is not a number"},
                                                        {"trace", "--by cutoff"},
                                                        {"ASCUS+", "number any grades"},
                                                        {"2+", "looks like a grade"},
                                                        {"", "is missing"},
                                                        {"#REF!", "spreadsheet's error"}}) {
    const std::string message = cutoffs_in(one_study_at("1", cell));
    EXPECT_CONTAINS(message, "row 3, column \"cutoff\"");
    EXPECT_CONTAINS(message, cause);
  }
}

TEST(CutoffCell, TheTableShowsItsDecimalMark) {
  EXPECT_EQ(cutoffs_in("study;cutoff;tp;fp;fn;tn\nA;>=0.5;9;8;1;12\nA;>=1.125;6;2;4;18\n"),
            "high: A 10/20 @0.5 9 8 @1.125 6 2");
}

TEST(CutoffCell, ConditionsSeeTheNumber) {
  const std::string text =
      kLongHeader + "A,>=10,9,8,1,12\nB,10 ppb,4,1,4,9\nC,>10,1,2,3,4\nD,6.5%,5,6,7,8\n";
  EXPECT_EQ(understood(text, {{"where", "cutoff=10"}}), "A 9 8 1 12, B 4 1 4 9, C 1 2 3 4");
  EXPECT_EQ(understood(text, {{"where", "cutoff=≥10"}}), "A 9 8 1 12");
  EXPECT_EQ(understood(text, {{"where", "cutoff=6.5"}}), "D 5 6 7 8");
  EXPECT_EQ(understood(text, {{"where", "cutoff<7"}}), "D 5 6 7 8");
}

TEST(CutoffScale, MixedSignsAreAmbiguousOnlyOnAScore) {
  EXPECT_CONTAINS(cutoffs_in(one_study_at(">4", ">=10")),
                  "negative in row 2 (\">4\") and positive in row 3");
  EXPECT_CONTAINS(notes_on(one_study_at(">4.5", ">=10")), "read as the same number");
  EXPECT_EQ(cutoffs_in(one_study_at(">4 mm", "≥10 mm")), "high mm: A 10/20 @4 9 8 @10 6 2");
}

TEST(CutoffScale, StatedUnitsMustAgree) {
  EXPECT_CONTAINS(cutoffs_in(one_study_at("6%", "48 mmol/mol")),
                  "\"mmol/mol\" in row 3, but in \"%\" in row 2");
  EXPECT_EQ(cutoffs_in(one_study_at("1 ng/mL", "2 µg/l")), "high ng/mL: A 10/20 @1 9 8 @2 6 2");
  EXPECT_CONTAINS(notes_on(one_study_at("1", "2 mm")), "no unit are read as in \"mm\"");
  EXPECT_CONTAINS(
      cutoffs_in(
          "study,cutoff,unit,tp,fp,fn,tn\nA,1,mm,9,8,1,12\nA,2,mm,6,2,4,18\nB,1,cm,1,2,3,4\n"),
      "\"cm\" in row 4");
}

TEST(CutoffScale, UnstatedUnitsShowInTheCounts) {
  const std::string percent =
      kLongHeader + "A,5.5,90,40,10,60\nA,6,60,10,40,90\nA,6.5,30,2,70,98\n";
  EXPECT_CONTAINS(cutoffs_in(percent + "B,6,50,9,30,90\nC,48,20,2,40,98\n"),
                  "row 6, column \"cutoff\": the cut-offs of 48 in row 6 are far from the others");
  const auto singles = [](const std::string& unit) {
    return fmt::format("{0}A,0.5{1},90,40,10,60\nB,500{1},80,45,8,50\nC,400{1},70,45,5,40\n",
                       kLongHeader, unit);
  };
  EXPECT_CONTAINS(cutoffs_in(singles(""), {{"direction", "high"}}), "0.5 in row 2 are far");
  EXPECT_CONTAINS(cutoffs_in(singles(" ng/l"), {{"direction", "high"}}), "high ng/l: A");
}

TEST(CutoffScale, AMarkerMaySpanThreeOrdersOfMagnitude) {
  const Evidence evidence = read_files(
      {kLongHeader + "A,3,99,70,1,30\nA,14,90,30,10,70\nB,50,70,10,30,91\nC,400,40,3,60,99\n"
                     "D,3000,10,0,90,103\n"});
  EXPECT_EQ(evidence.cutoff_tables.size(), 1U);
  EXPECT_TRUE(evidence.notes.empty());
}

}  // namespace
}  // namespace metabenefit::testing
