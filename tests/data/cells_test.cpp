#include <sstream>

#include "data/reading.hpp"
#include "metabenefit/front.hpp"
#include "text/names.hpp"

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

TEST(Names, SpellingsOfOneNameMatchAndOthersDoNot) {
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  for (const auto& [a, b] : Pairs{{"Müller 2004", "MU\u0308LLER\u00A0 2004"},
                                  {"Nguyễn", "NGUYE\u0302\u0303N"},
                                  {"Иванов", "ИВАНОВ"},
                                  {"서울", "\u1109\u1165\u110B\u116E\u11AF"},
                                  {"CA-125", "ＣＡ 125"},
                                  {"Kim et al., 1990*", "kim_et_al_(1990)"},
                                  {"O’Neil–Smith", "O'Neil-Smith"},
                                  {"Grifﬁn\u200B", "Griffin"}})
    EXPECT_EQ(label_key(a), label_key(b)) << a;
  for (const auto& [a, b] : Pairs{{"Müller", "Muller"},
                                  {"T2", "T2*"},
                                  {"ER+", "ER-"},
                                  {"ER", "ER-"},
                                  {"1.1", "11"},
                                  {"1 1", "11"},
                                  {"day -1", "day 1"},
                                  {"<5", ">5"},
                                  {"10³", "10⁵"},
                                  {"Kim 1990a", "Kim 1990b"}})
    EXPECT_NE(label_key(a), label_key(b)) << a;
}

TEST(Names, StudiesTestsAndCentresAreJoinedUnderTheirFirstSpelling) {
  const std::string text =
      "study,test,tp,fp,fn,tn\nÉve,A b,1,2,3,4\néve,C,2,2,2,4\nBo,a  B,5,6,7,8\n";
  EXPECT_EQ(understood(text), "A b: Éve 1 2 3 4, Bo 5 6 7 8; C: Éve 2 2 2 4");
  EXPECT_EQ(understood(text, {{"without", "ÉVE"}}), "A b: Bo 5 6 7 8");
  EXPECT_CONTAINS(notes_on(text), "Test \"a  B\" is read as \"A b\"");
  EXPECT_EQ(understood("centre,outcome,risk\nUK,1,0.5\nuk,0,0.1\n", {{"thresholds", "0.3"}}),
            "risk: UK 1 0 0 1");
}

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

Results checked(const std::string& text, std::vector<Argument> arguments = {}) {
  Analysis analysis("check", std::move(arguments));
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
