#include <cmath>
#include <random>
#include <sstream>

#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

const std::string kPatientRows = "A,1,0.3\nA,0,0.29\nB,0,0.07\nA,1,0.05\nB,0,1\n";

std::string counts_of(const std::vector<std::string>& texts, ReadOptions options = {}) {
  if (options.thresholds.empty()) options.thresholds = {0.07, 0.3};
  EvidenceReader reader(options);
  for (const std::string& text : texts) {
    TextSplitter splitter(reader, "file" + std::to_string(&text - texts.data() + 1) + ".csv");
    splitter.feed(text);
    splitter.finish();
  }
  std::ostringstream out;
  write_counts(reader.finish(), out);
  return out.str();
}

const std::string kCounts =
    "centre,test,risk_threshold,tp,fp,fn,tn\n"
    "A,risk,0.07,1,1,1,0\nB,risk,0.07,0,2,0,0\nA,risk,0.3,1,0,1,1\nB,risk,0.3,0,1,0,1\n";

TEST(Patients, EveryUsualSpellingGivesTheSameCounts) {
  for (const std::string& text : std::vector<std::string>{
           "centre,outcome,risk\n" + kPatientRows,
           "Export of May\n\nHospital,Died,risk\n" + kPatientRows +
               "\nSource: the registry, 2020\nTotal,2,\n",
           "id;risk;Center;Event\n1;30%;A;yes\n2;29 %;A;No\n3;7%;B;n\n4;5,0%;A ;Y\n5;100%;B;no\n",
           "site\ty\trisk\nA\tTRUE\t3e-1\nA\tFALSE\t,29\nB\tfalse\t.07\nA\t1.0\t0,05\nB\t0\t1\n",
           "\"centre\" \"outcome\" \"risk\"\n\"1\" \"A\" 1 0.3\n\"2\" \"A\" 0 0.29\n\"3\" \"B\" 0 "
           "0.07\n"
           "\"4\" \"A\" 1 0.05\n\"5\" \"B\" 0 1\n"}) {
    EXPECT_EQ(counts_of({text}), kCounts) << text;
  }
  EXPECT_EQ(
      counts_of({"unit,state,risk\nA,Dead,30\nA,alive,29\nB,alive,7\nA,dead,5\nB,alive,100\n"},
                {.patients = {.centre = "unit",
                              .outcome = "state",
                              .event = "dead",
                              .unit = RiskUnit::percent}}),
      kCounts);
}

TEST(Patients, CountsEqualADirectCountOfRandomRows) {
  std::mt19937 random(5);
  std::string text = "centre,outcome,risk\n";
  std::map<std::pair<int, std::string>, Counts> expected;
  for (int i = 0; i < 3000; ++i) {
    const std::string centre = std::to_string(random() % 12);
    const bool event = random() % 4 == 0;
    const auto percent = static_cast<int>(random() % 70);
    text += centre + (event ? ",1," : ",0,") + std::to_string(percent / 100.0) + "\n";
    for (int t = 1; t <= 50; ++t) {
      Counts& n = expected[{t, centre}];
      ++(percent >= t ? (event ? n.tp : n.fp) : (event ? n.fn : n.tn));
    }
  }
  const Evidence evidence = read_evidence(text);
  ASSERT_EQ(evidence.tables.size(), 50U);
  for (int t = 1; t <= 50; ++t) {
    ASSERT_EQ(evidence.tables[t - 1].studies.size(), 12U);
    for (const Study& study : evidence.tables[t - 1].studies)
      EXPECT_EQ(study.counts, (expected[{t, study.label}]));
  }
}

TEST(Patients, IncompleteRowsAreReportedByCentre) {
  const Evidence evidence =
      read_evidence("centre,outcome,risk\n" + kPatientRows + "A,,0.2\nA,1,NA\nC,1,\n,0,0.1\n");
  EXPECT_EQ(evidence.tables[0].total().patients(), 5);
  EXPECT_CONTAINS(joined(evidence.notes),
                  "Left out 4 rows with a missing value: 1 with no centre, 2 of 5 in \"A\" and 1 "
                  "of 1 in \"C\"");
}

