#include "data/cells/grammar.hpp"

#include "support/support.hpp"

namespace metabenefit::testing {

using data::cells::parse_values;

namespace {

TEST(Grammar, RangesGiveExactDecimals) {
  EXPECT_EQ(parse_values("0.1:0.4:0.1, 7%"), (std::vector{0.1, 0.2, 0.3, 0.4, 0.07}));
  EXPECT_EQ(parse_values("0.01:0.99:0.01"), data::cells::hundredths(99));
  EXPECT_CONTAINS(refusal([] { parse_values("0.5:0.1:0.1"); }), "does not go upwards");
  EXPECT_CONTAINS(refusal([] { parse_values("0:1:1e-9"); }), "limit");
  EXPECT_CONTAINS(refusal([] { parse_values("0.1,nan"); }), "not a number");
}

}  // namespace
}  // namespace metabenefit::testing
