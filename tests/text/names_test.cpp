#include "text/names.hpp"

#include "data/reading.hpp"

namespace metabenefit::testing {

using text::label_key;

namespace {

TEST(Names, SpellingsOfOneNameMatchAndOthersDoNot) {
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  for (const auto& [a, b] : Pairs{{"Müller 2004", "MU\u0308LLER\u00A0 2004"},
                                  {"Nguyễn", "NGUYE\u0302\u0303N"},
                                  {"Иванов", "ИВАНОВ"},
                                  {"서울", "\u1109\u1165\u110B\u116E\u11AF"},
                                  {"CA-125", "ＣＡ 125"},
                                  {"Kim et al., 1990*", "kim_et_al_(1990)"},
                                  {"O’Neil–Smith", "O'Neil-Smith"},
                                  {"Grifﬁn\u200B", "Griffin"}})
    EXPECT_EQ(label_key(a), label_key(b)) << a;
  for (const auto& [a, b] : Pairs{{"Müller", "Muller"},
                                  {"T2", "T2*"},
                                  {"ER+", "ER-"},
                                  {"ER", "ER-"},
                                  {"1.1", "11"},
                                  {"1 1", "11"},
                                  {"day -1", "day 1"},
                                  {"<5", ">5"},
                                  {"10³", "10⁵"},
                                  {"Kim 1990a", "Kim 1990b"}})
    EXPECT_NE(label_key(a), label_key(b)) << a;
}

TEST(Names, StudiesTestsAndCentresAreJoinedUnderTheirFirstSpelling) {
  const std::string text =
      "study,test,tp,fp,fn,tn\nÉve,A b,1,2,3,4\néve,C,2,2,2,4\nBo,a  B,5,6,7,8\n";
  EXPECT_EQ(understood(text), "A b: Éve 1 2 3 4, Bo 5 6 7 8; C: Éve 2 2 2 4");
  EXPECT_EQ(understood(text, {{"without", "ÉVE"}}), "A b: Bo 5 6 7 8");
  EXPECT_CONTAINS(notes_on(text), "Test \"a  B\" is read as \"A b\"");
  EXPECT_EQ(understood("centre,outcome,risk\nUK,1,0.5\nuk,0,0.1\n", {{"thresholds", "0.3"}}),
            "risk: UK 1 0 0 1");
}

}  // namespace
}  // namespace metabenefit::testing
