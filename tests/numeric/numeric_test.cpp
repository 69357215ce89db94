#include <algorithm>
#include <cmath>
#include <thread>

#include "numeric/arrays.hpp"
#include "numeric/quantiles.hpp"
#include "numeric/random.hpp"
#include "numeric/runner.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

std::vector<double> normals(std::size_t count, std::uint64_t seed, std::uint32_t index = 0) {
  std::vector<double> values(count);
  numeric::RandomStream(seed, numeric::Purpose::chains, index).fill_normal(values);
  return values;
}

TEST(Random, NormalsPassTheKolmogorovSmirnovTest) {
  std::vector<double> values = normals(200'008, 1);
  std::sort(values.begin(), values.end());
  const auto count = static_cast<double>(values.size());
  double distance = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double expected = std::erfc(-values[i] / std::sqrt(2)) / 2;
    distance = std::max(distance, std::abs(expected - static_cast<double>(i) / count));
  }
  EXPECT_LT(distance * std::sqrt(count), 1.95);  // The 0.1% critical value.
}

TEST(Random, LanesStreamsAndSeedsAreUncorrelated) {
  constexpr std::size_t kCount = 160'000;
  const std::vector<double> base = normals(kCount + 16, 1);
  const std::span<const double> first(base.data(), kCount);
  const double limit = 4 * std::sqrt(kCount);
  for (const std::size_t lag : {1, 8, 16})
    EXPECT_LT(std::abs(numeric::dot(first, {&base[lag], kCount})), limit);
  EXPECT_LT(std::abs(numeric::dot(first, normals(kCount, 2))), limit);
  EXPECT_LT(std::abs(numeric::dot(first, normals(kCount, 1, 1))), limit);
}

TEST(Quantiles, SelectionEqualsAFullSort) {
  numeric::IntervalFinder find;
  for (const std::size_t count : {16, 64, 1000, 50'000}) {
    for (const int pattern : {0, 1, 2, 3}) {
      std::vector<double> values = normals(count, count);
      if (pattern == 1) std::sort(values.begin(), values.end());
      for (std::size_t i = 0; i < count; ++i) {
        if (pattern == 2) values[i] = std::round(values[i]);
        if (pattern == 3 && i % 37 == 0) values[i] *= 100;  // Misleads a strided sample.
      }
      const Interval found = find(values);
      std::sort(values.begin(), values.end());
      EXPECT_NEAR(found.lower, numeric::sorted_quantile(values, 0.025), 1e-9);
      EXPECT_NEAR(found.upper, numeric::sorted_quantile(values, 0.975), 1e-9);
    }
  }
}

TEST(Runner, RunsEachTaskOnceAndCallsBackOnlyOnItsOwnThread) {
  const std::thread::id owner = std::this_thread::get_id();
  bool elsewhere = false;
  numeric::Runner runner({.threads = 3, .progress = [&](double) {
                            elsewhere |= std::this_thread::get_id() != owner;
                          }});
  std::vector<int> runs(100);
  runner.for_each(10, [&](std::size_t outer, std::size_t) {
    runner.for_each(10, [&](std::size_t inner, std::size_t) { ++runs[10 * outer + inner]; });
  });
  EXPECT_EQ(runs, std::vector<int>(100, 1));
  EXPECT_FALSE(elsewhere);
}

// Each inner task waits for all the others, which one thread alone could not do.
TEST(Runner, ATaskTakesTheIdleThreads) {
  constexpr std::size_t kThreads = 4;
  numeric::Runner runner({.threads = kThreads});
  std::atomic<std::size_t> arrived = 0;
  std::atomic<std::size_t> met = 0;
  runner.for_each(2, [&](std::size_t, std::size_t) {
    runner.for_each(2, [&](std::size_t, std::size_t) {
      ++arrived;
      for (int i = 0; i < 20'000 && arrived < kThreads; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      met += arrived == kThreads ? 1 : 0;
    });
  });
  EXPECT_EQ(met, kThreads);
}

TEST(Runner, PassesOnATasksException) {
  numeric::Runner runner({.threads = 2});
  const auto fail_once = [](std::size_t i, std::size_t) {
    if (i == 3) throw InputError("three");
  };
  EXPECT_EQ(refusal([&] { runner.for_each(8, fail_once); }), "three");
}

}  // namespace
}  // namespace metabenefit::testing
