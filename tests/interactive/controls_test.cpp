#include "interactive/controls.hpp"

#include "interactive/r_code.hpp"
#include "interactive/roles.hpp"
#include "interactive/spelling.hpp"
#include "support/support.hpp"
#include "text/spelling.hpp"

namespace metabenefit {

using text::page_spelling;

namespace {

TEST(PageSpelling, NamesWhatTheUserSees) {
  EXPECT_EQ(page_spelling("horizon", ""), "“Horizon”");
  EXPECT_EQ(page_spelling("at", "cutoff=40"), "“Give the answer at: 40”");
  EXPECT_EQ(page_spelling("marker", ""), "the role “patient's marker”");
  EXPECT_EQ(page_spelling("ignore", "days"), "the role “not used” for column \"days\"");
  EXPECT_EQ(page_spelling("column", "tp=NAME"), "the role “true positives”");
  EXPECT_EQ(page_spelling("column", "test=a=b"), "the role “name of the test” for column \"a=b\"");
}

TEST(PageControls, CoverEveryOptionOfEveryCommand) {
  for (const CommandSpec& command : commands()) {
    for (const OptionSpec& spec : command.options) {
      const bool is_role = spec.name == "column" || interactive::find_role(spec.name) != nullptr;
      EXPECT_TRUE(is_role || !interactive::label_of(spec.name).empty()) << spec.name;
    }
  }
}

TEST(PageSpelling, ShowsWhichControlsAndColumnsAMessageNames) {
  using Keys = std::vector<std::string_view>;
  EXPECT_EQ(interactive::controls_named_in("add " + page_spelling("design", "a=cohort")),
            Keys{"design"});
  const std::string roles = page_spelling("risk", "") + " or " + page_spelling("ignore", "heading");
  EXPECT_EQ(interactive::controls_named_in(roles), Keys{"roles"});
  EXPECT_EQ(interactive::columns_named_in(roles), std::vector<std::string>{"heading"});
}

TEST(RCode, GathersRepeatedOptionsAndQuotesText) {
  EXPECT_EQ(interactive::r_report_call(
                {{"a.csv"}, {"b.csv"}},
                {{"without", "A \"1\""}, {"positive-rate", "7/83"}, {"without", "B"}}),
            R"(metabenefit::report(
  c("a.csv", "b.csv"), "report.html",
  without = c("A \"1\"", "B"),
  positive_rate = "7/83"
))");
}

}  // namespace
}  // namespace metabenefit
