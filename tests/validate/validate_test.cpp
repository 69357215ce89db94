#include <cmath>

#include "numeric/random.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Results validation_of(const std::string& text, const std::vector<Argument>& arguments = {}) {
  const Request request("validate", arguments);
  return run(request, read_evidence(text, request.reading));
}

// The true logit of risk is the predicted one plus `shift` in odd centres, and minus it in even
// ones.
std::string simulated(int centres, int size, double shift) {
  RandomStream stream(1, Purpose::simulation);
  ScalarRandom random(stream);
  std::string text = "centre,outcome,risk\n";
  for (int i = 0; i < centres * size; ++i) {
    const double predicted = random.normal() - 1;
    const bool event = random.uniform() < expit(predicted + (i / size % 2 == 1 ? shift : -shift));
    text += std::to_string(i / size) + (event ? ",1," : ",0,") + std::to_string(expit(predicted)) +
            "\n";
  }
  return text;
}

TEST(Validate, AgreesWithMetafor) {
  const Results results = validation_of(project_text("examples/simulated-centres.csv"),
                                        {{"risk", "risk_clinical"}, {"meets", "c=0.75"}});
  expect_fixture("validation.csv", "validation", results, 1e-5);
  EXPECT_CONTAINS(joined(results.notes()), "\"Centre O\"");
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
               std::sqrt(2 * M_PI) / 2000;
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
  const CalibrationCurve curve =
      validation_of(simulated(4, 5000, 0), {{"thresholds", "0.3"}}).validation->models[0].curve;
  ASSERT_FALSE(curve.predicted.empty());
  for (std::size_t i = 0; i < curve.predicted.size(); ++i) {
    EXPECT_NEAR(curve.observed[i].value, curve.predicted[i],
                curve.observed[i].upper - curve.observed[i].lower);
  }
}

TEST(Validate, NamesSeparatedCentresAndRefusesCounts) {
  std::string text = simulated(3, 200, 0);
  for (int i = 0; i < 6; ++i) text += "Perfect,1,0.9\nPerfect,0,0\n";
  const Results results = validation_of(text);
  EXPECT_CONTAINS(joined(results.notes()), "Left out of the calibration slope");
  EXPECT_CONTAINS(joined(results.notes()), "risks of exactly 0 and 1");
  EXPECT_CONTAINS(refusal([] { validation_of(project_text("examples/fever.csv")); }),
                  "needs patient rows");
}

}  // namespace
}  // namespace metabenefit::testing
