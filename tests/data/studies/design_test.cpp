#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

// One letter per study: c(ohort), x for case-control, or ? where the design is in doubt.
std::string designs_in(const std::string& column, const std::vector<std::string>& values,
                       std::vector<Argument> arguments = {}) {
  std::string text = "study,tp,fp,fn,tn,\"" + column + "\"\n";
  for (std::size_t i = 0; i < values.size(); ++i)
    text += fmt::format("S{},{},2,3,4,\"{}\"\n", i, i + 1, values[i]);
  std::string letters;
  const Evidence evidence = read_files({text}, std::move(arguments));
  for (const Study& study : evidence.tables[0].studies) {
    EXPECT_EQ(study.informs_prevalence, !study.case_control);
    letters += study.case_control ? 'x' : (study.design_doubt.empty() ? 'c' : '?');
  }
  return letters;
}

TEST(StudyDesign, EverydayWordingsArePlacedOrDoubted) {
  for (const std::string value :
       {"retrospective case–control", "Case Control", "CASE_CONTROL", "case/control", "two-gate",
        "2 gate", "nested case-control in a cohort", "case‑cohort", "healthy controls", "CC",
        "cross-sectional, two-gate", "consecutive cases and controls", "case-control not avoided"})
    EXPECT_EQ(designs_in("design", {value}), "x") << value;
  for (const std::string value :
       {"Prospective cohort", "cross sectional", "consecutive series", "single-gate", "RCT",
        "randomised controlled trial", "not case-control", "non-case–control", "prospective",
        "case-control avoided", "cohort (not case-control)"})
    EXPECT_EQ(designs_in("design", {value}), "c") << value;
  for (const std::string value : {"retrospective", "mixed", "B", "NR", "1", "case series",
                                  "cohort?", "cohort and case-control", "non-consecutive", "#REF!"})
    EXPECT_EQ(designs_in("design", {value}), "?") << value;
}

TEST(StudyDesign, TheColumnIsFoundByItsNameOrItsValues) {
  for (const std::string name : {"study_type", "Type of study", "Study Design", "Aufbau"})
    EXPECT_EQ(designs_in(name, {"cohort", "two-gate", "other"}), "cx?") << name;
  EXPECT_EQ(designs_in("case control", {"yes", "No", "1", "unclear"}), "xcx?");
  EXPECT_EQ(designs_in("Was a case-control design avoided?", {"yes", "no", "unclear"}), "cx?");
  EXPECT_EQ(designs_in("Comments", {"small", "had healthy controls", ""}), "c?c");
  EXPECT_EQ(designs_in("cytology", {"CC", "LBC"}), "cc");
  EXPECT_EQ(designs_in("design", {"B", "case-control"}, {{"ignore", "design"}}), "cc");
}

TEST(StudyDesign, AnEmptyCellIsACohortOnlyWhereTheColumnMarksTheOthers) {
  EXPECT_EQ(designs_in("design", {"", "case-control", ""}), "cxc");
  EXPECT_EQ(designs_in("design", {"case-control", "", "cohort", ""}), "x?c?");
  EXPECT_EQ(designs_in("design", {"cohort", "", "NR"}, {{"design", "missing=case-control"}}),
            "cxx");
}

TEST(StudyDesign, ADoubtNamesItsCellAndTheWayOut) {
  const Evidence evidence =
      read_files({"study,tp,fp,fn,tn,design\nA,1,2,3,4,Type B\nB,1,,3,,cc\n"});
  const std::vector<Study>& studies = evidence.tables[0].studies;
  EXPECT_CONTAINS(studies[0].design_doubt, "file1.csv, row 2, column \"design\": \"Type B\"");
  EXPECT_CONTAINS(studies[0].design_doubt, "--design \"Type B=cohort\"");
  EXPECT_TRUE(studies[1].case_control);
  EXPECT_EQ(designs_in("design", {"A", "Type B"},
                       {{"design", "a=cohort"}, {"design", "type b=case-control"}}),
            "cx");
  EXPECT_CONTAINS(refusal([] {
                    designs_in("design", {"A"}, {{"design", "Z=cohort"}});
                  }),
                  "no study has the design \"Z\"");
}

}  // namespace
}  // namespace metabenefit::testing
