// The page with a test that has many cut-offs, and with a risk model's joint curve.
#include <algorithm>
#include <sstream>

#include "interactive/held.hpp"
#include "metabenefit/cutoffs.hpp"
#include "metabenefit/document.hpp"

namespace metabenefit {

using interactive::AnswerView;
using interactive::Question;
using testing::holding;
using testing::holding_example;

namespace {

std::string offered_keys(const interactive::HeldFiles& held, const Question& question = {}) {
  const interactive::Form form = testing::form_of(held, question);
  std::string keys;
  for (const std::string key :
       {"direction", "cutoffs", "audit-cutoff", "at", "customary", "compare", "curve"}) {
    if (testing::control_in(form, key)) keys += (keys.empty() ? "" : " ") + key;
  }
  return keys;
}

// The example's rows with more cells after each; all, or only the last of each study.
std::string example_rows(const std::string& after, bool one_each = false) {
  std::istringstream lines(testing::project_text("examples/simulated-cutoffs.csv"));
  std::map<std::string, std::string> by_study;
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line)) {
    std::string& rows = by_study[line.substr(0, line.find(','))];
    if (one_each) rows.clear();
    rows += line + after + "\n";
  }
  std::string text;
  for (const auto& study : by_study) text += study.second;
  return text;
}

constexpr const char* kLongHeader = "study,cutoff,tp,fp,fn,tn";

TEST(PageOfCutoffs, OffersOnlyTheControlsThatApply) {
  EXPECT_EQ(offered_keys(holding_example("centor")), "");
  EXPECT_EQ(offered_keys(holding_example("simulated-centres")), "compare curve");
  const interactive::HeldFiles marker = holding_example("simulated-cutoffs");
  EXPECT_EQ(offered_keys(marker), "direction audit-cutoff at customary");
  EXPECT_EQ(offered_keys(marker, {.entries = {{"where", "cutoff=50"}}}), "");
  EXPECT_EQ(
      offered_keys(holding_example("simulated-centres"), {.roles = {{"risk_full", "marker"}}}),
      "direction cutoffs audit-cutoff at customary");
  EXPECT_EQ(inspect(marker, Question()).features.labels.size(), 20U);
}

TEST(PageOfCutoffs, TheBestCutoffFollowsTheControlsWithNoNewFit) {
  int signs_of_fitting = 0;
  interactive::Session session(holding_example("simulated-cutoffs"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  Question question;
  const auto best_at = [&](const char* percent) {
    question.threshold = percent;
    const std::string headline = session.answer(question).verdicts.at(0).headline;
    const std::string opening = "The best cut-off is ";
    EXPECT_TRUE(headline.starts_with(opening)) << headline;
    return std::stod(headline.substr(opening.size()));
  };
  // The truth of the example, which its twenty studies give within a tenth or so.
  EXPECT_NEAR(best_at("10"), 31, 4);
  EXPECT_GT(std::exchange(signs_of_fitting, 0), 0);
  EXPECT_NEAR(best_at("50"), 58, 6);
  const double in_general = best_at("20");
  question.diseased = {"10", "200"};
  EXPECT_GT(best_at("20"), in_general + 10);

  question.entries = {{"at", "30, 200", "cutoff"}, {"customary", "60"}};
  const AnswerView named = session.answer(question);
  ASSERT_EQ(named.verdicts.size(), 3U);
  EXPECT_CONTAINS(named.verdicts[1].headline, "At cut-off 30 it");
  EXPECT_CONTAINS(named.verdicts[2].sentence, "in your setting");
  EXPECT_CONTAINS(named.verdicts[2].sentence, "extrapolation");
  EXPECT_CONTAINS(named.html, "customary cut-off, 60,");
  EXPECT_EQ(named.html.find("<h3>The best cut-off"), 0U);
  EXPECT_EQ(named.html.rfind("<h3>The best cut-off"), 0U);
  EXPECT_LT(named.html.find("benefit-by-cutoff-local"), named.html.find("<h3>", 1));
  EXPECT_CONTAINS(named.r_code, "at = \"cutoff=30, 200\"");

  question.entries.clear();
  question.diseased = {};
  question.threshold = "90";
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).sentence, "the evidence ends there");
  question.diseased = {"180", "200"};
  question.threshold = "1";
  EXPECT_EQ(session.answer(question).verdicts.at(0).headline,
            "No cut-off is expected to beat treating everyone");
  EXPECT_EQ(signs_of_fitting, 0);

  question.entries = {{"without", "off", "Study 03"}};
  EXPECT_CONTAINS(session.answer(question).html, "19 studies");
}

