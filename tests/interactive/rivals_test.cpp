#include <cmath>

#include "interactive/held.hpp"

namespace metabenefit {
namespace {

TEST(PageRivals, GetControlsOnlyWhereThereAreSeveralTests) {
  const auto choices_for = [](const std::string& example, std::string_view key) {
    return testing::choices_in(
        testing::form_of(testing::holding_example(example), {.positives = {{"7", "83"}}}), key);
  };
  EXPECT_EQ(choices_for("simulated-network", "compare"), 5U);
  EXPECT_EQ(choices_for("simulated-network", "harm"), 5U);
  EXPECT_EQ(choices_for("simulated-network", interactive::kAudited), 6U);
  EXPECT_EQ(choices_for("centor", interactive::kAudited), 0U);
}

TEST(PageRivals, TheRankingFollowsThresholdCountsAndHarmsWithNoNewFit) {
  int signs_of_fitting = 0;
  interactive::Session session(testing::holding_example("simulated-network"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  interactive::Question question;
  const interactive::AnswerView first = session.answer(question);
  ASSERT_EQ(first.verdicts.size(), 1U);
  EXPECT_CONTAINS(first.verdicts[0].headline, "Ultrasound leads");
  EXPECT_CONTAINS(first.html, "data-name=\"comparison\"");
  EXPECT_GT(std::exchange(signs_of_fitting, 0), 0);
  question.threshold = "60";
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).headline, "Rapid test is likely");

  question.threshold = "20";
  question.positives = {{"240", "400"}};
  EXPECT_CONTAINS(testing::refusal([&] { session.answer(question); }), "belong to one test");
  question.entries = {{"audited", "Marker"}, {"harm", "0.03", "Ultrasound"}};
  const interactive::AnswerView local = session.answer(question);
  EXPECT_EQ(signs_of_fitting, 0);
  EXPECT_CONTAINS(local.command, "Marker=240/400");
  const interactive::VerdictCard& card = local.verdicts.at(0);
  EXPECT_TRUE(card.is_local);

  const Results fitted = testing::run_command("benefit", testing::example("simulated-network"),
                                              {{"compare", "all"},
                                               {"thresholds", "0.2"},
                                               {"positive-rate", "Marker=240/400"},
                                               {"harm", "Ultrasound=0.03"},
                                               {"ess", "2000"}});
  EXPECT_CONTAINS(card.headline, "Marker");
  const Estimate best = testing::find_one(fitted, {"p_best", "new", 0.2, "local", "", "Marker"});
  EXPECT_NEAR(card.p_useful, best.value, 4 * std::hypot(best.mcse, std::sqrt(0.25 / 4000)));
}

TEST(PageRivals, AChoiceOfTestsReachesTheFitAndTheCode) {
  interactive::Session session(testing::holding_example("simulated-network"));
  interactive::Question question;
  for (const char* test : {"Rapid test", "Symptoms", "X-ray", "Ultrasound"})
    question.entries.push_back({"compare", "off", test});
  EXPECT_CONTAINS(testing::refusal([&] { session.answer(question); }), "two or more");
  question.entries.back() = {"direct", "true"};
  const interactive::AnswerView view = session.answer(question);
  EXPECT_CONTAINS(view.html, "10 studies");
  EXPECT_CONTAINS(view.command, "--compare Marker,Ultrasound --direct --focus");
  EXPECT_CONTAINS(view.r_code, "direct = TRUE");
}

TEST(PageRivals, OneTestCanBePickedFromRowsOrFromColumns) {
  interactive::Session studies(testing::holding_example("simulated-network"));
  // What was said of the comparison is kept, and not used.
  const interactive::Question marker{
      .entries = {{"test", "Marker"}, {"harm", "0.03", "X-ray"}, {"direct", "true"}},
      .positives = {{"40", "100"}}};
  const interactive::AnswerView view = studies.answer(marker);
  ASSERT_EQ(view.verdicts.size(), 1U);
  EXPECT_TRUE(view.verdicts[0].headline.starts_with("Marker: It "));
  EXPECT_CONTAINS(view.command, "data.csv --where test=Marker --thresholds");
  EXPECT_CONTAINS(view.command, "--ess 15000 --positive-rate 40/100 --focus");
  EXPECT_EQ(studies.inspection(marker).features.tests.size(), 5U);

  interactive::Session patients(testing::holding_example("simulated-centres"));
  const interactive::AnswerView model =
      patients.answer({.entries = {{"test", "risk_clinical"}, {"thresholds", "0.2"}}});
  ASSERT_EQ(model.verdicts.size(), 1U);
  EXPECT_CONTAINS(model.command, "--risk risk_clinical --thresholds");
}

}  // namespace
}  // namespace metabenefit
