#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

std::string with_count(const std::string& cell) {
  return understood("study,tp,fp,fn,tn\nA,1,2,3,4\nB,5,\"" + cell + "\",7,8\n");
}

TEST(Cells, AFootnoteMarkIsNoPartOfANumber) {
  for (const std::string cell :
       {"12²", "12*", "12 †", "12^a", "12ᵃ", "12a", "12¹,²", "12 (60%)", "12 [b]"})
    EXPECT_EQ(with_count(cell), "A 1 2 3 4, B 5 12 7 8") << cell;
  const Evidence evidence = read_files(
      {"study,tp,fp,fn,tn,x\nA,1,2,3,4,45*\nB,2,2,3,4,\"1,250\"\nC,3,2,3,4,3.5²\nD,4,2,3,4,10³\n"},
      {{"covariate", "x"}});
  std::vector<std::string> values;
  for (const Study& study : evidence.tables[0].studies) values.push_back(study.covariates[0]);
  EXPECT_EQ(values, (std::vector<std::string>{"45", "1250", "3.5", "10³"}));
}

TEST(Cells, DatesAndErrorsAreRefusedWhereTheyAreUsed) {
  for (const std::string cell : {"2021-03-04", "2021-03-04T10:00:00", "04-Mar", "3/4/2021"})
    EXPECT_CONTAINS(with_count(cell), "row 3, column \"fp\": \"" + cell + "\" is a date");
  EXPECT_CONTAINS(with_count("#FORMULA!"), "a formula with no saved result");
  const std::string header = "study,test,tp,fp,fn,tn,x\nA,CT,1,2,3,4,1\n";
  for (const std::string row : {"#REF!,CT,5,6,7,8,1", "B,#NAME?,5,6,7,8,1", "B,#N/A,5,6,7,8,1",
                                "B,CT,#REF!,#REF!,#REF!,#REF!,1", "B,CT,5,6,7,8,#DIV/0!"})
    EXPECT_CONTAINS(understood(header + row, {{"by", "x"}}), "is a spreadsheet's error") << row;
  EXPECT_EQ(understood(header + "B,CT,5,6,7,8,#FORMULA!"), "CT: A 1 2 3 4, B 5 6 7 8");
  EXPECT_CONTAINS(understood("centre,outcome,risk\nA,1,0.5\n#REF!,0,0.1\n"),
                  "row 3, column \"centre\": \"#REF!\"");
}

}  // namespace
}  // namespace metabenefit::testing
