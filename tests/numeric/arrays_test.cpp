#include "numeric/arrays.hpp"

#include <cmath>
#include <numbers>

#include "numeric/random.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

constexpr double kRounding = 2e-15;

std::vector<double> spread_over(double lower, double upper) {
  std::vector<double> values(8'000);
  numeric::RandomStream(1, numeric::Purpose::chains).fill_uniform(values);
  for (double& x : values) x = std::lerp(lower, upper, x);
  return values;
}

TEST(Arrays, ExponentialsAndProbabilitiesMatchTheStandardLibrary) {
  for (const double reach : {1e-6, 1.0, 30.0, 700.0}) {
    const std::vector<double> x = spread_over(-reach, reach);
    std::vector<double> powers = x;
    std::vector<double> chances = x;
    std::vector<double> complements = x;
    numeric::exponentiate(powers);
    numeric::split_probabilities(chances, complements);
    for (std::size_t i = 0; i < x.size(); ++i) {
      ASSERT_NEAR(powers[i] / std::exp(x[i]), 1, kRounding) << x[i];
      ASSERT_NEAR(chances[i] * (1 + std::exp(-x[i])), 1, kRounding) << x[i];
      ASSERT_NEAR(complements[i] * (1 + std::exp(x[i])), 1, kRounding) << x[i];
    }
  }
}

TEST(Arrays, LogarithmsMatchTheStandardLibrary) {
  for (const double reach : {1e-6, 1.0, 700.0}) {
    std::vector<double> x = spread_over(-reach, reach);
    for (double& value : x) value = std::exp(value);
    std::vector<double> logarithms = x;
    numeric::take_logarithms(logarithms);
    for (std::size_t i = 0; i < x.size(); ++i)
      ASSERT_NEAR(logarithms[i] / std::log(x[i]), 1, kRounding) << x[i];
  }
}

TEST(Arrays, NormalsAreTheBoxMullerTransformOfTheUniforms) {
  const std::vector<double> uniform = spread_over(0, 1);
  std::vector<double> normal(uniform.size());
  numeric::RandomStream(1, numeric::Purpose::chains).fill_normal(normal);
  for (std::size_t first = 0; first < normal.size(); first += 2 * numeric::kBatch) {
    for (std::size_t i = first, j = first + numeric::kBatch; i < first + numeric::kBatch;
         ++i, ++j) {
      const double radius = std::sqrt(-2 * std::log(uniform[i]));
      const double angle = 2 * std::numbers::pi * (uniform[j] - 0.5);
      ASSERT_NEAR(normal[i], radius * std::cos(angle), radius * 1e-14);
      ASSERT_NEAR(normal[j], radius * std::sin(angle), radius * 1e-14);
    }
  }
}

}  // namespace
}  // namespace metabenefit::testing