TEST(Patients, DoubtfulValuesGetAMessageThatSaysWhatToDo) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"centre,outcome,risk\nA,1,0.5\nA,0,35\n",
            "row 3, column \"risk\": \"35\" is above 1; if the risks are percentages, add "
            "--risk-unit percent"},
           {"centre,outcome,risk\nA,1,0.5\nA,0,35%\n", "only some risks have a % sign"},
           {"centre,outcome,risk (%)\nA,1,0.5\n", "the name says percent"},
           {"centre,outcome,risk\nA,1,-0.5\n", "is not a risk from 0 to 1"},
           {"centre,outcome,risk\nA,2,0.5\n", "row 2, column \"outcome\": \"2\" is not 0/1"},
           {"centre,outcome,risk\nA,1,0,5\n", "4 cells but only 3 column names"},
           {"centre,died,cancer,risk\nA,1,0,0.5\n", "could both be the outcome"},
           {"centre,outcome,score\nA,1,0.5\n", "Name it with --risk"}}) {
    const std::string& rows = text;
    EXPECT_CONTAINS(refusal([&] { read_evidence(rows); }), message);
  }
  EXPECT_CONTAINS(refusal([] {
                    counts_of({"centre,outcome,risk\n" + kPatientRows},
                              {.patients = {.event = "dead"}});
                  }),
                  "no outcome is the --event \"dead\"");
  EXPECT_CONTAINS(refusal([] { counts_of({kCounts}, {.patients = {.outcome = "tp"}}); }),
                  "apply only to patient rows");
}

TEST(Patients, CountFilesJoinToThePooledRowsOrSayWhyNot) {
  const std::string a =
      counts_of({"outcome,risk\n1,0.3\n0,0.29\n1,0.05\n"}, {.patients = {.centre_name = "A"}});
  const std::string b_rows = "centre,outcome,risk\nB,0,0.07\nB,0,1\n";
  EXPECT_EQ(counts_of({counts_of({b_rows}), a}), kCounts);
  EXPECT_EQ(counts_of({a, b_rows}), kCounts);
  EXPECT_CONTAINS(refusal([&] { counts_of({a, kCounts}); }), "\"A\" is also in file1.csv");
  EXPECT_CONTAINS(refusal([&] {
                    counts_of({a, counts_of({b_rows}, {.thresholds = {0.07}})});
                  }),
                  "file2.csv: the thresholds differ: \"B\" has no counts at 0.3");
}

TEST(Patients, ALabelThatLooksLikeAFormulaSurvivesTheCountFile) {
  const std::string counts = counts_of({"centre,outcome,risk\n=1+1,1,0.3\n"});
  EXPECT_CONTAINS(counts, "\n'=1+1,");
  EXPECT_EQ(read_evidence(counts).tables[0].studies[0].label, "=1+1");
}

TEST(Patients, ThresholdsWithTheSameCountsShareAFit) {
  const std::string text =
      "centre,outcome,risk,test\nA,1,0.4,pos\nA,0,0.2,neg\nB,1,0.2,neg\nB,0,0.4,1\nC,0,0.2,0\n";
  const Results results = run_command("benefit", read_evidence(text), {{"ess", "200"}});
  std::vector<std::size_t> thresholds;
  for (const BenefitFit& fit : results.find<BenefitResult>()->fits)
    thresholds.push_back(fit.thresholds.size());
  EXPECT_EQ(thresholds, (std::vector<std::size_t>{20, 20, 10, 50}));
  EXPECT_EQ(find_one(results, {"studies", "summary", 0.3, "", "", "risk"}).value, 3);
  EXPECT_EQ(find_one(results, {"p_useful", "new", 0.2, "", "", "risk"}).value, 0);
  EXPECT_CONTAINS(joined(results.notes()), "at thresholds 0.01 to 0.2: Every patient is positive");
  EXPECT_CONTAINS(joined(results.notes()), "at thresholds 0.41 to 0.5: No patient is positive");
}

// Seeing the same data twice should narrow a mean by the square root of two.
TEST(Patients, ASavedPriorCarriesThePosteriorsInformation) {
  const Evidence evidence = read_evidence(project_text("examples/simulated-centres.csv"),
                                          {.patients = {.risks = {"risk_full"}}});
  const BenefitResult first = benefit(
      evidence, {.thresholds = {0.1, 0.2}, .ess = 4000, .keep_draws = true, .fit_priors = true});
  std::ostringstream saved;
  write_priors(first, saved);
  const Prior prior = prior_from(saved.str());
  ASSERT_EQ(prior.entries.size(), 18U);
  EXPECT_EQ(prior.entries[10].threshold, 0.2);

  const std::vector<Parameter>& x = first.fits[1].parameters;
  double lambda20 = 0;
  for (std::size_t i = 0; i < x[0].draws.size(); ++i) {
    lambda20 +=
        x[1].draws[i] - x[6].draws[i] * std::sqrt(x[4].draws[i] / x[3].draws[i]) * x[0].draws[i];
  }
  EXPECT_NEAR(prior.entries[10].distribution.a, lambda20 / static_cast<double>(x[0].draws.size()),
              1e-5);

  const BenefitResult second =
      benefit(evidence, {.thresholds = {0.2}, .prior = prior, .ess = 4000});
  const Estimate before = x[0].estimate;
  const Estimate after = second.fits[0].parameters.at(0).estimate;
  EXPECT_NEAR((after.upper - after.lower) / (before.upper - before.lower), std::sqrt(0.5), 0.1);
}

}  // namespace
}  // namespace metabenefit::testing
