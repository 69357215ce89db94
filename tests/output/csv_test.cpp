#include "output/table/csv.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <sstream>

namespace metabenefit {
namespace {

std::string rounded_text(double value) {
  std::ostringstream out;
  output::table::CsvWriter csv(out);
  csv.rounded(value).end_row();
  csv.flush();
  return out.str();
}

TEST(Csv, RoundsAsFmtDoesAtEightDigits) {
  std::vector<double> values{0,          1,     100,          0.2,
                             1e-4,       0.001, 9.999999999,  0.0999999999,
                             99999.9999, -1e5,  9.9999999e-5, 12345.678};
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> exponent(-7, 7);
  for (int i = 0; i < 5000; ++i) values.push_back(std::pow(10, exponent(random)) * (i % 2 - 0.5));
  for (const double value : values) ASSERT_EQ(rounded_text(value), fmt::format("{:.8g}\n", value));
  EXPECT_EQ(rounded_text(1234567891), "1234567891\n");
  EXPECT_EQ(rounded_text(-INFINITY), "-Inf\n");
  EXPECT_EQ(rounded_text(NAN), "\n");
}

}  // namespace
}  // namespace metabenefit
