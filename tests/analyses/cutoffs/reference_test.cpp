#include <cmath>

#include "metabenefit/input.hpp"
#include "support/support.hpp"

// Against Stan, and what tests/fixtures/cutoffs.R computes from its draws.
namespace metabenefit::testing {
namespace {

Results reference_review(std::size_t case_control, std::vector<Argument> arguments) {
  Evidence evidence = read_evidence(project_text("tests/fixtures/cutoffs-data.csv"), {});
  for (std::size_t j = 0; j < case_control; ++j) {
    evidence.cutoff_tables[0].studies[j].case_control = true;
    evidence.cutoff_tables[0].studies[j].informs_prevalence = false;
  }
  arguments.insert(
      arguments.end(),
      {{"at", "cutoff=4,9"}, {"thresholds", "0.15"}, {"customary", "8"}, {"ess", "8000"}});
  return run_command("benefit", evidence, std::move(arguments), 2);
}

// Within four Monte Carlo errors. A loss states none, and rests on at least 4,000 effective draws.
void expect_stan(const std::string& name, const Results& results) {
  int compared = 0;
  for (Record& row : fixture("cutoffs.csv")) {
    if (row["case"] != name) continue;
    const Estimate ours =
        find_one(results, {row["quantity"], row["scope"], kMissing, row["given"], "", row["test"]});
    const double error = std::isnan(ours.mcse) ? std::stod(row["sd"]) / std::sqrt(4000) : ours.mcse;
    EXPECT_NEAR(ours.value, std::stod(row["mean"]), 4 * std::hypot(error, std::stod(row["mcse"])))
        << row["quantity"] << " " << row["test"] << " " << row["scope"] << " " << row["given"];
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(CutoffsAgainstStan, ParametersPredictionsBestCutoffAndValueOfInformation) {
  expect_stan("cohorts", reference_review(0, {{"prevalence", "0.1"}, {"voi", "true"}}));
}

TEST(CutoffsAgainstStan, AnAuditAtOneCutoffInformsTheOthers) {
  expect_stan("local",
              reference_review(
                  0, {{"positive-rate", "21/80"}, {"audit-cutoff", "6"}, {"prevalence", "9/60"}}));
}

TEST(CutoffsAgainstStan, CaseControlStudiesBesideCohorts) {
  expect_stan("mixed", reference_review(3, {}));
}

TEST(CutoffsAgainstStan, NoStudyGivesAPrevalence) {
  expect_stan("alone", reference_review(9, {{"prevalence", "0.1"}}));
}

}  // namespace
}  // namespace metabenefit::testing
