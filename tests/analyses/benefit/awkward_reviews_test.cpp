#include <cmath>

#include "metabenefit/figure.hpp"
#include "numeric/special.hpp"
#include "simulate.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Evidence fever_with_case_control(std::size_t studies) {
  Evidence evidence = example("fever");
  for (std::size_t j = 0; j < studies; ++j) {
    evidence.tables[0].studies[j].case_control = true;
    evidence.tables[0].studies[j].informs_prevalence = false;
  }
  return evidence;
}

TEST(CaseControl, ItsEffectAgreesWithJags) {
  const Results results =
      run_command("benefit", fever_with_case_control(4),
                  {{"thresholds", "0.2"}, {"prior", "wishart"}, {"ess", "8000"}});
  expect_fixture("case-control.csv", "mixed", results, 4);
  EXPECT_CONTAINS(words_of(results), "4 case-control");
}

TEST(CaseControl, AReviewOfNothingElseIsAnsweredAtTheGivenPrevalence) {
  const Evidence evidence = fever_with_case_control(11);
  const auto at = [&](const char* prevalence) {
    return run_command("benefit", evidence,
                       {{"thresholds", "0.2"}, {"prevalence", prevalence}, {"ess", "8000"}});
  };
  const Results known = at("0.3");
  expect_fixture("case-control.csv", "alone", known, 4);
  expect_fixture("case-control.csv", "audit", at("9/60"), 4);
  EXPECT_TRUE(find_all(known, {"p_useful", "new"}).empty());
  EXPECT_CONTAINS(words_of(known), "likely to be overstated");
  EXPECT_CONTAINS(refusal([&] { run_command("benefit", evidence); }),
                  "give yours with --prevalence");
}

TEST(CaseControl, EveryPartOfAReportCopesWithNoPrevalence) {
  Evidence evidence = fever_with_case_control(11);
  evidence.tables.push_back(evidence.tables[0]);
  evidence.tables[0].test = "A";
  evidence.tables[1].test = "B";
  evidence.tables[1].studies.resize(5);
  const Results results = run_command(
      "report", evidence, {{"thresholds", "0.2"}, {"prevalence", "0.3"}, {"ess", "300"}}, 2);
  EXPECT_EQ(joined(results.failures()), "");
  EXPECT_EQ(find_all(results, {"p_better", "new", 0.2, "prevalence=0.3"}).size(), 2U);
  EXPECT_FALSE(std::isnan(results.find<std::vector<Influence>>()->at(0).studies[0].p_useful.value));
  for (const Figure& figure : figures(results)) EXPECT_FALSE(to_svg(figure).empty());

  const Results without = run_command("report", evidence);
  EXPECT_EQ(find_all(without, {"ml_sensitivity"}).size(), 2U);
  EXPECT_TRUE(find_all(without, {.quantity = "sensitivity", .test = "A"}).empty());
}

TEST(CaseControl, ADesignInDoubtStopsOnlyWhatUsesPrevalence) {
  Evidence evidence = example("fever");
  evidence.tables[0].studies[3].design_doubt = "row 5: what design is this?";
  EXPECT_EQ(find_one(run_command("accuracy", evidence), {"studies"}).value, 11);
  for (const char* command : {"benefit", "report"})
    EXPECT_CONTAINS(refusal([&] { run_command(command, evidence); }), "row 5");
}

// One or two studies of thousands to a million patients, beside others of 3 to 300.
Evidence lopsided_review(std::size_t number) {
  validation::Dice dice(11, number);
  const double sd = 0.4 * static_cast<double>(number % 4);
  const auto uniform = [&](double low, double high) {
    return std::lerp(low, high, dice.scalar.uniform());
  };
  const std::array means{uniform(-3.5, 0.5), uniform(0, 3), uniform(0, 4)};
  const std::int64_t giants = number % 3 == 0 ? 2 : 1;
  const auto largest = static_cast<std::int64_t>(std::pow(10, uniform(1, 2.5)));
  Evidence evidence{{{}}};
  for (std::int64_t j = dice.between(2, 5); j-- > 0;) {
    std::array<double, 3> rates{};
    for (std::size_t k = 0; k < 3; ++k)
      rates[k] = numeric::expit(means[k] + sd * dice.scalar.normal());
    Counts n =
        dice.study(j < giants ? 5000 : dice.between(3, largest), rates[0], rates[1], rates[2]);
    const auto times = static_cast<std::int64_t>(j < giants ? std::pow(200, uniform(0, 1)) : 1);
    n = {times * n.tp, times * n.fp, times * n.fn, times * n.tn};
    evidence.tables[0].studies.push_back({std::to_string(j), n});
  }
  return evidence;
}

TEST(Lopsided, EveryReviewHasAnAnswerByDefault) {
  for (std::size_t number = 0; number < 40; ++number) {
    const Evidence evidence = lopsided_review(number);
    EXPECT_TRUE(benefit(evidence, {.thresholds = {0.1}, .per_study = false}).converged()) << number;
    EXPECT_TRUE(accuracy(evidence).fits[0].converged) << number;
  }
}

TEST(Lopsided, AGiantAmongTinyStudiesIsNoHarderThanAnyReview) {
  const BenefitFit fit =
      benefit(read_evidence("tp,fp,fn,tn\n8000,9000,2000,81000\n1,0,1,2\n2,1,0,3\n"
                            "0,1,1,4\n1,0,0,1\n3,1,1,2\n"),
              {.thresholds = {0.1}, .ess = 4000})
          .fits[0];
  EXPECT_TRUE(fit.diagnostics.converged);
  EXPECT_EQ(fit.diagnostics.attempts, 1U);
}

}  // namespace
}  // namespace metabenefit::testing
