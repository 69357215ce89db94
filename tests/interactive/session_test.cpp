#include "interactive/session.hpp"

#include <fmt/format.h>

#include <cmath>

#include "interactive/held.hpp"

namespace metabenefit {

using interactive::HeldFiles;
using interactive::inspect;
using testing::holding;
using testing::holding_example;

namespace {

std::string planned(const HeldFiles& held, const interactive::Question& question,
                    std::string_view key) {
  for (const auto& [name, value] : interactive::Plan(question, inspect(held, question)).all()) {
    if (name == key) return value;
  }
  return {};
}

// Each study's sensitivity rises with its age.
HeldFiles aged_studies() {
  std::string text = "study,age,ward,tp,fp,fn,tn\n";
  for (int i = 0; i < 12; ++i)
    text += fmt::format("S{},{},{},{},{},{},{}\n", i, 30 + 4 * i, i % 2 == 0 ? "in" : "out",
                        20 + 6 * i, 30 + 7 * (i % 3), 80 - 6 * i, 250 + 9 * (i % 5));
  return holding(text);
}

TEST(Inspection, TheSliderSuitsTheData) {
  const interactive::Form common = testing::form_of(holding_example("centor"));
  EXPECT_EQ(common.stops.front().percent, "1");
  EXPECT_EQ(common.stops[common.place].percent, "20");
  EXPECT_LT(inspect(holding_example("mammography"), {}).features.scale.stops.front(), 0.01);
  EXPECT_EQ(testing::form_of(holding_example("simulated-centres")).stops.front().percent, "1");
  EXPECT_EQ(interactive::stop_at(0.5, false).needless, "1 person");
  EXPECT_EQ(interactive::stop_at(0.0625, true).positives, ", from a risk of 6.25%");
}

TEST(Plan, AThresholdIsTakenAsTypedOrRefused) {
  const HeldFiles patients = holding_example("simulated-centres");
  for (const auto& [typed, meant] :
       {std::pair("30", "0.3"), {"0,7", "0.007"}, {" 33.3 %", "0.333"}})
    EXPECT_EQ(planned(patients, {.threshold = typed}, "focus"), meant);
  for (const char* typed : {"", "0", "100", "low"})
    EXPECT_CONTAINS(testing::refusal([&] { planned(patients, {.threshold = typed}, "focus"); }),
                    "above 0%");

  const HeldFiles counts = holding(
      "centre,risk_threshold,tp,fp,fn,tn\nA,0.07,9,8,1,20\nA,0.3,7,4,3,24\nB,0.07,8,9,2,21\nB,0.3,"
      "6,3,4,27\n");
  EXPECT_EQ(planned(counts, {.threshold = "7"}, "focus"), "0.07");
  EXPECT_CONTAINS(testing::refusal([&] { planned(counts, {.threshold = "25"}, "focus"); }),
                  "no counts at 25%. The nearest are at 30%");
}

TEST(Inspection, ShowsTheRowOfAFaultHoweverFarDownAndAfterItIsMended) {
  std::string text = "study,tp,fp,fn,tn\n";
  for (int i = 1; i <= 6000; ++i) text += fmt::format("S{0},{1},{0},2,40\n", i, i == 5500 ? -1 : 5);
  HeldFiles held = holding(text);
  const interactive::Inspection seen = inspect(held, {});
  ASSERT_TRUE(seen.fault);
  EXPECT_EQ(seen.fault.value().column, "tp");
  EXPECT_EQ(seen.tables.at(0).rows.back().cells[0], "S5500");
  EXPECT_LT(seen.tables[0].rows.size(), 5000U);

  held.edits = {{0, 5501, 1, "7"}};
  const interactive::Inspection mended = inspect(held, {});
  EXPECT_FALSE(mended.fault);
  EXPECT_EQ(mended.tables.at(0).rows.back().cells[1], "-1");
  const Evidence evidence = held.read({"benefit", {}});
  EXPECT_EQ(evidence.tables.at(0).total().tp, 5 * 5999 + 7);
  EXPECT_CONTAINS(evidence.notes.at(0), "1 cell was typed over on the page (row 5501, column 2)");
}

TEST(Inspection, TakesChosenRolesAndListsStudiesThatAreOff) {
  const HeldFiles held = holding("study,hits,fp,fn,tn\nA,9,8,1,20\nB,7,4,3,25\n");
  EXPECT_TRUE(inspect(held, {}).fault);
  const interactive::Inspection seen =
      inspect(held, {.roles = {{"hits", "tp"}}, .entries = {{"without", "off", "A"}}});
  EXPECT_EQ(seen.features.labels, (std::vector<std::string>{"A", "B"}));
}

TEST(Inspection, HeadingsGetARoleThoughTheyAreNoColumn) {
  const HeldFiles held =
      holding("study,tp,fp,fn,tn\nCT\nA,9,8,1,20\nB,7,4,3,25\nMRI\nA,8,7,2,21\nB,6,5,4,24\n");
  EXPECT_EQ(inspect(held, {.roles = {{"heading", "test"}}}).features.tests,
            (std::vector<std::string>{"CT", "MRI"}));
  EXPECT_EQ(inspect(held, {.roles = {{"heading", "test"}}}).other_columns,
            std::vector<std::string>{"heading"});
}

TEST(Plan, ARiskModelsPositivesHoldAtOneThreshold) {
  const HeldFiles held = holding_example("simulated-centres");
  interactive::Question question{.entries = {{"test", "risk_full"}, {"thresholds", "0.1,0.3"}},
                                 .positives = {{" 7", "83", "30"}},
                                 .threshold = "10"};
  EXPECT_EQ(planned(held, question, "thresholds"), "0.1,0.3");
  EXPECT_EQ(planned(held, question, "positive-rate"), "");
  question.threshold = "30";
  EXPECT_EQ(planned(held, question, "thresholds"), "0.3");
  EXPECT_EQ(planned(held, question, "positive-rate"), "7/83");
  question.positives[0].whole = "";
  EXPECT_CONTAINS(testing::refusal([&] { planned(held, question, "focus"); }), "both numbers");
}

TEST(Session, AThresholdOffTheCurveIsFittedAndJoinsIt) {
  interactive::Session session(holding_example("simulated-centres"));
  const interactive::AnswerView view =
      session.answer({.entries = {{"thresholds", "0.1,0.4"}}, .threshold = "23"});
  const Results expected = testing::run_command(
      "benefit", holding_example("simulated-centres").read({"benefit", {{"thresholds", "0.23"}}}),
      {{"ess", "4000"}});
  ASSERT_EQ(view.verdicts.size(), 3U);
  const Estimate chance =
      testing::find_one(expected, {"p_useful", "new", 0.23, "", "", "risk_full"});
  EXPECT_NEAR(view.verdicts[1].p_useful, chance.value, 4 * std::sqrt(2.0) * chance.mcse + 1e-3);
  EXPECT_CONTAINS(view.command, "--thresholds 0.1,0.23,0.4");
  EXPECT_CONTAINS(view.html, "data-name=\"decision-curve");
}

TEST(Session, CovariatesSubgroupsAndKnownPrevalencesHaveTheirOwnVerdicts) {
  interactive::Session session(aged_studies());
  interactive::Question question{
      .entries = {{"ess", "2000"}, {"covariate", "on", "age"}, {"at", "74", "age"}},
      .threshold = "40"};
  const interactive::AnswerView old = session.answer(question);
  ASSERT_EQ(old.verdicts.size(), 1U);
  EXPECT_CONTAINS(old.verdicts[0].headline, "age=74");
  question.entries[2].value = "30";
  EXPECT_GT(old.verdicts[0].p_useful, session.answer(question).verdicts.at(0).p_useful + 0.3);
  EXPECT_CONTAINS(session.view(question, "differences").html, "odds ratios");

  question.entries = {{"ess", "2000"}, {"by", "ward"}};
  EXPECT_CONTAINS(session.answer(question).verdicts.at(1).headline, "ward=out");

  question.entries = {{"ess", "2000"}, {"prevalence", "2%, 40%"}};
  const interactive::AnswerView known = session.answer(question);
  ASSERT_EQ(known.verdicts.size(), 2U);
  EXPECT_CONTAINS(known.verdicts[0].headline, "At a prevalence of 2%: It");
  EXPECT_LT(known.verdicts[0].p_useful, known.verdicts[1].p_useful);
  question.diseased = {"5", "45"};
  EXPECT_CONTAINS(testing::refusal([&] { session.answer(question); }), "not both");
}

TEST(Session, TheirThresholdMovesWithNoNewFitToWhatANewFitWouldSay) {
  const std::vector<std::pair<HeldFiles, interactive::Entry>> cases{
      {aged_studies(), {"covariate", "on", "age"}},
      {aged_studies(), {"by", "ward"}},
      {aged_studies(), {"prevalence", "2%, 40%"}},
      {holding_example("simulated-network"), {"prevalence", "10%"}}};
  for (const auto& [files, entry] : cases) {
    int signs_of_fitting = 0;
    interactive::Session session(files, {.progress = [&](double) { ++signs_of_fitting; }});
    interactive::Question question{.entries = {{"ess", "300"}, entry}, .threshold = "40"};
    const std::string before = session.answer(question).html;
    signs_of_fitting = 0;
    question.threshold = "10";
    const interactive::AnswerView moved = session.answer(question);
    EXPECT_EQ(signs_of_fitting, 0) << entry.key;
    const interactive::AnswerView fresh = interactive::Session(files).answer(question);
    EXPECT_TRUE(moved.html == fresh.html && moved.html != before) << entry.key;
    EXPECT_EQ(moved.verdicts.back().sentence, fresh.verdicts.back().sentence);
  }
}

TEST(Session, LocalCountsChangeWithNoNewFitToWhatANewSessionWouldSay) {
  const std::vector<std::pair<HeldFiles, std::vector<interactive::Entry>>> cases{
      {aged_studies(), {{"covariate", "on", "age"}, {"at", "74", "age"}}},
      {aged_studies(), {{"by", "ward"}}},
      {holding_example("simulated-centres"), {{"thresholds", "0.1,0.4"}}}};
  for (const auto& [files, entries] : cases) {
    int signs_of_fitting = 0;
    interactive::Session session(files, {.progress = [&](double) { ++signs_of_fitting; }});
    interactive::Question question{.entries = entries, .threshold = "40"};
    question.entries.push_back({"ess", "1000"});
    question.diseased = {"10", "100"};
    const std::string before = session.answer(question).html;
    signs_of_fitting = 0;
    question.diseased = {"60", "100"};
    const interactive::AnswerView moved = session.answer(question);
    EXPECT_EQ(signs_of_fitting, 0) << entries[0].key;
    const interactive::AnswerView fresh = interactive::Session(files).answer(question);
    EXPECT_TRUE(moved.html == fresh.html && moved.html != before) << entries[0].key;
    EXPECT_EQ(moved.notes, fresh.notes);
  }
}

TEST(Session, TheLocalVerdictAtACovariateIsTheProgramsOwn) {
  const HeldFiles files = aged_studies();
  interactive::Question question{.entries = {{"covariate", "on", "age"}, {"at", "50", "age"}},
                                 .threshold = "40"};
  question.diseased = {"20", "100"};
  const interactive::VerdictCard card =
      interactive::Session(files).answer(question).verdicts.back();
  const Request request = files.request(
      "benefit",
      {{"covariate", "age"}, {"at", "age=50"}, {"thresholds", "0.4"}, {"prevalence", "20/100"}});
  const Results results = run(request, files.read(request));
  const Outlook& own = results.find<BenefitRegression>()->predictions.fits[0].outlooks.back();
  ASSERT_TRUE(card.is_local && own.local);
  EXPECT_NEAR(card.p_useful, own.new_setting.curve[0].p_useful.value, 0.025);
}

TEST(Session, APosteriorIsSavedAndTakenAsAPrior) {
  HeldFiles held = holding_example("fever");
  interactive::Question question{.entries = {{"ess", "1000"}}};
  held.prior = testing::held_file(
      "earlier.csv", interactive::Session(held).download(question, "priors.csv").content);
  interactive::Session session(held);
  const double weak = session.answer(question).verdicts.at(0).p_useful;
  question.entries.push_back({"prior", "earlier.csv"});
  const interactive::AnswerView view = session.answer(question);
  EXPECT_NE(view.verdicts.at(0).p_useful, weak);
  EXPECT_CONTAINS(view.command, "report data.csv --prior earlier.csv ");
}

TEST(Session, AHospitalTurnsItsRowsIntoCountsUnderItsName) {
  interactive::Session session(holding("outcome,risk\n1,0.4\n0,0.2\n0,0.35\n"));
  const interactive::Question question{
      .entries = {{"centre-name", "North"}, {"thresholds", "0.3"}}};
  EXPECT_EQ(session.download(question, "counts.csv").content,
            "centre,test,risk_threshold,tp,fp,fn,tn\nNorth,risk,0.3,1,1,0,1\n");
}

TEST(Session, FitsAgainOnlyWhenItMust) {
  int signs_of_fitting = 0;
  interactive::Session session(holding_example("centor"),
                               {.progress = [&](double) { ++signs_of_fitting; }});
  interactive::Question question;
  const interactive::AnswerView general = session.answer(question);
  EXPECT_CONTAINS(general.verdicts.at(0).sentence, "in a new setting is");
  EXPECT_GT(std::exchange(signs_of_fitting, 0), 0);

  question.positives = {{"7", "83"}};
  const interactive::AnswerView local = session.answer(question);
  EXPECT_CONTAINS(local.verdicts.at(0).sentence, "in your setting is");
  EXPECT_CONTAINS(local.html, "applicable-region");
  EXPECT_CONTAINS(local.command, "--positive-rate 7/83");
  question.threshold = "1";
  EXPECT_EQ(session.answer(question).verdicts.at(0).headline, "It is unlikely to help");
  question.positives = {{"90", "83"}};
  EXPECT_THROW(session.answer(question), InputError);
  question.positives = {{"7", "83"}};
  question.threshold = "20";
  EXPECT_EQ(session.answer(question).html, local.html);
  EXPECT_EQ(signs_of_fitting, 0);

  question.entries = {{"without", "off", "Fine 2012"}};
  EXPECT_CONTAINS(session.answer(question).html, "11 studies");
  EXPECT_GT(signs_of_fitting, 0);
}

TEST(Session, OffersOnlyViewsAndFilesThatItCanMake) {
  interactive::Session session(holding_example("centor"));
  const interactive::Question question{.entries = {{"ess", "500"}}, .positives = {{"7", "83"}}};
  const interactive::Form form = interactive::form_for(session.inspection(question), question);
  EXPECT_EQ(form.views.size(), 6U);
  for (const interactive::ViewOffer& view : form.views)
    EXPECT_CONTAINS(session.view(question, view.name).html, "<h2>");
  for (const interactive::DownloadOffer& offer : form.downloads) {
    const interactive::Download file = session.download(question, offer.name);
    EXPECT_NE(file.content.empty(), file.members.empty()) << offer.name;
  }
  EXPECT_CONTAINS(session.download(question, "report.html").content, "metabenefit report data.csv");
}

}  // namespace
}  // namespace metabenefit
