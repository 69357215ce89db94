#include <sstream>

#include "data/reading.hpp"
#include "metabenefit/front.hpp"

namespace metabenefit::testing {
namespace {

Results checked(const std::string& text, const std::vector<Argument>& arguments = {}) {
  Analysis analysis("check", arguments);
  analysis.read(
      "data.csv", false, [] {},
      [&](const files::FileOptions& /*options*/, RowSink& sink) {
        TextSplitter splitter(sink, "data.csv");
        splitter.feed(text);
        splitter.finish();
        return std::string();
      });
  return analysis.run({});
}

TEST(Check, ShowsShapeRolesRowsLeftOutAndFirstRows) {
  const Results results = checked(
      "Title\nAuthor,Year,TP,cases,FP,TN,colour\nAmes,2001,30,36,8,90,red\nBo,1999,2,3,4,5,\nTotal,"
      ",32,39,12,95,\n",
      {{"where", "year>2000"}});
  const std::string csv = csv_of(results);
  for (const std::string row :
       {"data.csv,shape,2,,study table", "data.csv,column,,cases,diseased",
        "data.csv,column,,colour,not used", "data.csv,left_out,5,as a total,5",
        "data.csv,left_out,4,by --where,4", "data.csv,cell,3,study,Ames 2001",
        "data.csv,cell,3,fn,6"})
    EXPECT_CONTAINS(csv, row + "\n");
  EXPECT_CONTAINS(words_of(results), "Not used: \"colour\".");
  EXPECT_EQ(to_columns(results).at(4).text.at(0), "study table");
}

TEST(Check, ShowsTheStudiesAndScaleOfATableOfCutoffs) {
  const std::string csv = csv_of(
      checked("study,cutoff,tp,fp,fn,tn\nA,≤5 mm,6,2,4,18\nA,≤7.5 mm,9,8,1,12\nB,≤5 mm,4,1,4,9\n"));
  for (const std::string row :
       {"cell,3,cutoff,7.5", "studies,,,2", "patients,,,48", "cutoffs,,,2", "lowest_cutoff,,,5",
        "highest_cutoff,,,7.5", "unit,,,mm", "direction,,,low"})
    EXPECT_CONTAINS(csv, row + "\n");
}

TEST(Check, ShowsPatientRowsOnTheScreenAlone) {
  const Results results = checked("centre,died,risk\nA,yes,12.345%\nA,no,\n");
  EXPECT_CONTAINS(words_of(results), "0.12345");
  std::ostringstream files;
  write_json(results, files);
  write_csv(results, files);
  EXPECT_CONTAINS(files.str(), "left_out,3,with a missing value,3");
  EXPECT_EQ(files.str().find("12345"), std::string::npos);
}

}  // namespace
}  // namespace metabenefit::testing
