#include <cmath>

#include "interactive/held.hpp"
#include "interactive/session.hpp"

namespace metabenefit {
namespace {

TEST(PageRivals, GetControlsOnlyWhereThereAreSeveralTests) {
  const auto choices_for = [](const std::string& example, std::string_view key) {
    const interactive::Inspection seen =
        interactive::inspect(testing::holding_example(example), {});
    for (const interactive::Control& control : interactive::page_controls(seen.features)) {
      if (control.key == key) return control.choices.size();
    }
    return std::size_t{0};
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
  interactive::Question question = testing::first_question(session.held());
  const interactive::AnswerView first = session.answer(question);
  ASSERT_EQ(first.verdicts.size(), 1U);
  EXPECT_CONTAINS(first.verdicts[0].headline, "Ultrasound leads");
  EXPECT_CONTAINS(first.html, "data-name=\"comparison\"");
  EXPECT_GT(std::exchange(signs_of_fitting, 0), 0);
  question.threshold = 0.6;
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).headline, "Rapid test is likely");

  question.threshold = 0.2;
  question.positives = {"240", "400"};
  EXPECT_CONTAINS(testing::refusal([&] { session.answer(question); }), "belong to one test");
  question.options = {{"audited", "Marker"}, {"harm", "Ultrasound=0.03"}};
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
  interactive::Question question = testing::first_question(session.held());
  question.options = {{"compare", "Marker"}};
  EXPECT_CONTAINS(testing::refusal([&] { session.answer(question); }), "two or more");
  question.options = {{"compare", "Marker"}, {"compare", "Ultrasound"}, {"direct", "true"}};
  const interactive::AnswerView view = session.answer(question);
  EXPECT_CONTAINS(view.html, "10 studies");
  EXPECT_CONTAINS(view.command, "--compare Marker,Ultrasound --direct --focus");
  EXPECT_CONTAINS(view.r_code, "direct = TRUE");
}

}  // namespace
}  // namespace metabenefit
