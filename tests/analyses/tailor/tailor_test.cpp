#include <cmath>
#include <random>

#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// Sensitivity and specificity in percent and both likelihood ratios, each with its interval.
using TableRow = std::array<std::array<double, 3>, 4>;

struct PaperExample {
  std::string name;
  std::vector<Argument> setting;
  std::string decisions;
  TableRow conventional;
  TableRow tailored;
};

// Willis and Hyde (2015): Table 1, and the decisions of Tables A2c, A3c and A4c.
// Centor's conventional sensitivity is printed as 50.3; its own interval and ratio give 50.6.
const std::vector<PaperExample> kPaper{
    {"mammography",
     {{"positive-rate", "0.0388:0.0395"}},
     "0001011010",
     {{{87.2, 81.1, 91.5}, {95.6, 93.0, 97.3}, {19.8, 12.8, 30.9}, {0.13, 0.09, 0.20}}},
     {{{78.0, 70.0, 84.4}, {97.9, 96.4, 98.7}, {36.5, 23.0, 57.9}, {0.22, 0.16, 0.31}}}},
    {"phq9",
     {{"positive-rate", "0.144:0.335"}, {"prevalence", "1:10%"}},
     "1011011011",
     {{{74.2, 63.1, 82.9}, {91.5, 86.4, 94.8}, {8.8, 5.7, 13.5}, {0.28, 0.20, 0.41}}},
     {{{79.7, 71.5, 86.1}, {87.9, 83.1, 91.5}, {6.6, 4.6, 9.5}, {0.23, 0.16, 0.33}}}},
    {"centor",
     {{"positive-rate", "7/83"}, {"prevalence", "5/45"}},
     "000100110101",
     {{{50.6, 42.7, 58.4}, {78.5, 65.7, 87.5}, {2.35, 1.51, 3.67}, {0.63, 0.54, 0.73}}},
     {{{38.4, 30.3, 47.2}, {92.1, 83.4, 96.5}, {4.89, 2.02, 11.8}, {0.67, 0.56, 0.80}}}}};

Results run_example(std::size_t i, const std::vector<Argument>& more = {}) {
  std::vector<Argument> arguments = kPaper[i].setting;
  arguments.insert(arguments.end(), more.begin(), more.end());
  return run_command("tailor", example(kPaper[i].name), arguments);
}

void expect_row(const Results& results, const std::string& given, const TableRow& printed) {
  const std::array names{"sensitivity", "specificity", "lr_positive", "lr_negative"};
  for (std::size_t q = 0; q < names.size(); ++q) {
    const Estimate x = find_one(results, {.quantity = names[q], .given = given});
    const std::array values{x.value, x.lower, x.upper};
    for (std::size_t i = 0; i < 3; ++i) {
      // Within 0.2 points for rates; ratios to their printed digits or 1%.
      EXPECT_NEAR(values[i] * (q < 2 ? 100 : 1), printed[q][i],
                  q < 2 ? 0.2 : 0.005 + 0.01 * printed[q][i])
          << given << " " << names[q];
    }
  }
}

TEST(Tailor, GivesThePapersThirtyTwoDecisionsAndItsTableOne) {
  for (std::size_t i = 0; i < kPaper.size(); ++i) {
    SCOPED_TRACE(kPaper[i].name);
    const Results results = run_example(i);
    std::string decisions;
    for (const Compatibility& study : results.find<TailorResult>()->tables[0].studies)
      decisions += study.included ? '1' : '0';
    EXPECT_EQ(decisions, kPaper[i].decisions);
    expect_row(results, "", kPaper[i].conventional);
    expect_row(results, "tailored", kPaper[i].tailored);
  }
}

TEST(Tailor, GivesThePapersScoresAndPredictiveValues) {
  const Results phq9 = run_example(1);
  EXPECT_NEAR(phq9.find<TailorResult>()->tables[0].studies[1].score / 0.000711, 1, 0.001);
  EXPECT_NEAR(phq9.find<TailorResult>()->tables[0].studies[4].score / 6.54e-11, 1, 0.001);
  const Results centor = run_example(2);
  EXPECT_NEAR(find_one(centor, {"ppv"}).value, 0.23, 0.005);
  EXPECT_NEAR(find_one(centor, {.quantity = "ppv", .given = "tailored"}).value, 0.38, 0.005);
  EXPECT_EQ(find_one(centor, {"in_region"}).value, 0);
  EXPECT_EQ(find_one(centor, {.quantity = "in_region", .given = "tailored"}).value, 1);
  EXPECT_CONTAINS(words_of(centor), "excluded: more positives than your setting could produce");
  EXPECT_CONTAINS(words_of(phq9), "excluded: fewer positives than your setting could produce");
}

