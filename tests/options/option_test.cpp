#include "options/option.hpp"

#include <array>
#include <map>

#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// A request takes only declared options, so these borrow the names of some.
constexpr options::Option<options::parse_whole> kWholeNumber{{.name = "seed"}};
constexpr options::Option<options::parse_text> kTexts{{.name = "without", .repeats = true}};
constexpr options::Flag kSwitch{{.name = "voi"}};
constexpr std::array<std::string_view, 2> kWords{"normal", "heavy"};
constexpr options::Choice<bool> kSecondWord{{.name = "tails", .choices = kWords}};

TEST(Options, GiveTheirValuesOrTheDefault) {
  const Request given(
      "benefit",
      {{"without", "B"}, {"seed", "7"}, {"without", "A"}, {"voi", "TRUE"}, {"tails", " Heavy"}});
  EXPECT_EQ(kWholeNumber.in(given), 7U);
  EXPECT_EQ(kTexts.all_in(given), (std::vector<std::string>{"B", "A"}));
  EXPECT_TRUE(kSwitch.is_on(given));
  EXPECT_TRUE(kSecondWord.in(given));

  const Request plain("benefit", {{"voi", "false"}});
  EXPECT_FALSE(kWholeNumber.in(plain));
  EXPECT_EQ(kWholeNumber.in(plain, 3), 3U);
  EXPECT_FALSE(kSwitch.is_on(plain));
  EXPECT_EQ(kSecondWord.word_for(kSecondWord.in(plain)), "normal");
}

TEST(Options, TheRuleInADeclarationIsTheOneThatReadsTheValue) {
  EXPECT_EQ(refusal([] { kWholeNumber.check(kWholeNumber, "-1"); }),
            "\"-1\" is not a whole number, 0 or more");
  EXPECT_EQ(refusal([] { kSecondWord.check(kSecondWord, "fat"); }),
            "\"fat\" is neither normal nor heavy");
  EXPECT_EQ(refusal([] {
              Request("benefit", {{"ess", "1,5"}});
            }),
            "--ess: \"1,5\" is not a number");
}

TEST(Options, HaveOneGrammarInEveryCommand) {
  std::map<std::string_view, OptionSpec> first;
  for (const CommandSpec& command : commands()) {
    for (const OptionSpec& spec : command.options) {
      SCOPED_TRACE(spec.name);
      const OptionSpec& same = first.try_emplace(spec.name, spec).first->second;
      EXPECT_TRUE(spec.check != nullptr && spec.check == same.check);
      EXPECT_TRUE(spec.kind == same.kind && spec.repeats == same.repeats);
      EXPECT_FALSE(spec.help.empty() || spec.label.empty());
      EXPECT_EQ(spec.placeholder.empty(), spec.kind == OptionKind::flag);
      const std::string subject = spec.kind == OptionKind::assignment ? "x=" : "";
      for (const std::string_view word : spec.choices)
        EXPECT_NO_THROW(spec.check(spec, subject + std::string(word)));
    }
  }
}

}  // namespace
}  // namespace metabenefit::testing
