#include <algorithm>
#include <cmath>

#include "metabenefit/figure.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Results run_on(const std::string& text, const std::string& command,
               const std::vector<Argument>& arguments) {
  const Request request(command, arguments);
  return run(request, read_evidence(text, request.reading), {.threads = 2});
}

std::string rivals() { return project_text("tests/fixtures/rivals.csv"); }

std::vector<Argument> as_in_jags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {{"thresholds", "0.2"}, {"prior", "wishart"}, {"ess", "6000"}});
  return arguments;
}

TEST(Compare, SwappingTheTestsMirrorsTheResult) {
  const auto contest = [](const char* order) {
    return run_on(rivals(), "benefit",
                  {{"compare", order},
                   {"thresholds", "0.2"},
                   {"prevalence", "0.1"},
                   {"harm", "A=0.01"},
                   {"ess", "500"}})
        .find<Comparison>()
        ->curves.at(1)
        .points.at(0)
        .new_setting;
  };
  const Contest ab = contest("A,B");
  const Contest ba = contest("b,a");
  EXPECT_EQ(ab.differences[0].lower, -ba.differences[0].upper);
  EXPECT_EQ(ab.p_better[0][0].value, ba.p_better[0][1].value);
  EXPECT_EQ(ab.tests[1].value, ba.tests[0].value);
  EXPECT_NEAR(ab.p_best[0].value + ab.p_best[1].value + ab.p_best[2].value + ab.p_best[3].value, 1,
              1e-12);
}

TEST(Compare, RelativeAccuracyAgreesWithLme4) {
  expect_fixture("rivals-reference.csv", "relative",
                 run_on(rivals(), "accuracy", {{"compare", "A,B"}}), 5e-4);
  EXPECT_CONTAINS(refusal([] {
                    run_on(rivals(), "accuracy", {{"compare", "A,C"}});
                  }),
                  "no test \"C\"; the data have \"A\" and \"B\"");
}

// The tests are equal on average, and each is far better in half of the studies.
TEST(Compare, ADifferenceThatVariesBetweenStudiesIsNotTakenForAFixedOne) {
  Evidence tests{{{"A"}, {"B"}}};
  Evidence rows{.tables = {{}}, .covariates = {"kit"}};
  for (std::int64_t j = 0; j < 10; ++j) {
    const std::int64_t size = j % 2 == 0 ? 100 : 5;
    for (std::int64_t test = 0; test < 2; ++test) {
      const std::int64_t right = (j + test) % 2 == 0 ? 17 : 13;
      Study study{std::to_string(j),
                  {right * size, (5 + j) * size, (20 - right) * size, 40 * size}};
      tests.tables[test].studies.push_back(study);
      study.covariates = {tests.tables[test].test};
      study.shared_label = study.label;
      rows.tables[0].studies.push_back(study);
    }
  }
  const Results compared = run_command("accuracy", tests, {{"compare", "A,B"}});
  const Estimate ratio = find_one(compared, {"relative_sensitivity"});
  EXPECT_TRUE(ratio.lower < 0.95 && ratio.upper > 1.05) << ratio.lower;
  EXPECT_GT(find_one(compared, {"lrt_p"}).value, 0.3);

  const Results regressed = run_command("accuracy", rows);
  EXPECT_NEAR(find_one(regressed, {"lrt_p"}).value, find_one(compared, {"lrt_p"}).value, 1e-4);
  EXPECT_FALSE(regressed.find<AccuracyResult>());
  EXPECT_CONTAINS(refusal([&] { benefit(rows); }), "rows of the same patients");
}

TEST(Covariates, AgreeWithLme4AndJags) {
  const Argument only_a{"where", "test=A"};
  expect_fixture(
      "rivals-reference.csv", "regression",
      run_on(rivals(), "accuracy", {only_a, {"covariate", "age"}, {"covariate", "care"}}), 5e-4);
  expect_fixture(
      "joint.csv", "regression",
      run_on(rivals(), "benefit", as_in_jags({only_a, {"covariate", "age"}, {"at", "age=70"}})), 4);
}

