#include "numeric/ranking.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace metabenefit {
namespace {

TEST(Ranker, SortsSmoothTiedAndFarFlungValuesExactly) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  numeric::Ranker rank;
  for (const auto shape : {+[](double x) { return x; }, +[](double x) { return std::round(x); },
                           +[](double x) { return std::sinh(100 * x); },
                           +[](double x) { return x < 0 ? -1.7e308 : 1.7e308 / (1 + x); },
                           +[](double) { return 3.0; }}) {
    std::vector<double> values(20'000);
    for (double& value : values) value = shape(normal(random));
    std::vector<numeric::Ranked> sorted;
    rank(values, sorted);
    ASSERT_EQ(sorted.size(), values.size());
    EXPECT_TRUE(std::is_sorted(sorted.begin(), sorted.end()));
    std::vector<double> restored(values.size(), NAN);
    for (const numeric::Ranked& x : sorted) restored[x.index] = x.value;
    EXPECT_EQ(restored, values);
  }
}

}  // namespace
}  // namespace metabenefit
