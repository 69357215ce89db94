#include "mcmc/leapfrog.hpp"

#include <cmath>

#include "mcmc/chains.hpp"
#include "mcmc/window.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using numeric::kBatch;

namespace {

// Two correlated normal coordinates, then any number of skewed effects: each the standardised
// logarithm of a gamma(30) variable, about as skewed as the logit of a small study.
class ManySkewed : public mcmc::Target {
 public:
  explicit ManySkewed(std::size_t count) : count_(count) {}

  [[nodiscard]] std::span<const mcmc::Guess> guesses() const override { return guesses_; }
  [[nodiscard]] std::size_t effects() const override { return count_; }
  void evaluate(const double* position, const mcmc::Evaluation& out) const override {
    const double root = std::sqrt(30.0);
    for (std::size_t c = 0; c < kBatch; ++c) {
      const double x = position[c] - 5;
      const double z = (position[kBatch + c] - x) / 2;
      double density = -(x * x + z * z) / 2;
      out.gradient[c] = z / 2 - x;
      out.gradient[kBatch + c] = -z / 2;
      for (std::size_t at = 2 * kBatch + c; at < dimension() * kBatch; at += kBatch) {
        const double growth = std::expm1(position[at] / root);
        density += root * position[at] - 30 * growth;
        out.gradient[at] = -root * growth;
      }
      if (out.log_density != nullptr) out.log_density[c] = density;
    }
  }

  static mcmc::Gaussian true_gaussian() { return {{5, 0}, {1, 1, 1, 5}, {1, 0, 1, 2}}; }

 private:
  std::size_t count_;
  std::array<mcmc::Guess, 2> guesses_{{{5, 1}, {0, 2}}};
};

double mean_acceptance(const mcmc::Target& target, double step, std::size_t steps) {
  mcmc::ChainBatch chains(target, numeric::RandomStream(1, numeric::Purpose::chains));
  mcmc::PerChain sizes{};
  sizes.fill(step);
  double total = 0;
  for (int i = -10; i < 20; ++i) {
    const mcmc::Transition move = chains.advance(ManySkewed::true_gaussian(), sizes, steps);
    for (const double acceptance : move.acceptance) total += i < 0 ? 0 : acceptance;
  }
  return total / (20 * kBatch);
}

TEST(Leapfrog, KicksAreASymmetricQuadratureThatIsExactForCubics) {
  for (std::size_t steps = 2; steps < 10; ++steps) {
    const auto length = static_cast<double>(steps);
    double time = 0;
    double integral = 0;
    for (std::size_t i = 0; i <= steps; ++i) {
      const mcmc::Stage stage = mcmc::stage_of(i, steps);
      EXPECT_DOUBLE_EQ(stage.kick, mcmc::stage_of(steps - i, steps).kick);
      EXPECT_DOUBLE_EQ(stage.drift, i == steps ? 0 : mcmc::stage_of(steps - 1 - i, steps).drift);
      integral += stage.kick * std::pow(time + 1, 3);
      time += stage.drift;
    }
    EXPECT_NEAR(time, length, 1e-12);
    EXPECT_NEAR(integral, (std::pow(length + 1, 4) - 1) / 4, 1e-9);
  }
}

TEST(Leapfrog, IsExactForTheNormalDistributionThatItIsGiven) {
  EXPECT_NEAR(mean_acceptance(ManySkewed(0), 1.5, 3), 1, 1e-9);
}

TEST(Leapfrog, FourStepsServeThousandsOfSkewedCoordinates) {
  EXPECT_GT(mean_acceptance(ManySkewed(3000), 0.5, 4), 0.85);
}

TEST(Window, FindsTheCovarianceOfANormalTargetFromFewDraws) {
  const ManySkewed target(0);
  mcmc::ChainBatch chains(target, numeric::RandomStream(1, numeric::Purpose::chains));
  mcmc::PerChain step{};
  step.fill(0.5);
  mcmc::Window window(16, 1, 2);
  for (std::size_t i = 0; i < 16; ++i) {
    chains.advance(mcmc::guessed_gaussian(target.guesses()), step, 3);
    window.record(i, 0, chains);
  }
  const std::vector<double> found = window.gaussian().value_or(mcmc::Gaussian()).covariance;
  ASSERT_EQ(found.size(), 4U);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(found[i], ManySkewed::true_gaussian().covariance[i], 1e-9);
  }
}

}  // namespace
}  // namespace metabenefit::testing
