#include <algorithm>
#include <sstream>

#include "interactive/held.hpp"
#include "text/option.hpp"

namespace metabenefit {
namespace {

// Also if a message of reading brings it into view.
bool page_offers(const interactive::HeldFiles& held, const interactive::Question& question,
                 std::string_view key) {
  const std::optional<InputError> fault = interactive::inspect(held, question).fault;
  return testing::control_in(testing::form_of(held, question), key) ||
         (fault && testing::contains(fault->what(), text::option(key)));
}

interactive::Question five_year_question(std::vector<interactive::Entry> more = {}) {
  more.insert(more.end(), {{"horizon", "5"}, {"event", "1"}});
  return {.entries = std::move(more)};
}

using testing::has_note_with;

TEST(FollowUpOnThePage, ControlsAppearWhenTheyAreNeeded) {
  EXPECT_FALSE(page_offers(testing::holding_example("simulated-centres"), {}, "horizon"));
  const interactive::HeldFiles held = testing::holding_example("simulated-follow-up");
  EXPECT_TRUE(page_offers(held, {}, "horizon"));
  EXPECT_TRUE(page_offers(held, five_year_question(), "censored"));
  EXPECT_FALSE(page_offers(held, five_year_question(), "baseline-survival"));

  const interactive::HeldFiles cox = testing::holding("stay,outcome,lp\n2,1,1.5\n7,0,-0.4\n");
  interactive::Question question{.roles = {{"stay", "time"}}};
  EXPECT_TRUE(page_offers(cox, question, "horizon"));
  question.entries = {{"horizon", "5"}};
  EXPECT_TRUE(page_offers(cox, question, "baseline-survival"));
  question.entries.push_back({"baseline-survival", "0.8"});
  EXPECT_FALSE(interactive::inspect(cox, question).fault);
  EXPECT_TRUE(page_offers(cox, question, "baseline-survival"));
}

TEST(FollowUpOnThePage, TheAnswerStatesItsAssumption) {
  const interactive::HeldFiles held = testing::holding_example("simulated-follow-up");
  interactive::Session session(held);
  interactive::Question question = five_year_question();
  question.entries.push_back({"thresholds", "0.2"});
  const interactive::AnswerView view = session.answer(question);
  EXPECT_EQ(view.verdicts.size(), 3U);
  EXPECT_TRUE(has_note_with(view, "Censoring is taken as unrelated"));
  EXPECT_CONTAINS(view.command, "--event 1 --horizon 5");
}

TEST(OneSettingOnThePage, GivesItsCurveAndNoVerdict) {
  const interactive::HeldFiles held = testing::holding_example("simulated-follow-up");
  interactive::Session session(held);
  interactive::Question question = five_year_question({{"where", "centre=Centre A"}});
  EXPECT_EQ(session.inspection(question).features.scale.scope, interactive::Scope::one_setting);
  EXPECT_FALSE(page_offers(held, question, "prior"));
  question.positives = {{"7", "83"}};  // Hidden, and left from before.
  const interactive::AnswerView view = session.answer(question);
  EXPECT_TRUE(view.verdicts.empty());
  EXPECT_CONTAINS(view.html, "tells nothing of other settings");
  EXPECT_CONTAINS(view.html, "data-name=\"decision-curve");
  EXPECT_CONTAINS(view.html, "in the same patients");
  EXPECT_FALSE(has_note_with(view, "Not applied"));
  EXPECT_EQ(view.command.find("--positive-rate"), std::string::npos);
  EXPECT_CONTAINS(session.view(question, "validation").html, "C-statistic");
}

TEST(OneSettingOnThePage, ACaseControlStudyAsksForThePrevalence) {
  const interactive::HeldFiles held =
      testing::holding("study,tp,fp,fn,tn,design\nA,40,9,10,41,case-control\n");
  interactive::Session session(held);
  interactive::Question question;
  EXPECT_TRUE(page_offers(held, question, "prevalence"));
  EXPECT_CONTAINS(testing::refusal([&] { return session.answer(question); }), "prevalence");
  question.entries = {{"prevalence", "5%"}};
  EXPECT_CONTAINS(session.answer(question).html, "data-name=\"decision-curve");
}

TEST(OneSettingOnThePage, IsWhatSwitchingOthersOffLeaves) {
  const interactive::HeldFiles held =
      testing::holding("study,tp,fp,fn,tn\nA,40,9,10,41\nB,30,19,5,80\n");
  interactive::Session session(held);
  interactive::Question question;
  question.entries = {{"without", "off", "B"}};
  const interactive::AnswerView view = session.answer(question);
  EXPECT_TRUE(view.verdicts.empty());
  EXPECT_CONTAINS(view.html, "tells nothing of other settings");
  EXPECT_FALSE(has_note_with(view, "Not applied"));
}

TEST(ValidationOnThePage, PublishedFiguresArePooledAsAsked) {
  const interactive::HeldFiles held = testing::holding_example("simulated-validations");
  interactive::Session session(held);
  interactive::Question question;
  EXPECT_EQ(session.inspection(question).features.scale.scope, interactive::Scope::validation);
  EXPECT_TRUE(page_offers(held, question, "pooling"));
  EXPECT_EQ(session.inspection(question).features.labels.size(), 16U);
  const interactive::AnswerView view = session.answer(question);
  EXPECT_CONTAINS(view.html, "In 16 studies, the c-statistic");
  EXPECT_CONTAINS(view.html, "data-name=\"forest-c-statistic");
  EXPECT_EQ(view.command, "metabenefit report data.csv -o report.html");
  question.entries = {{"pooling", "reml"}, {"without", "off", "Study A"}};
  EXPECT_CONTAINS(session.answer(question).html, "In 15 studies");
  EXPECT_CONTAINS(session.view(question, "diagnostics").html, "Hartung-Knapp");
}

TEST(ValidationOnThePage, EveryOfferedRoleIsOneThatTheReaderTakes) {
  const interactive::HeldFiles held =
      testing::holding("study,zzz,auc,oe,intercept,slope\nA,0.7,0.7,1,0,1\n");
  const std::size_t usual = interactive::role_choices(false).size();
  const auto all = interactive::role_choices(true);
  ASSERT_GT(all.size(), usual);
  for (std::size_t i = usual; i < all.size(); ++i) {
    const std::string role(all[i].role);
    EXPECT_EQ(
        interactive::inspect(held, {.roles = {{"zzz", role}}}).tables.at(0).columns.roles.at(1),
        role);
  }
}

TEST(ValidationOnThePage, RiskGroupsGiveTheirTablesAndForestPlots) {
  const Request request("counts", {{"validation", "true"}});
  std::ostringstream groups;
  write_csv(run(request, testing::holding_example("simulated-centres").read(request)), groups);
  const interactive::HeldFiles held = testing::holding(groups.str());
  interactive::Session session(held);
  const interactive::Question question;
  EXPECT_EQ(session.inspection(question).features.scale.scope, interactive::Scope::validation);
  EXPECT_FALSE(page_offers(held, question, "pooling"));
  EXPECT_EQ(session.inspection(question).features.labels.size(), 15U);
  const interactive::AnswerView view = session.answer(question);
  EXPECT_CONTAINS(view.html, "C-statistic");
  EXPECT_CONTAINS(view.html, "data-name=\"forest-discrimination");
  EXPECT_CONTAINS(session.view(question, "validation").html, "Centre A");
}

}  // namespace
}  // namespace metabenefit
