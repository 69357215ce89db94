#include "calibration.hpp"

#include <gtest/gtest.h>

namespace metabenefit::validation {
namespace {

class SmallCalibration : public ::testing::TestWithParam<std::size_t> {};

TEST_P(SmallCalibration, RanksAreUniformUnlessAnErrorIsPlanted) {
  const Scenario& scenario = scenarios().at(GetParam());
  const std::size_t fits = scenario.drop_jacobian ? 160 : 40;
  const Calibration result = calibrate(scenario, fits, 1);
  EXPECT_EQ(result.p < 0.001, scenario.drop_jacobian)
      << scenario.name << ": " << result.worst << " " << result.p;
  EXPECT_LE(result.failures, fits / 20);
}

INSTANTIATE_TEST_SUITE_P(Scenarios, SmallCalibration,
                         ::testing::Range<std::size_t>(0, scenarios().size()));

const ReviewPlan kSmallOrdinalReview{.studies = 12,
                                     .fewest_patients = 10,
                                     .most_patients = 30,
                                     .cutoffs = {0, 1, 2, 3},
                                     .reports_all = true,
                                     .low_is_positive = true};

TEST(SmallCalibrationOfCutoffs, RanksAreUniform) {
  const Calibration result = calibrate(CutoffScenario{"right", kSmallOrdinalReview}, 30, 1);
  EXPECT_GT(result.p, 0.001) << result.worst;
  EXPECT_LE(result.failures, 1U);
}

// So few fits see only a gross error.
TEST(SmallCalibrationOfCutoffs, APlantedErrorIsCaught) {
  const CutoffScenario scenario{
      .name = "planted", .plan = kSmallOrdinalReview, .times_counted = 12};
  EXPECT_LT(calibrate(scenario, 20, 1).p, 0.001);
}

TEST(SmallCalibrationOfNetworks, RanksAreUniform) {
  const Calibration result = calibrate(NetworkScenario{"right", 3, 6}, 30, 1);
  EXPECT_GT(result.p, 0.001) << result.worst;
  EXPECT_LE(result.failures, 1U);
}

TEST(SmallCalibrationOfNetworks, APlantedErrorIsCaught) {
  const NetworkScenario scenario{.name = "planted",
                                 .tests = 4,
                                 .studies = 4,
                                 .links = Links::complete,
                                 .splits_studies = true};
  EXPECT_LT(calibrate(scenario, 30, 1).p, 0.001);
}

TEST(SmallCalibrationOfReferences, RanksAreUniform) {
  const Calibration result =
      calibrate(ReferenceScenario{.name = "right", .studies = 6, .local = true}, 30, 1);
  EXPECT_GT(result.p, 0.001) << result.worst;
  EXPECT_LE(result.failures, 1U);
}

TEST(SmallCalibrationOfReferences, APlantedErrorIsCaught) {
  EXPECT_LT(calibrate(reference_scenarios().back(), 15, 1).p, 0.001);
}

}  // namespace
}  // namespace metabenefit::validation
