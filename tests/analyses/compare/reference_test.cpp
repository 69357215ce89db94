#include <cmath>

#include "metabenefit/input.hpp"
#include "support/support.hpp"

// Against Stan, and what tests/fixtures/network.R computes from its draws.
namespace metabenefit::testing {
namespace {

Results reference_network(std::vector<Argument> arguments, int case_control = 0,
                          const ReadOptions& reading = {}) {
  Evidence evidence = read_evidence(project_text("tests/fixtures/network-data.csv"), reading);
  for (StudyTable& table : evidence.tables) {
    for (Study& study : table.studies) {
      study.case_control = std::stoi(study.label.substr(1)) <= case_control;
      study.informs_prevalence = !study.case_control;
    }
  }
  arguments.insert(arguments.end(),
                   {{"compare", "A,B,C"}, {"thresholds", "0.15"}, {"ess", "20000"}});
  return run_command("benefit", evidence, std::move(arguments), 2);
}

// About a thousand numbers are compared, so each may be 4.5 Monte Carlo errors out. For the limits
// of an interval, the fixture has that range.
void expect_network_stan(const std::string& name, const Results& results) {
  int compared = 0;
  for (Record& row : fixture("network.csv")) {
    if (row["case"] != name) continue;
    SCOPED_TRACE(row["quantity"] + " " + row["test"] + " " + row["scope"] + " " + row["given"]);
    const Estimate ours =
        find_one(results, {row["quantity"], row["scope"], kMissing, row["given"], "", row["test"]});
    EXPECT_NEAR(ours.value, std::stod(row["mean"]),
                4.5 * std::hypot(ours.mcse, std::stod(row["mcse"])));
    ++compared;
    if (row["lower_from"].empty()) continue;
    EXPECT_GE(ours.lower, std::stod(row["lower_from"]));
    EXPECT_LE(ours.lower, std::stod(row["lower_to"]));
    EXPECT_GE(ours.upper, std::stod(row["upper_from"]));
    EXPECT_LE(ours.upper, std::stod(row["upper_to"]));
  }
  EXPECT_GT(compared, 30);
}

TEST(NetworkAgainstStan, ParametersContrastsAndChancesAlsoAtAKnownPrevalence) {
  expect_network_stan("cohorts", reference_network({{"prevalence", "0.1"}}));
}

TEST(NetworkAgainstStan, EachTestHasItsOwnHarm) {
  expect_network_stan("harms", reference_network({{"harm", "A=0.02"}, {"harm", "C=0.005"}}));
}

TEST(NetworkAgainstStan, OneTestsLocalPositivesInformTheOthers) {
  expect_network_stan("positives",
                      reference_network({{"positive-rate", "B=120/400"}, {"prevalence", "9/60"}}));
}

TEST(NetworkAgainstStan, HeavyTailsAtAKnownPrevalence) {
  expect_network_stan("heavy", reference_network({{"tails", "heavy"}, {"prevalence", "0.1"}}));
}

TEST(NetworkAgainstStan, HeavyTailsGivenOneTestsLocalTable) {
  expect_network_stan("table", reference_network({{"tails", "heavy"}, {"table", "C=21,70,14,95"}}));
}

TEST(NetworkAgainstStan, ACovariateAndCaseControlStudies) {
  expect_network_stan("covariate", reference_network({{"covariate", "age"}, {"at", "age=62"}}, 3,
                                                     {.covariates = {"age"}}));
}

TEST(NetworkAgainstStan, NoStudyGivesAPrevalence) {
  expect_network_stan("alone", reference_network({{"prevalence", "0.2"}}, 12));
}

}  // namespace
}  // namespace metabenefit::testing
