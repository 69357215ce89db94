#include "analyses/cutoffs/scale.hpp"

#include <cmath>

#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

using analyses::cutoffs::Scale;

CutoffTable reporting(const std::vector<std::vector<double>>& studies) {
  CutoffTable table;
  for (const std::vector<double>& cutoffs : studies) {
    CutoffStudy& study = table.studies.emplace_back();
    for (const double cutoff : cutoffs) study.rows.push_back({cutoff, {}});
  }
  return table;
}

TEST(CutoffScale, StandardisesLogarithmsOverAllRows) {
  CutoffTable table = reporting({{1, 10}, {10, 100}, {10}});
  // The logarithms are 0, 1, 1, 1 and 2 decades, with a standard deviation of the root of a half.
  EXPECT_NEAR(Scale(table, false).w(10), 0, 1e-12);
  EXPECT_NEAR(Scale(table, false).w(100), std::sqrt(2), 1e-12);
  table.low_is_positive = true;
  EXPECT_NEAR(Scale(table, false).w(100), -std::sqrt(2), 1e-12);
}

TEST(CutoffScale, TakesAScoreWithZeroAsItIsAndRisksByTheirLogits) {
  EXPECT_NEAR(Scale(reporting({{0, 1, 2}}), false).w(-3), -4, 1e-12);
  EXPECT_NEAR(Scale(reporting({{0.1, 0.5, 0.9}}), true).w(0.75), 0.5, 1e-12);
}

TEST(CutoffScale, RoundValuesAreExactDecimalsAndNoFinerThanThoseReported) {
  EXPECT_EQ(Scale(reporting({{-2, 3}}), false).round_values(100),
            (std::vector<double>{-2, -1, 0, 1, 2, 3}));
  EXPECT_EQ(Scale(reporting({{5.6, 6.1}}), false).round_values(100),
            (std::vector{5.6, 5.7, 5.8, 5.9, 6.0, 6.1}));
  EXPECT_EQ(Scale(reporting({{3.9, 7.6}}), false).round_values(5),
            (std::vector<double>{4, 5, 6, 7}));
  EXPECT_EQ(Scale(reporting({{1, 27}}), false).round_values(80).size(), 27U);
  const std::vector<double> wide = Scale(reporting({{0.003, 5000}}), false).round_values(80);
  EXPECT_EQ(wide.front(), 0.003);
  EXPECT_EQ(wide.back(), 5000);
  EXPECT_LE(wide.size(), 100U);
  for (std::size_t i = 1; i < wide.size(); ++i) EXPECT_LT(wide[i] / wide[i - 1], 1.5) << wide[i];
}

TEST(CutoffScale, KnowsASkewedMarkerThatAZeroKeepsFromItsLogarithms) {
  EXPECT_TRUE(Scale(reporting({{0, 10, 100, 400}}), false).is_skewed_from_zero());
  EXPECT_FALSE(Scale(reporting({{0, 1, 2, 27}}), false).is_skewed_from_zero());
  EXPECT_FALSE(Scale(reporting({{1, 10, 100, 400}}), false).is_skewed_from_zero());
}

TEST(CutoffScale, TheCustomaryCutoffIsTheOneThatMostStudiesReport) {
  EXPECT_EQ(analyses::cutoffs::most_reported(reporting({{1, 2}, {2, 3}, {4}})), 2);
  EXPECT_EQ(analyses::cutoffs::most_reported(reporting({{1, 2}, {1, 2}})), std::nullopt);
}

}  // namespace
}  // namespace metabenefit::testing
