#include <cmath>
#include <numbers>

#include "numeric/random.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using numeric::expit;

namespace {

Results validation_of(const std::string& text, const std::vector<Argument>& arguments = {}) {
  const Request request("validate", arguments);
  return run(request, read_evidence(text, request.reading));
}

// The true logit of risk is the predicted one plus `shift` in odd centres, and minus it in even
// ones.
std::string simulated(int centres, int size, double shift, double mean = -1) {
  numeric::RandomStream stream(1, numeric::Purpose::simulation);
  numeric::ScalarRandom random(stream);
  std::string text = "centre,outcome,risk\n";
  for (int i = 0; i < centres * size; ++i) {
    const double predicted = random.normal() + mean;
    const bool event = random.uniform() < expit(predicted + (i / size % 2 == 1 ? shift : -shift));
    text += std::to_string(i / size) + (event ? ",1," : ",0,") + std::to_string(expit(predicted)) +
            "\n";
  }
  return text;
}

Results validation_of_groups(const std::string& name) {
  std::string text = "centre,outcome,risk\n";
  for (Record& row : fixture("risk-groups.csv")) {
    for (int i = 0; row["case"] == name && i < std::stoi(row["patients"]); ++i)
      text += row["centre"] + (i < std::stoi(row["events"]) ? ",1," : ",0,") + row["risk"] + "\n";
  }
  return validation_of(text, {{"meets", "c=0.75"}});
}

// The tolerance is about three Monte Carlo errors of JAGS's least precise limit.
TEST(Validate, AgreesWithJagsAndGlm) {
  for (const char* name : {"rare", "common"})
    expect_fixture("validation.csv", name, validation_of_groups(name), 0.03);
  expect_fixture(
      "validation.csv", "own",
      validation_of(project_text("examples/simulated-centres.csv"), {{"risk", "risk_clinical"}}),
      1e-5);
}

TEST(Validate, APerfectModelOfARareOutcomeIsFoundCalibrated) {
  const Results results = validation_of(simulated(1500, 25, 0, -4.3), {{"thresholds", "0.05"}});
  EXPECT_EQ(find_one(results, {"studies"}).value, 1500);
  for (const char* measure : {"oe_ratio", "calibration_slope"}) {
    const Estimate x = find_one(results, {measure});
    EXPECT_TRUE(x.lower < 1 && 1 < x.upper && x.upper - x.lower < 0.25) << measure << x.value;
  }
  EXPECT_NEAR(find_one(results, {"observed_events"}).value,
              find_one(results, {"expected_events"}).value, 3 * std::sqrt(800));
}

TEST(Validate, CentresThatAgreeExactlyLeaveRoomForANewOneToDiffer) {
  std::string text = "centre,outcome,risk\n";
  for (const char* centre : {"A", "B", "C", "D"}) {
    for (Record& row : parse_csv(simulated(1, 400, 0)))
      text += std::string(centre) + "," + row["outcome"] + "," + row["risk"] + "\n";
  }
  const Results results = validation_of(text, {{"thresholds", "0.3"}});
  for (const PooledMeasure& x : results.find<ValidateResult>()->models[0].measures) {
    EXPECT_GT(x.new_centre.upper - x.new_centre.lower, 1.5 * (x.summary.upper - x.summary.lower));
  }
}

TEST(Validate, TinyCentresCountButShowNoPatient) {
  const Results results =
      validation_of(simulated(3, 200, 0) + "Lone,1,0.123\n", {{"thresholds", "0.3"}});
  EXPECT_EQ(find_one(results, {"patients"}).value, 601);
  EXPECT_EQ(csv_of(results).find("Lone"), std::string::npos);
}

TEST(Validate, ASmallGaussRuleKeepsTheMomentsOfItsDistribution) {
  const numeric::Quadrature all{{0, 1, 2, 4, 7, 8}, {1, 3, 2, 2, 1, 1}};
  const numeric::Quadrature rule = numeric::gauss_rule(all, 3);
  for (int power = 0; power <= 5; ++power) {
    const auto moment = [&](const numeric::Quadrature& x) {
      double total = 0;
      for (std::size_t i = 0; i < x.nodes.size(); ++i)
        total += x.weights[i] * std::pow(x.nodes[i], power);
      return total;
    };
    EXPECT_NEAR(10 * moment(rule) / moment(all), 1, 1e-10) << power;
  }
}

TEST(Validate, RecalibrationGainsWhatTheTruthSays) {
  constexpr double kShift = 1;
  const Estimate gain = find_one(
      validation_of(simulated(20, 2000, kShift), {{"thresholds", "0.3"}}), {"recalibration_gain"});
  double truth = 0;
  for (int i = -5000; i < 5000; ++i) {
    const double z = (i + 0.5) / 1000;
    for (const double shift : {kShift, -kShift}) {
      const double risk = expit(z - 1 + shift);
      const double newly_treated = (risk >= 0.3 ? 1 : 0) - (expit(z - 1) >= 0.3 ? 1 : 0);
      truth += newly_treated * (risk - (1 - risk) * 0.3 / 0.7) * std::exp(-z * z / 2) /
               std::sqrt(2 * std::numbers::pi) / 2000;
    }
  }
  EXPECT_GT(truth, 0.02);
  EXPECT_NEAR(gain.value, truth, gain.upper - gain.value);
}

// Judged on the patients that fitted it, a new intercept would always seem to help.
TEST(Validate, RecalibratingACalibratedModelGainsNothing) {
  EXPECT_LT(find_one(validation_of(simulated(300, 60, 0), {{"thresholds", "0.3"}}),
                     {"recalibration_gain"})
                .value,
            0);
}

TEST(Validate, TheCurveOfACalibratedModelCoversTheDiagonal) {
  const CalibrationCurve curve = validation_of(simulated(4, 5000, 0), {{"thresholds", "0.3"}})
                                     .find<ValidateResult>()
                                     ->models[0]
                                     .curve;
  ASSERT_FALSE(curve.predicted.empty());
  for (std::size_t i = 0; i < curve.predicted.size(); ++i) {
    EXPECT_NEAR(curve.observed[i].value, curve.predicted[i],
                curve.observed[i].upper - curve.observed[i].lower);
  }
}

TEST(Validate, SaysWhatSeparationLeavesOpenAndRefusesCounts) {
  const Results results =
      validation_of("centre,outcome,risk\nA,1,0.9\nA,0,0\nA,0,0.2\nB,1,0.6\nB,0,0.3\n");
  EXPECT_TRUE(find_all(results, {"calibration_slope"}).empty());
  EXPECT_EQ(find_one(results, {"c_statistic"}).value, 1);
  EXPECT_CONTAINS(joined(results.notes()), "calibration slope has no estimate");
  EXPECT_CONTAINS(joined(results.notes()), "risks of exactly 0 and 1");
  EXPECT_CONTAINS(refusal([] { validation_of(project_text("examples/fever.csv")); }),
                  "needs patient rows");
}

}  // namespace
}  // namespace metabenefit::testing
