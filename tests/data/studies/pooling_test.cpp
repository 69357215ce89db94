#include "data/reading.hpp"

namespace metabenefit::testing {
namespace {

// Six different studies, of which every second has the other value.
std::string review_with(const std::string& column, const std::string& one,
                        const std::string& other) {
  std::string text = "study,tp,fp,fn,tn," + column + "\n";
  for (int i = 0; i < 6; ++i)
    text += fmt::format("S{},{},5,6,{},{}\n", i, 10 + i, 50 + i, i % 2 == 0 ? one : other);
  return text;
}

TEST(Pooling, AHeaderOfTestsStopsTheRun) {
  for (const std::string name :
       {"Modality", "Assay", "Method", "Kit", "Platform", "Imaging technique", "Type of test",
        "Test used", "Biomarker", "Untersuchungsverfahren", "Méthode", "Prueba diagnóstica",
        "检测方法", "Метод"})
    EXPECT_CONTAINS(understood(review_with(name, "Alpha", "Beta")), "column \"" + name + "\"");
  EXPECT_CONTAINS(understood(review_with("assay", "1", "2")), "look like different tests");
}

TEST(Pooling, SoDoNamesOfTestsUnderAnyHeader) {
  EXPECT_CONTAINS(understood(review_with("x", "CT", "MRI")), "row 3, column \"x\"");
  EXPECT_CONTAINS(understood(review_with("group", "Assay A", "Assay B")), "different tests");
  EXPECT_CONTAINS(understood("study,,tp,fp,fn,tn\nA,ELISA,1,2,3,4\nB,PCR,5,6,7,8\n"),
                  "column 2 has no name");
  EXPECT_CONTAINS(refusal([] {
                    read_files({"study,kind,tp,fp,fn,tn\nA,CT,1,2,3,4\n",
                                "Kind,study,tp,fp,fn,tn\nMRI,B,5,6,7,8\n"});
                  }),
                  "\"CT\" in file1.csv");
}

TEST(Pooling, EachWayOutThatTheMessageNamesWorks) {
  const std::string text = review_with("kit", "Alpha", "Beta");
  for (const auto& [way, tables] : {std::pair<Argument, std::size_t>{{"column", "test=kit"}, 2},
                                    {{"where", "kit=Beta"}, 1},
                                    {{"covariate", "kit"}, 1},
                                    {{"ignore", "kit"}, 1}}) {
    EXPECT_CONTAINS(understood(text), "--" + way.name + " " + way.value);
    const Evidence evidence = read_files({text}, {way});
    EXPECT_EQ(evidence.tables.size(), tables);
    EXPECT_EQ(joined(evidence.notes).find("pooled"), std::string::npos);
  }
}

TEST(Pooling, CutOffsAreReadUnderOtherHeadersAndTheirPoolingIsSaid) {
  for (const std::string name : {"cutoff", "Cut point (ng/ml)", "cutoff_ppb", "Test threshold",
                                 "Positivity criterion", "Schwellenwert", "Seuil", "截断值"}) {
    const std::string text = review_with(name, "20", "25");
    EXPECT_CONTAINS(notes_on(text), "cut-offs in column \"" + name + "\" (\"20\" and \"25\")");
    EXPECT_EQ(read_files({text + "S0,8,3,8,52,30\n"}).cutoff_tables.at(0).column, name);
  }
  EXPECT_CONTAINS(notes_on(review_with("x", "≥5 mm", ">10 mm")), "as the test's cut-offs");
}

TEST(Pooling, DesignsAreReadInOtherLanguagesAndAbbreviations) {
  for (const std::string value : {"cas-témoins", "CC", "病例对照", "случай-контроль"}) {
    const Evidence evidence = read_files({review_with("x", value, "cohort")});
    EXPECT_TRUE(evidence.tables[0].studies[0].case_control) << value;
    EXPECT_FALSE(evidence.tables[0].studies[1].case_control) << value;
  }
}

TEST(Pooling, AnyOtherColumnOfFewValuesIsNamedInANote) {
  EXPECT_CONTAINS(notes_on(review_with("version", "16", "26")),
                  "pooled over the values of column \"version\" (\"16\" and \"26\")");
  EXPECT_CONTAINS(notes_on(review_with("scanner", "CT 16-slice", "CT 64-slice")), "\"scanner\"");
  EXPECT_CONTAINS(notes_on("study,test,assay,tp,fp,fn,tn\nA,PCT,x,1,2,3,4\nB,PCT,y,5,6,7,8\n"),
                  "column \"assay\" (\"x\" and \"y\")");
}

TEST(Pooling, OrdinaryCovariatesPassInSilence) {
  for (const auto& [name, one, other] :
       std::vector<std::array<std::string, 3>>{{"Country", "US", "Italy"},
                                               {"Reference test", "CT", "MRI"},
                                               {"Referenzmethode", "PCR", "Kultur"},
                                               {"Sampling method", "random", "convenience"},
                                               {"Age cut-off", ">65", ">70"},
                                               {"Threshold pre-specified?", "yes", "no"},
                                               {"Index test", "Low", "High"},
                                               {"Setting", "ward", "clinic"}}) {
    const Evidence evidence = read_files({review_with(name, one, other)});
    EXPECT_EQ(evidence.tables.size(), 1U) << name;
    EXPECT_EQ(joined(evidence.notes), "") << name;
  }
}

TEST(Pooling, OneTestWithFarTooManyStudiesIsRefusedBeforeTheEnd) {
  std::string text = "tp,fp,fn,tn\n";
  for (int i = 0; i < 41'000; ++i) text += "1,2,3,4\n";
  EXPECT_CONTAINS(understood(text + "\"never closed"), "limit of 20,000 studies");
}

}  // namespace
}  // namespace metabenefit::testing
