#include <cmath>

#include "data/reading.hpp"
#include "text/join.hpp"

namespace metabenefit::testing {
namespace {

// "A: n=100 o=10 c=0.7(0.6,0.8); B: …", or the message if the text is refused.
std::string validations_in(const std::vector<std::string>& texts,
                           std::vector<Argument> arguments = {}) {
  std::vector<std::string> rows;
  try {
    for (const PublishedValidation& x :
         read_files(texts, std::move(arguments), "validate").validations) {
      std::string& row = rows.emplace_back(x.label + (x.model.empty() ? "" : "/" + x.model) + ":");
      const auto add = [&](std::string_view name, double value) {
        if (!std::isnan(value)) row += fmt::format("{}{:.5g}", name, value);
      };
      add(" n=", x.patients);
      add(" o=", x.events);
      add(" e=", x.expected);
      for (std::size_t m = 0; m < x.measures.size(); ++m) {
        add(std::array{" c=", " oe=", " a=", " b="}[m], x.measures[m].value);
        add(" se=", x.measures[m].standard_error);
        add(" from ", x.measures[m].lower);
        add(" to ", x.measures[m].upper);
      }
    }
  } catch (const InputError& error) {
    return error.what();
  }
  return fmt::format("{}", fmt::join(rows, "; "));
}

std::string one_validation(const std::string& names, const std::string& cells,
                           std::vector<Argument> arguments = {}) {
  return validations_in({"study\t" + names + "\nA\t" + cells + "\n"}, std::move(arguments));
}

TEST(PublishedTable, ReadsAnIntervalHoweverItIsTyped) {
  for (const char* cell :
       {"0.78 (0.74-0.82)", "0.78 [0.74, 0.82]", "0.78 [0.74,0.82]", "0.78 (95% CI 0.74 to 0.82)",
        "0.78 (95%CI: 0.74 – 0.82)", "0.78 (CI 95% 0.74; 0.82)", "0,78 (0,74-0,82)",
        "0,78 (0,74, 0,82)", "0·78 (0·74−0·82)", ".78 (.74-.82)", "0.78* (0.74–0.82)ᵃ",
        "0.78, 95% CI 0.74-0.82", "78% (74-82)", "78% (74%–82%)", "78.0 (74.0-82.0)",
        "0.78 (0.74-0.82) [a]"})
    EXPECT_EQ(one_validation("AUC", cell), "A: c=0.78 from 0.74 to 0.82") << cell;
  for (const char* cell :
       {"-0.2 (-0.3--0.1)", "−0.2 (−0.3 to −0.1)", "-0.2 (-0.3, -0.1)", "–0,2 (–0,3; –0,1)"})
    EXPECT_EQ(one_validation("calibration intercept", cell), "A: a=-0.2 from -0.3 to -0.1") << cell;
  EXPECT_EQ(one_validation("CITL", "-0.1 (-0.3-0.1)"), "A: a=-0.1 from -0.3 to 0.1");
}

TEST(PublishedTable, FindsEachPartOfAMeasure) {
  const std::string interval = "A: c=0.78 from 0.74 to 0.82";
  EXPECT_EQ(one_validation("C-index\t95% CI", "0.78\t0.74-0.82"), interval);
  EXPECT_EQ(one_validation("AUROC\tlower\tupper", "0.78\t0.74\t0.82"), interval);
  EXPECT_EQ(one_validation("c.index.95CIu\tc.index.95CIl\tc.index", "0.82\t0.74\t0.78"), interval);
  EXPECT_EQ(one_validation("AUC (95% CI)", "0.78 ± 0.04"), interval);
  EXPECT_EQ(one_validation("AUC (%)\tLower 95% CI\tUpper 95% CI", "78\t74\t82"), interval);
  for (const auto& [names, cells] : {std::pair("c", "0.78 (SE 0.02)"),
                                     {"AUC (SE)", "0.78 (0.02)"},
                                     {"AUC ± SE", "0.78 ± 0.02"},
                                     {"c\tse", "0.78\t0.02"},
                                     {"AUC", "78% (SE 2)"},
                                     {"AUC\tSE", "78%\t0.02"},
                                     {"se.c.index\tc.index", "2e-02\t0.78"}})
    EXPECT_EQ(one_validation(names, cells), "A: c=0.78 se=0.02") << names;
  EXPECT_EQ(
      one_validation("c\tse\tO:E\tse\tslope\tlower\tupper", "0.7\t0.02\t1.1\t0.1\t0.9\t0.8\t1"),
      "A: c=0.7 se=0.02 oe=1.1 se=0.1 b=0.9 from 0.8 to 1");
  EXPECT_EQ(
      validations_in({"Study,N,C-statistic,,\n,,Estimate,Lower,Upper\nA,900,0.78,0.74,0.82\n"}),
      "A: n=900 c=0.78 from 0.74 to 0.82");
  EXPECT_EQ(one_validation("AUC\tAUC of old model (95% CI)", "0.75\t0.7 (0.62-0.78)"), "A: c=0.75");
  EXPECT_EQ(one_validation("AUC 1\tAUC 1 SE\tAUC 2\tAUC 2 SE", "0.7\t0.01\t0.8\t0.02",
                           {{"column", "c=AUC 2"}}),
            "A: c=0.8 se=0.02");
  EXPECT_EQ(validations_in({"study,AUC\nA,0.7 (SE 0.02)\nB,0.8\n"}), "A: c=0.7 se=0.02; B: c=0.8");
  const std::string apart = "study,AUC,mean age,SE\nA,0.78,61,0.4\n";
  EXPECT_EQ(validations_in({apart}), "A: c=0.78");
  EXPECT_CONTAINS(notes_on(apart), "Column \"SE\" is not used");
}

TEST(PublishedTable, NeverTakesAStandardErrorForItsEstimate) {
  for (const std::string name : {"slope_se", "oe_se", "SE of intercept"}) {
    EXPECT_CONTAINS(one_validation("n\tevents\tc\t" + name, "900\t90\t0.7\t0.1"),
                    "has no column of estimates")
        << name;
  }
  EXPECT_CONTAINS(one_validation("n\tevents\tSlope (SE)", "900\t90\t0.9 (0.1)"), " b=0.9 se=0.1");
}

TEST(PublishedTable, ReadsCountsAndRisks) {
  for (const auto& [names, cells] : {std::pair("n\tevents", "5,553\t232"),
                                     {"Sample size\tEvents, n (%)", "5 553\t232 (4.2)"},
                                     {"No. of patients\tEvents (%)", "5553\t232 (4.2%)"},
                                     {"Events/N", "232/5553"},
                                     {"cases\tcontrols", "232\t5321"},
                                     {"N (events)", "5553 (232)"},
                                     {"n\tDeaths", "5553*\t232/5553 (4.2%)"}})
    EXPECT_EQ(one_validation(std::string(names) + "\tAUC", std::string(cells) + "\t0.8"),
              "A: n=5553 o=232 c=0.8")
        << names;
  EXPECT_EQ(one_validation("n\tPo\tPe", "1000\t0.05\t0.04"), "A: n=1000 o=50 e=40");
  EXPECT_EQ(one_validation("n\tObserved (%)\tPredicted (%)", "1000\t0.5\t0.4"),
            "A: n=1000 o=5 e=4");
  EXPECT_EQ(one_validation("n\tn.events\te.events\tPo\tPe", "1000\t50\t45\t0.05\t0.04"),
            "A: n=1000 o=50 e=45");
  // With censoring, the two risks give the ratio, and the events seen only its variance.
  EXPECT_EQ(one_validation("n\tevents\tPo\tPe", "1000\t30\t0.050\t0.040"),
            "A: n=1000 o=30 oe=1.25");
}

TEST(PublishedTable, NeverTakesOneRatioForTheOther) {
  for (const char* name : {"E:O", "E/O ratio", "Expected/observed", "P/O"})
    EXPECT_EQ(one_validation(name, "0.8 (0.5-1.25)"), "A: oe=1.25 from 0.8 to 2") << name;
  for (const char* name : {"O:E", "O/E (95% CI)", "Observed to expected ratio"})
    EXPECT_EQ(one_validation(name, "0.8 (0.5-1.25)"), "A: oe=0.8 from 0.5 to 1.25") << name;
  EXPECT_CONTAINS(one_validation("n\tevents\texpected\tO:E", "900\t50\t40\t0.80"),
                  "it is their E:O ratio");
  EXPECT_EQ(one_validation("AUC\tO-E\tlog O:E", "0.7\t3\t0.2"), "A: c=0.7");
}

TEST(PublishedTable, NamesWhatIsAmbiguousOrImpossible) {
  struct Case {
    const char *names, *cells, *cause;
  };
  for (const auto& [names, cells, cause] : std::vector<Case>{
           {"AUC", "0.78 (0.02)", "row 2, column \"AUC\": \"0.78 (0.02)\" does not say whether"},
           {"AUC", "0.78 ± 0.02", "does not say whether"},
           {"AUC", "0.78 (SD 0.02)", "does not say whether"},
           {"AUC (95% CI)", "0.78 (0.02)", "does not say whether"},
           {"AUC", "0.78 (90% CI 0.74-0.82)", "90% interval"},
           {"AUC\t90% CI", "0.78\t0.74-0.82", "90% interval"},
           {"AUC (range)", "0.78 (0.74-0.82)", "range or spread"},
           {"AUC", "0.74-0.82", "lacks the estimate"},
           {"AUC", ">0.8", "cannot be read"},
           {"AUC", "0.88 (0.74-0.82)", "outside its interval"},
           {"AUC", "0.78 (0.82-0.74)", "above the upper"},
           {"AUC\tlower\tupper", "0.78\t0.7\tNR",
            "column \"lower\": the interval has only one limit"},
           {"AUC", "1.2", "from 0 to 1"},
           {"AUC", "#DIV/0!", "spreadsheet's error"},
           {"CITL", "-0.2 (-0.3 -0.1)", "may be a minus sign"},
           {"O:E", "-0.2", "cannot be negative"},
           {"n\tevents\tAUC", "50\t60\t0.7", "column \"events\": 60 events are more than"},
           {"n\tevents\tAUC", "50\t0\t0.7", "none had it"},
           {"n\tevents\tAUC", "500\t20/400\t0.7", "events of 400 patients"},
           {"n\tevents\texpected\tO:E", "900\t50\t40\t1.6", "contradicts the 50 observed"},
           {"n\tevents\tAUC\tSE", "500\t50\t0.75\t0.0014",
            "column \"SE\": a standard error of 0.0014 is too small"},
           {"n\tevents\tAUC\tSE", "500\t50\t0.75\t0.20", "too large"},
           {"n\tevents\tAUC", "100\t10\t0.750 (0.745-0.755)", "too narrow"},
           {"n\tevents\tpredicted", "2000\t80\t3.9", "look like mean risks"},
           {"n\tAUC 30 day (95% CI)\tAUC 1 year", "900\t0.7 (0.6-0.8)\t0.7", "could both be c"},
           {"n\tEvents (%)\tAUC", "900\t42\t0.7", "may be events or percentages"},
           {"AUC model A\tAUC model B\tn", "0.7\t0.8\t100", "could both be c"}})
    EXPECT_CONTAINS(one_validation(names, cells), cause);
  EXPECT_CONTAINS(validations_in({"study,AUC\nA,0.78 (0.74, 0.82)\n"}), "quotation marks");
  EXPECT_CONTAINS(validations_in({"study,AUC\nA,78\nB,0.8\n"}), "% sign");
}

TEST(PublishedTable, NamesEveryRowThatIsNoStudy) {
  const std::string text =
      "Table 2. Validations\nAuthor,Year,n,AUC\nKim,2010,100,0.7\nLee,2011,200,NR\nPark,2012,NR,-\n"
      "Author,Year,n,AUC\nCho,2013,400,0.8\nAll,,700,\nPooled (random effects),,,0.75\nNR = not "
      "reported\n";
  EXPECT_EQ(validations_in({text}),
            "Kim 2010: n=100 c=0.7; Lee 2011: n=200; Cho 2013: n=400 c=0.8");
  for (const char* part :
       {"Table 2", "\"Park\"", "names again: row 6", "\"All\"", "\"Pooled", "row 10"})
    EXPECT_CONTAINS(notes_on(text), part);
  EXPECT_CONTAINS(validations_in({"study,AUC\nModel 1\nA,0.7\nModel 2\nB,0.8\n"}),
                  "heading of a section");
}

TEST(PublishedTable, TakesTheOptionsOfReading) {
  const std::string text =
      "paper,tool "
      "used,size,dead,disc,err,year\nA,X,100,20,0.7,0.06,2001\nB,X,200,40,0.8,0.04,2012\n"
      "C,Y,300,60,0.9,0.03,2013\n";
  std::vector<Argument> arguments{
      {"column", "c=disc"},      {"column", "c_se=err"},        {"column", "n=size"},
      {"column", "events=dead"}, {"column", "model=tool used"}, {"where", "year>2010"},
      {"without", "c"}};
  EXPECT_EQ(validations_in({text}, arguments), "B/X: n=200 o=40 c=0.8 se=0.04");
  EXPECT_CONTAINS(one_validation("model\tn\tevents\tdisc", "X\t90\t9\t0.7"), "--column c=NAME");
  EXPECT_CONTAINS(validations_in({text}, {{"column", "c=nothing"}}), "no column \"nothing\"");
  EXPECT_EQ(one_validation("AUC\tslope", "0.7\tsteep", {{"ignore", "slope"}}), "A: c=0.7");
  EXPECT_CONTAINS(one_validation("AUC", "0.7", {{"without", "Z"}}), "no study is called");
  EXPECT_EQ(validations_in({"study,AUC\nA,0.7\n", "Author;N;c\nB;1.200;0,8\n"}),
            "A: c=0.7; B: n=1200 c=0.8");
  EXPECT_CONTAINS(validations_in({"study,AUC\nA,0.7\n", "tp,fp,fn,tn\n1,2,3,4\n"}),
                  "cannot be joined");
}

TEST(PublishedTable, CountsNoPatientTwice) {
  EXPECT_EQ(validations_in({"study,n,AUC\nKim,100,0.7\nKim,200,0.8\n"}),
            "Kim: n=100 c=0.7; Kim (2): n=200 c=0.8");
  const std::string twice = "study,n,AUC\nKim,100,0.7\nKim,100,0.8\n";
  EXPECT_CONTAINS(validations_in({twice}), "row 3: \"Kim\" has as many patients as in row 2");
  EXPECT_CONTAINS(validations_in({twice}, {{"repeats", "separate"}}), "Kim (2)");
  EXPECT_EQ(validations_in({"study,model,n,AUC\nKim,X,100,0.7\nKim,Y,100,0.8\n"}),
            "Kim/X: n=100 c=0.7; Kim/Y: n=100 c=0.8");
  EXPECT_CONTAINS(
      validations_in(
          {"study,horizon,AUC\nA,5,0.7\nA,10,0.7\nB,5,0.7\nB,10,0.7\nC,5,0.7\nC,10,0.7\n"}),
      "column \"horizon\": 3 studies have several rows");
}

TEST(PublishedTable, IsToldFromTheOtherShapes) {
  for (const char* text : {"study,tp,fp,fn,tn,AUC\nA,10,2,3,40,0.8\n",
                           "study,sensitivity,specificity,n,events,AUC\nA,0.8,0.9,200,100,0.8\n",
                           "centre,outcome,risk,slope,c\nA,1,0.3,2,5\nA,0,0.2,1,6\n",
                           "study,n,outcome,risk,auc\nA,1,1,0.3,412\nA,2,0,0.2,380\n",
                           "n,observed,predicted\n1,1,0.3\n2,0,0.2\n"})
    EXPECT_FALSE(read_files({text}).tables.empty()) << text;
  for (const char* text :
       {"study,model,outcome,AUC\nA,X,death,0.8\n", "study,n,observed,predicted\nA,100,12,9.5\n",
        "study,outcome,risk of bias,n,events,c,se\nA,death,low,200,20,0.7,0.06\n"})
    EXPECT_EQ(read_files({text}).validations.size(), 1U) << text;
  std::string patients = "study,n,observed,predicted\n";
  for (int i = 1; i <= 12; ++i) patients += fmt::format("A,{},{},0.4\n", i, i % 2);
  EXPECT_CONTAINS(validations_in({patients}), "may be patients");
  EXPECT_FALSE(read_files({patients}, {{"outcome", "observed"}}).tables.empty());
}

}  // namespace
}  // namespace metabenefit::testing