TEST(Covariates, WhatCannotBeEstimatedIsSaid) {
  const std::string text =
      "study,tp,fp,fn,tn,kit,copy,site\nA,9,3,0,20,new,1,x\nB,20,5,0,31,new,1,x\nC,12,2,5,40,old,0,"
      "x\n"
      "D,30,9,4,35,old,0,x\nE,14,1,9,50,old,0,x\nF,8,4,2,30,,,x\n";
  const Results results = run_on(text, "accuracy", {{"covariate", "kit"}});
  EXPECT_TRUE(find_all(results, {.quantity = "effect_sensitivity", .given = "kit=old"}).empty());
  EXPECT_EQ(find_all(results, {.quantity = "effect_specificity", .given = "kit=old"}).size(), 1U);
  EXPECT_CONTAINS(joined(results.notes()), "covariate missing: \"F\"");
  EXPECT_CONTAINS(joined(results.notes()), "on sensitivity has no finite estimate");
  EXPECT_CONTAINS(joined(results.notes()), "No study of kit=new has a false negative");
  EXPECT_CONTAINS(refusal([&] {
                    run_on(text, "accuracy", {{"covariate", "kit"}, {"covariate", "copy"}});
                  }),
                  "cannot be told apart");
  EXPECT_CONTAINS(refusal([&] {
                    run_on(text, "accuracy", {{"covariate", "site"}, {"ignore", "kit"}});
                  }),
                  "same value in every study");
  EXPECT_CONTAINS(refusal([&] {
                    run_on(text, "accuracy", {{"covariate", "kit"}, {"at", "kit=odd"}});
                  }),
                  "has no level");
}

TEST(Subgroups, EqualTheirOwnAnalyses) {
  const Results split = run_on(rivals(), "accuracy", {{"by", "care"}});
  const Results alone = run_on(rivals(), "accuracy", {{"where", "care=primary"}});
  EXPECT_EQ(find_one(split, {.quantity = "specificity", .test = "B [care=primary]"}).value,
            find_one(alone, {.quantity = "specificity", .test = "B"}).value);
  const Evidence by_sex =
      read_evidence("centre,outcome,risk,sex\nA,1,0.6,f\nA,0,0.2,m\nB,0,0.7,f\n",
                    {.thresholds = {0.5}, .by = "sex"});
  EXPECT_EQ(by_sex.tables.at(0).test, "risk [sex=f]");
  EXPECT_EQ(by_sex.tables[0].total(), (Counts{1, 1, 0, 0}));
}

TEST(Influence, FindsAnOutlierThatChangesTheVerdict) {
  std::string text = "study,tp,fp,fn,tn\nOdd,12,90,88,110\n";
  for (int i = 0; i < 8; ++i)
    text += "S" + std::to_string(i) + "," + std::to_string(86 + i) + "," + std::to_string(20 - i) +
            ",10,180\n";
  const Results results =
      run_on(text, "benefit", {{"thresholds", "0.15"}, {"influence", "true"}, {"ess", "1000"}});
  EXPECT_EQ(results.find<std::vector<Influence>>()->at(0).studies[0].label, "Odd");
  EXPECT_CONTAINS(words_of(results), "The verdict there changes without \"Odd\"");
  const Results likelihood = run_on(text, "accuracy", {{"influence", "true"}});
  EXPECT_EQ(find_one(likelihood, {"sensitivity", "study", kMissing, "left out", "Odd"}).value,
            find_one(run_on("study,tp,fp,fn,tn\n" + text.substr(text.find("S0")), "accuracy", {}),
                     {"sensitivity"})
                .value);
}

TEST(Funnel, AgreesWithWeightedLeastSquares) {
  expect_fixture("rivals-reference.csv", "deeks", run_command("accuracy", example("fever")), 1e-5);
}

TEST(Quadas, IsShownBesideTheForestAndSelectsRows) {
  const std::string text =
      "study,tp,fp,fn,tn,rob_PS,ac_RS\nA,9,3,2,20,1,3\nB,20,5,4,31,2,1\nC,12,2,5,40,Low,\n";
  const std::vector<Figure> all = figures(run_on(text, "accuracy", {}));
  const auto forest =
      std::find_if(all.begin(), all.end(), [](auto& x) { return x.name == "forest-accuracy"; });
  EXPECT_EQ(forest->panels[1].right.at(1).cells[1].label, "−");
  EXPECT_EQ(forest->panels[1].right.at(7).cells[0].label, "?");
  EXPECT_EQ(find_one(run_on(text, "accuracy", {{"where", "rob_PS=low"}}), {"studies"}).value, 2);
}

}  // namespace
}  // namespace metabenefit::testing
