#include <cmath>

#include "analyses/reference/review.hpp"
#include "interactive/held.hpp"

namespace metabenefit {
namespace {

TEST(PageOfReferences, HasABoxForEachKindAndNoneForManyCutoffs) {
  const auto boxes_for = [](const std::string& example) {
    const auto control = testing::control_in(testing::form_of(testing::holding_example(example)),
                                             "reference-sensitivity");
    return control ? std::max<std::size_t>(control->choices.size(), 1) : 0;
  };
  EXPECT_EQ(boxes_for("simulated-reference"), 2U);
  EXPECT_EQ(boxes_for("centor"), 1U);
  EXPECT_EQ(boxes_for("simulated-cutoffs"), 0U);
}

TEST(PageOfReferences, LocalCountsNeedNoNewFitAndAgreeWithTheProgram) {
  int signs_of_fitting = 0;
  interactive::Session session(testing::holding_example("centor"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  interactive::Question question;
  question.threshold = "20";
  question.entries = {{"reference-sensitivity", "80%:95%"}, {"reference-specificity", "0.98"}};
  EXPECT_CONTAINS(session.answer(question).html, "if the reference is perfect");
  signs_of_fitting = 0;
  question.diseased = {"5", "45"};
  question.entries.push_back({"tipping", "true"});
  const interactive::AnswerView local = session.answer(question);
  EXPECT_EQ(signs_of_fitting, 0);
  EXPECT_CONTAINS(local.html, "P(useful) in your setting is");
  EXPECT_CONTAINS(local.r_code, "tipping = TRUE");
  const Estimate chance =
      testing::of_test(testing::run_command("benefit", testing::example("centor"),
                                            {{"reference-sensitivity", "80%:95%"},
                                             {"reference-specificity", "0.98"},
                                             {"prevalence", "5/45"},
                                             {"thresholds", "0.2"},
                                             {"ess", "4000"}}),
                       {"p_useful", "new", 0.2, "local"});
  EXPECT_NEAR(local.verdicts.at(0).p_useful, chance.value,
              4 * std::hypot(chance.mcse, std::sqrt(0.25 / 4000)));
}

}  // namespace
}  // namespace metabenefit
