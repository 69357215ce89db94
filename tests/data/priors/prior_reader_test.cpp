#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

TEST(PriorFile, FaultsAreNamedWithRowColumnAndCause) {
  for (const auto& [row, message] : std::map<std::string, std::string>{
           {"eta9,normal,0,1", "row 2, column \"parameter\": \"eta9\" is not a parameter"},
           {"eta1,cauchy,0,1", "row 2, column \"distribution\": \"cauchy\" is not one of"},
           {"eta1,fisher,0,1", "the distributions for eta1 are normal and uniform"},
           {"eta1,normal,0,0", "row 2, column \"b\": the standard deviation is 0"},
           {"eta1,normal,,1", "row 2, column \"a\": a number is needed"},
           {"rho_prevalence_sensitivity,uniform,-2,1", "cannot take every value"},
           {"eta1,normal,0,1\neta1,normal,0,2", "row 3, column \"parameter\": eta1 has a prior"}}) {
    const std::string text = "parameter,distribution,a,b\n" + row;
    EXPECT_CONTAINS(refusal([&] { prior_from(text); }), message);
  }
}

}  // namespace
}  // namespace metabenefit::testing
