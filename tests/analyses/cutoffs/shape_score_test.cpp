#include "analyses/cutoffs/shape_score.hpp"

#include <cmath>

#include "numeric/random.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

using analyses::cutoffs::CurveKnot;
using analyses::cutoffs::ShapeTest;

// Ten studies of 150 patients with logistic scores, plus a wave. Their fitted curves are the true
// ones without the wave, a little out in level.
ShapeDeparture departure_with(double wave, const std::vector<double>& cutoffs,
                              numeric::ScalarRandom& random) {
  constexpr int kPatients = 150;
  ShapeTest test;
  for (int study = 0; study < 10; ++study) {
    const double level = random.normal();
    std::vector<CurveKnot> knots;
    for (const double w : cutoffs)
      knots.push_back(
          {w, 0, kPatients * numeric::expit(level + 0.05 - 1.5 * w), -w, -0.75 * w * w});
    for (int patient = 0; patient < kPatients; ++patient) {
      const double score = numeric::logit(random.uniform());
      for (CurveKnot& knot : knots)
        knot.observed += score < level - 1.5 * knot.w + wave * std::sin(2 * knot.w) ? 1 : 0;
    }
    test.add(kPatients, knots);
  }
  return test.result();
}

TEST(ShapeScore, HasUniformPValuesUnderTheRightShapeAndFindsAWave) {
  numeric::RandomStream stream(1, numeric::Purpose::simulation);
  numeric::ScalarRandom random(stream);
  const std::vector<double> cutoffs{-1.5, -1, -0.5, 0, 0.5, 1, 1.5};
  int below_a_half = 0;
  int below_a_tenth = 0;
  for (int review = 0; review < 400; ++review) {
    const double p = departure_with(0, cutoffs, random).p;
    below_a_half += p < 0.5 ? 1 : 0;
    below_a_tenth += p < 0.1 ? 1 : 0;
  }
  EXPECT_NEAR(below_a_half, 200, 30);
  EXPECT_NEAR(below_a_tenth, 40, 18);
  EXPECT_TRUE(departure_with(0.3, cutoffs, random).fails);
  // Level, slope and lambda can follow any three points.
  EXPECT_TRUE(std::isnan(departure_with(0.3, {-1, 0.2, 1}, random).p));
}

}  // namespace
}  // namespace metabenefit::testing