TEST(Tailor, IntervalOptionsMatchR) {
  const auto upper = [](const std::vector<Argument>& more) {
    return run_example(2, more).find<TailorResult>()->region.positive_rate.upper;
  };
  EXPECT_NEAR(upper({}), 0.196732, 1e-6);  // prop.test(7, 83, conf.level = 0.99, correct = FALSE)
  EXPECT_NEAR(upper({{"bonferroni", "true"}, {"level", "98%"}}), 0.196732, 1e-6);
  EXPECT_NEAR(upper({{"interval", "clopper-pearson"}}), 0.1940852, 1e-6);  // binom.test
  EXPECT_EQ(run_example(2, {{"exclusion", "0.001"}}).find<TailorResult>()->tables[0].kept(), 7U);
}

TEST(Tailor, TailsStayAccurateAtSevenHundredThousandPatients) {
  const Compatibility muir = run_example(0).find<TailorResult>()->tables[0].studies[0];
  // R: pbinom(32735, 719455, 0.0395, lower.tail = FALSE)
  EXPECT_NEAR(muir.score / 4.156557e-144, 1, 1e-6);
}

TEST(Tailor, TheConstrainedMaximumBeatsEverySampledPointOfTheRegion) {
  std::mt19937 random(3);
  const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
  int outside = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto range = [&](bool exact) {
      const double lower = 0.6 * uniform();
      return Interval{lower, exact ? lower : lower + 0.3 * uniform()};
    };
    const Region region{range(trial % 7 == 0), trial % 3 == 0 ? Interval() : range(trial % 5 == 0)};
    const auto count = [&] {
      return random() % 4 == 0 ? 0 : static_cast<std::int64_t>(random() % 90);
    };
    const Counts n{1 + count(), count(), count(), 1 + count()};
    const auto log_likelihood = [&](RocPoint x) {
      const auto term = [](std::int64_t k, double p) {
        return k == 0 ? 0 : static_cast<double>(k) * std::log(p);
      };
      return term(n.tp, x.sensitivity) + term(n.fn, 1 - x.sensitivity) + term(n.tn, x.specificity) +
             term(n.fp, 1 - x.specificity);
    };
    const Compatibility found = compatibility(n, region);
    outside += found.side == Side::inside ? 0 : 1;
    EXPECT_EQ(region.side_of(found.nearest), Side::inside) << trial;
    for (int i = 0; i < 400; ++i) {
      // Points from the definition: a rate, a prevalence and a sensitivity fix the specificity.
      const double rate =
          std::lerp(region.positive_rate.lower, region.positive_rate.upper, uniform());
      const double prevalence =
          std::lerp(region.prevalence.lower, region.prevalence.upper, uniform());
      const double sensitivity = std::lerp(rate, std::min(1.0, rate / prevalence), uniform());
      const RocPoint point{sensitivity, 1 - (rate - prevalence * sensitivity) / (1 - prevalence)};
      ASSERT_GE(log_likelihood(found.nearest), log_likelihood(point) - 1e-9) << trial;
    }
  }
  EXPECT_GT(outside, 150);
}

TEST(Tailor, AStudyWithOneGroupIsJudgedOnThatGroup) {
  const Region region{{0.1, 0.2}};
  EXPECT_EQ(compatibility({9, 0, 1, 0}, region).score, 1);
  EXPECT_NEAR(compatibility({0, 5, 0, 0}, region).score, std::pow(0.2, 5), 1e-12);
}

TEST(Tailor, SaysWhenLittleRemainsOrTheInputsConflict) {
  const auto run = [](const std::vector<Argument>& setting) {
    return run_command("tailor", example("phq9"), setting);
  };
  const Results none = run({{"positive-rate", "0.9:0.95"}, {"prevalence", "0.01:0.02"}});
  EXPECT_CONTAINS(words_of(none), "No study is compatible");
  EXPECT_EQ(find_one(none, {.quantity = "studies", .given = "tailored"}).value, 0);
  EXPECT_CONTAINS(words_of(run({{"positive-rate", "0.01:0.02"}})), "Only 2 studies are compatible");
  EXPECT_CONTAINS(joined(run({{"positive-rate", "5/200"}, {"prevalence", "60/200"}}).notes()),
                  "more patients have the condition");
  EXPECT_CONTAINS(refusal([&] { run({}); }), "--positive-rate is needed");
  EXPECT_CONTAINS(refusal([&] { run({{"positive-rate", "83/7"}}); }), "not a count out of a total");
  EXPECT_CONTAINS(refusal([&] {
                    run({{"positive-rate", "0.1:0.2"}, {"level", "0.95"}});
                  }),
                  "--level applies only");
}

TEST(Tailor, APositiveRateIsOfOneTest) {
  const std::string text =
      "study,test,tp,fp,fn,tn\nA,CT,9,2,3,40\nB,CT,20,5,4,31\nA,MRI,8,6,4,36\nB,MRI,18,9,6,27\n";
  for (const char* command : {"tailor", "benefit", "report"}) {
    EXPECT_CONTAINS(refusal([&] {
                      run_command(command, read_evidence(text), {{"positive-rate", "20/100"}});
                    }),
                    "--where test=NAME");
  }
}

}  // namespace
}  // namespace metabenefit::testing
