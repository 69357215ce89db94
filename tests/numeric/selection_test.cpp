#include "numeric/selection.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "numeric/quantiles.hpp"
#include "numeric/random.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

TEST(Selection, AgreesWithSortingWhateverTheTiesAndOrder) {
  for (const std::size_t size : {8U, 16U, 1000U}) {
    for (const double levels : {0.0, 1.0, 1e9}) {
      std::vector<double> values(size);
      numeric::RandomStream(1, numeric::Purpose::simulation).fill_normal(values);
      for (double& x : values) x = std::round(levels * x);
      std::vector<double> sorted = values;
      std::sort(sorted.begin(), sorted.end());
      for (const double level : {0.0, 0.025, 0.5, 0.99}) {
        const double place = level * static_cast<double>(size - 1);
        for (std::vector<double> copy : {values, sorted}) {
          // Not to the bit, since ARM's compilers fuse the interpolation's product and sum.
          EXPECT_NEAR(numeric::select_at(copy, place, std::less()),
                      numeric::sorted_quantile(sorted, level), 1e-12 * levels);
          EXPECT_NEAR(numeric::select_at(copy, place, std::greater()),
                      numeric::sorted_quantile(sorted, 1 - level), 1e-12 * levels);
          std::sort(copy.begin(), copy.end());
          EXPECT_EQ(copy, sorted);
        }
      }
    }
  }
}

}  // namespace
}  // namespace metabenefit::testing
