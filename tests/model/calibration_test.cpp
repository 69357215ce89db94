#include "calibration.hpp"

#include <gtest/gtest.h>

namespace metabenefit::validation {
namespace {

class SmallCalibration : public ::testing::TestWithParam<std::size_t> {};

TEST_P(SmallCalibration, RanksAreUniformUnlessAnErrorIsPlanted) {
  const Scenario& scenario = scenarios().at(GetParam());
  const std::size_t fits = scenario.drop_jacobian ? 80 : scenario.paired ? 12 : 40;
  const Calibration result = calibrate(scenario, fits, 1);
  EXPECT_EQ(result.p < 0.001, scenario.drop_jacobian)
      << scenario.name << ": " << result.worst << " " << result.p;
  EXPECT_LE(result.failures, fits / 20);
}

INSTANTIATE_TEST_SUITE_P(Scenarios, SmallCalibration,
                         ::testing::Range<std::size_t>(0, scenarios().size()));

}  // namespace
}  // namespace metabenefit::validation