TEST(PageOfCutoffs, PositivesNeedACutoffOfTheirOwnAndAgreeWithTheReport) {
  interactive::Session session(holding_example("simulated-cutoffs"));
  Question question{.threshold = "10"};
  question.entries = {{"audit-cutoff", "50"}};
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).sentence, "in a new setting");
  question.positives = {{"30", "100"}};
  question.entries = {{"at", "40", "cutoff"}};
  EXPECT_CONTAINS(testing::refusal([&] { return session.answer(question); }), "audit-cutoff");

  question.entries.push_back({"audit-cutoff", "50"});
  const AnswerView quick = session.answer(question);
  ASSERT_EQ(quick.verdicts.size(), 2U);
  EXPECT_CONTAINS(quick.html, "applicable-region");
  EXPECT_CONTAINS(quick.notes.at(0), "17 studies that report cut-off 50");

  const interactive::Plan plan(question, session.inspection(question));
  const Request request("report", plan.all());
  const Results report = run(request, testing::example("simulated-cutoffs"));
  const BenefitFit& at_40 = report.find<CutoffResult>()->fits[0].featured.fits.at(0);
  EXPECT_NEAR(
      quick.verdicts[1].p_useful,
      at_40.outlooks.back()
          .new_setting.curve[std::ranges::find(plan.thresholds, 0.1) - plan.thresholds.begin()]
          .p_useful.value,
      0.02);

  // No part of the report is missing from the page.
  std::string views;
  const auto offered = interactive::form_for(session.inspection(question), question).views;
  for (const auto& view : offered)
    views += interactive::report_view(report, offered, view.name).html;
  for (const Section& section : sections(report)) {
    if (section.topic == "answer" || section.blocks.empty()) continue;
    EXPECT_CONTAINS(views, "<h2>" + std::string(section.title));
  }
}

TEST(PageOfCutoffs, APlainTestStandsBesideOneWithManyCutoffs) {
  interactive::Session session(holding(kLongHeader + (",test\n" + example_rows(",Marker")) +
                                       "A,1,40,20,10,130,Sign\nB,1,30,25,12,160,Sign\n"
                                       "C,1,22,9,9,70,Sign\n"));
  Question question;
  question.diseased = {"20", "100"};
  question.entries = {{"at", "40", "cutoff"}};
  const AnswerView view = session.answer(question);
  ASSERT_EQ(view.verdicts.size(), 3U);
  EXPECT_CONTAINS(view.verdicts[0].headline, "Marker: The best cut-off is");
  EXPECT_CONTAINS(view.verdicts[2].headline, "Sign: It is");
  EXPECT_CONTAINS(view.verdicts[2].sentence, "in your setting");
  EXPECT_CONTAINS(view.notes.back(), "does not apply to \"Sign\"");
}

TEST(PageOfCutoffs, StudiesWithOneCutoffEachArePooledUntilOneIsNamed) {
  std::string text = kLongHeader + ("\n" + example_rows("", true));
  EXPECT_EQ(offered_keys(holding(text)), "direction audit-cutoff at customary");
  // With a sign, the direction is known.
  text.insert(text.find(',', text.find('\n')) + 1, ">=");
  interactive::Session session(holding(text));
  Question question;
  const std::string pooled = session.answer(question).verdicts.at(0).headline;
  EXPECT_TRUE(pooled.starts_with("It ")) << pooled;
  question.entries = {{"at", "60", "cutoff"}};
  EXPECT_CONTAINS(session.answer(question).verdicts.at(1).headline, "At cut-off 60");
  question.entries.clear();
  EXPECT_EQ(session.answer(question).verdicts.at(0).headline, pooled);
}

TEST(PageOfCutoffs, WithoutCohortsTheUserGivesThePrevalence) {
  interactive::Session session(
      holding(kLongHeader + (",design\n" + example_rows(",case-control"))));
  Question question;
  EXPECT_CONTAINS(testing::refusal([&] { return session.answer(question); }), "needs a prevalence");
  question.diseased = {"20", "100"};
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).sentence, "in your setting");
}

TEST(PageOfCutoffs, AJointCurveServesEveryThresholdsPositives) {
  int signs_of_fitting = 0;
  interactive::Session session(holding_example("simulated-centres"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  Question question{.roles = {{"risk_full", "risk"}}, .entries = {{"curve", "joint"}}};
  EXPECT_CONTAINS(session.answer(question).verdicts.at(0).headline, "risk_full: It is likely");
  signs_of_fitting = 0;
  question.positives = {{"40", "100", "10"}, {"40", "100", "40"}};
  for (const double threshold : {0.1, 0.4}) {
    question.threshold = threshold == 0.1 ? "10" : "40";
    const AnswerView view = session.answer(question);
    EXPECT_CONTAINS(view.verdicts.at(0).sentence, "in your setting");
    EXPECT_CONTAINS(view.command, "--curve joint");
    EXPECT_CONTAINS(view.command, threshold == 0.1 ? "--audit-cutoff 0.1" : "--audit-cutoff 0.4");
    EXPECT_CONTAINS(view.html,
                    threshold == 0.1 ? "applicable-region-0.1" : "applicable-region-0.4");
  }
  EXPECT_EQ(signs_of_fitting, 0);
}

}  // namespace
}  // namespace metabenefit
