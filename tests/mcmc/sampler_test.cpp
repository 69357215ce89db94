#include "mcmc/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <thread>

#include "mcmc/summary.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using mcmc::Posterior;
using mcmc::Summariser;
using numeric::kBatch;

namespace {

// Two global coordinates with any density, and one standard normal effect.
class PlaneTarget : public mcmc::Target {
 public:
  using Density = std::array<double, 3> (*)(double x, double y);  // The value, then the gradient.
  explicit PlaneTarget(Density density) : density_(density) {}

  [[nodiscard]] std::span<const mcmc::Guess> guesses() const override { return guesses_; }
  [[nodiscard]] std::size_t effects() const override { return 1; }
  void evaluate(const double* position, const mcmc::Evaluation& out) const override {
    for (std::size_t c = 0; c < kBatch; ++c) {
      const auto [value, by_x, by_y] = density_(position[c], position[kBatch + c]);
      const double effect = position[2 * kBatch + c];
      out.gradient[c] = by_x;
      out.gradient[kBatch + c] = by_y;
      out.gradient[2 * kBatch + c] = -effect;
      if (out.log_density != nullptr) out.log_density[c] = value - effect * effect / 2;
      if (out.effects != nullptr) out.effects[c] = 10 + effect;
    }
    if (out.parameters != nullptr) std::copy_n(position, 2 * kBatch, out.parameters);
  }

 private:
  Density density_;
  std::array<mcmc::Guess, 2> guesses_;
};

Posterior sample_plane(PlaneTarget::Density density, const mcmc::Goal& goal = {},
                       unsigned threads = 1) {
  numeric::Runner runner({.threads = threads});
  numeric::Job job(runner, 1);
  return mcmc::sample(PlaneTarget(density), goal, 1, job);
}

// x is the logarithm of a gamma(3) variable, and y is normal around 2x.
std::array<double, 3> skewed(double x, double y) {
  const double z = (y - 2 * x) / 0.5;
  return {3 * x - std::exp(x) - z * z / 2, 3 - std::exp(x) + 4 * z, -2 * z};
}

TEST(Sampler, RecoversClosedFormMomentsAndQuantiles) {
  const Posterior posterior = sample_plane(skewed, {.ess = 300'000, .effects = true});
  ASSERT_TRUE(posterior.diagnostics.converged);
  EXPECT_GE(posterior.diagnostics.worst.ess_bulk, 300'000);
  const double digamma_of_3 = 0.9227843351;
  const Estimate x = Summariser()(posterior.draws.parameters()[0]);
  const Estimate y = Summariser()(posterior.draws.parameters()[1]);
  EXPECT_NEAR(x.value, digamma_of_3, 4 * x.mcse);
  EXPECT_NEAR(y.value, 2 * digamma_of_3, 4 * y.mcse);
  // R: qgamma(c(0.025, 0.975), 3)
  for (const auto& [share, quantile] : {std::pair(0.025, 0.6186721), std::pair(0.975, 7.2246877)}) {
    mcmc::Series below = posterior.draws.parameters()[0];
    for (double& draw : below) draw = std::exp(draw) < quantile ? 1 : 0;
    const Estimate found = Summariser().mean(below);
    EXPECT_NEAR(found.value, share, 4 * found.mcse);
  }
  const Estimate effect = Summariser()(posterior.draws.effect(0));
  EXPECT_NEAR(effect.value, 10, 4 * effect.mcse);
  EXPECT_NEAR(effect.lower, 10 - 1.96, 0.2);
}

TEST(Sampler, GoesOnUntilTheCallersPrecisionIsReached) {
  const auto error = [](const mcmc::Draws& draws) {
    return Summariser().mean(draws.parameters()[1]).mcse;
  };
  const Posterior posterior = sample_plane(
      skewed, {.shortfall = [&](const mcmc::Draws& x) { return std::pow(error(x) / 0.008, 2); }});
  EXPECT_LE(error(posterior.draws), 0.008);
  EXPECT_GT(error(posterior.draws), 0.005);
}

TEST(Sampler, ALongRunUsesManyThreadsAndGivesTheSameDraws) {
  static std::mutex guard;
  static std::set<std::thread::id> present;
  static std::size_t most_at_once = 0;
  const auto watched = [](double x, double y) {
    struct Presence {
      Presence() {
        const std::lock_guard held(guard);
        present.insert(std::this_thread::get_id());
        most_at_once = std::max(most_at_once, present.size());
      }
      ~Presence() {
        const std::lock_guard held(guard);
        present.erase(std::this_thread::get_id());
      }
    };
    thread_local const Presence kPresence;
    return skewed(x, y);
  };
  const mcmc::Goal goal{.ess = 60'000, .effects = true};
  const Posterior alone = sample_plane(skewed, goal);
  const Posterior shared = sample_plane(watched, goal, 7);
  EXPECT_GT(most_at_once, 2U);
  EXPECT_TRUE(alone.draws.parameters() == shared.draws.parameters());
  EXPECT_TRUE(alone.draws.effect(0) == shared.draws.effect(0));
}

TEST(Sampler, TakesSmallerStepsAfterDivergences) {
  const Posterior posterior = sample_plane(
      [](double x, double y) {
        const double beyond = std::max(x - 1.5, 0.0);  // A steep wall in one tail.
        return std::array{-(x * x + y * y) / 2 - 400 * std::pow(beyond, 4),
                          -x - 1600 * std::pow(beyond, 3), -y};
      },
      {.ess = 10'000});
  EXPECT_TRUE(posterior.diagnostics.converged);
  EXPECT_GT(posterior.diagnostics.attempts, 1U);
}

TEST(Sampler, DoesNotTrustChainsInSeparateModes) {
  const Posterior posterior = sample_plane([](double x, double y) {
    const double z = (x - std::copysign(3, x)) / 0.01;
    return std::array{-(z * z + y * y) / 2, -z / 0.01, -y};
  });
  EXPECT_FALSE(posterior.diagnostics.converged);
  EXPECT_GT(posterior.diagnostics.worst.rhat, 1.1);
  EXPECT_NE(posterior.diagnostics.problem, "");
}

}  // namespace
}  // namespace metabenefit::testing
