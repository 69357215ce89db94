#include "interactive/controls.hpp"

#include "interactive/r_code.hpp"
#include "support/support.hpp"
#include "text/spelling.hpp"

namespace metabenefit {

using text::page_spelling;

namespace {

TEST(PageSpelling, NamesWhatTheUserSees) {
  const interactive::Features all{.sheets = {"one", "two"},
                                  .direction = true,
                                  .marker = true,
                                  .cutoffs = true,
                                  .risk_curve = true};
  for (const interactive::Control& control : interactive::page_controls(all)) {
    EXPECT_NE(control.label, "") << control.key;
    EXPECT_EQ(page_spelling(control.key, ""), "“" + std::string(control.label) + "”");
  }
  EXPECT_EQ(page_spelling("at", "cutoff=40"), "“Cut-offs to ask about: 40”");
  EXPECT_EQ(page_spelling("marker", ""), "the role “patient's marker”");
  EXPECT_EQ(page_spelling("ignore", "days"), "the role “ignore” for column \"days\"");
  EXPECT_EQ(page_spelling("column", "tp=NAME"), "the role “true positives”");
  EXPECT_EQ(page_spelling("column", "test=a=b"), "the role “name of the test” for column \"a=b\"");
}

TEST(PageSpelling, SaysWhereThePageHasNoControl) {
  EXPECT_EQ(page_spelling("by", "ward"), "“by: ward” (in the program, not on this page)");
  EXPECT_CONTAINS(page_spelling("ignore", "heading"), "not on this page");
  for (const CommandSpec& command : commands()) {
    for (const OptionSpec& spec : command.options)
      EXPECT_EQ(page_spelling(spec.name, "x=y").find("--"), std::string::npos) << spec.name;
  }
}

TEST(PageSpelling, ShowsWhichMessagesConcernReading) {
  EXPECT_TRUE(interactive::names_reading_control("add " + page_spelling("design", "a=cohort")));
  EXPECT_TRUE(interactive::names_reading_control("choose it with " + page_spelling("risk", "")));
  EXPECT_FALSE(
      interactive::names_reading_control("give yours with " + page_spelling("prevalence", "")));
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
