#include "interactive/session.hpp"

#include "interactive/held.hpp"

namespace metabenefit {

using interactive::HeldFiles;
using interactive::inspect;
using testing::first_question;
using testing::holding;
using testing::holding_example;

namespace {

std::string value_among(const std::vector<Argument>& arguments, std::string_view key) {
  for (const auto& [name, value] : arguments) {
    if (name == key) return value;
  }
  return {};
}

TEST(Inspection, TheSliderSuitsTheData) {
  const interactive::ThresholdScale common = inspect(holding_example("centor"), {}).scale;
  EXPECT_FALSE(common.of_risk_model);
  EXPECT_EQ(common.stops.front(), 0.01);
  EXPECT_EQ(common.stops[common.nearest({})], 0.2);
  EXPECT_EQ(common.stops[common.nearest(0.99)], 0.9);
  EXPECT_LT(inspect(holding_example("mammography"), {}).scale.stops.front(), 0.01);

  const interactive::ThresholdScale patients =
      inspect(holding_example("simulated-centres"), {}).scale;
  EXPECT_TRUE(patients.of_risk_model);
  EXPECT_EQ(patients.stops.size(), 7U);
  const char* counts = "centre,risk_threshold,tp,fp,fn,tn\nA,0.15,9,8,1,20\nA,0.3,7,4,3,24\n";
  EXPECT_EQ(inspect(holding(counts), {}).scale.stops, (std::vector{0.15, 0.3}));

  EXPECT_EQ(interactive::stop_words(0.5, false).needless, "1 person");
  EXPECT_EQ(interactive::stop_words(0.0625, true).positives, ", from a risk of 6.25%");
}

TEST(Inspection, ShowsTheRowOfAFaultHoweverFarDown) {
  std::string text = "study,tp,fp,fn,tn\n";
  for (int i = 1; i <= 300; ++i)
    text += "S" + std::to_string(i) + (i == 250 ? ",-1," : ",5,") + std::to_string(i) + ",2,40\n";
  const interactive::Inspection seen = inspect(holding(text), {});
  ASSERT_TRUE(seen.fault);
  EXPECT_EQ(seen.fault.value().column, "tp");
  EXPECT_EQ(seen.rows.back().cells[0], "S250");
  EXPECT_LT(seen.rows.size(), 200U);
}

TEST(Inspection, TakesChosenRolesAndListsStudiesThatAreOff) {
  const HeldFiles held = holding("study,hits,fp,fn,tn\nA,9,8,1,20\nB,7,4,3,25\n");
  EXPECT_TRUE(inspect(held, {}).fault);
  const interactive::Inspection seen =
      inspect(held, {.roles = {{"hits", "tp"}}, .options = {{"without", "A"}}});
  EXPECT_EQ(seen.labels, (std::vector<std::string>{"A", "B"}));
}

TEST(Plan, ARiskModelsPositivesHoldAtOneThreshold) {
  interactive::Question question{
      .diseased = {"5", "45"}, .threshold = 0.3, .scale = {{0.1, 0.3}, true}};
  EXPECT_EQ(value_among(interactive::Plan(question).fit, "thresholds"), "0.1,0.3");
  question.positives = {" 7", "83"};
  EXPECT_EQ(value_among(interactive::Plan(question).fit, "thresholds"), "0.3");
  EXPECT_EQ(value_among(interactive::Plan(question).local, "positive-rate"), "7/83");
  question.positives.whole = "";
  EXPECT_CONTAINS(testing::refusal([&] { return interactive::Plan(question); }), "both numbers");
}

TEST(Session, FitsAgainOnlyWhenItMust) {
  int signs_of_fitting = 0;
  interactive::Session session(holding_example("centor"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  interactive::Question question = first_question(session.held());
  const interactive::AnswerView general = session.answer(question);
  EXPECT_CONTAINS(general.verdicts.at(0).sentence, "in a new setting is");
  EXPECT_GT(std::exchange(signs_of_fitting, 0), 0);

  question.positives = {"7", "83"};
  const interactive::AnswerView local = session.answer(question);
  EXPECT_CONTAINS(local.verdicts.at(0).sentence, "in your setting is");
  EXPECT_CONTAINS(local.html, "applicable-region");
  EXPECT_CONTAINS(local.command, "--positive-rate 7/83");
  question.threshold = 0.01;
  EXPECT_EQ(session.answer(question).verdicts.at(0).headline, "It is unlikely to help");
  question.positives = {"90", "83"};
  EXPECT_THROW(session.answer(question), InputError);
  question.positives = {"7", "83"};
  question.threshold = 0.2;
  EXPECT_EQ(session.answer(question).html, local.html);
  EXPECT_EQ(signs_of_fitting, 0);

  question.options = {{"without", "Fine 2012"}};
  EXPECT_CONTAINS(session.answer(question).html, "11 studies");
  EXPECT_GT(signs_of_fitting, 0);
}

TEST(Session, AViewWithNothingToShowSaysWhy) {
  const interactive::Session session(holding_example("centor"));
  const interactive::ReportView view = session.report(first_question(session.held()));
  EXPECT_CONTAINS(view.html.at("accuracy"), "<h2>Accuracy");
  EXPECT_CONTAINS(view.html.at("validation"), "needs patient rows");
  EXPECT_CONTAINS(view.page, "metabenefit report data.csv");
}

}  // namespace
}  // namespace metabenefit
