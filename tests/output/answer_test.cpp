#include <nlohmann/json.hpp>
#include <sstream>

#include "analyses/benefit/verdicts.hpp"
#include "metabenefit/document.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Results quick_benefit(const Evidence& evidence, std::vector<Argument> arguments = {}) {
  arguments.push_back({"ess", "500"});
  return run_command("benefit", evidence, arguments, 2);
}

std::string opening_of(const Results& results) {
  std::string text;
  const std::vector<Section> all = sections(results);
  for (const Block& block : all.front().blocks) {
    if (const auto* heading = std::get_if<Heading>(&block)) text += "# " + heading->text + "\n";
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) text += paragraph->text + "\n";
  }
  return text;
}

nlohmann::json settings_of(const Results& results) {
  std::ostringstream out;
  write_json(results, out);
  return nlohmann::json::parse(out.str())["settings"];
}

TEST(Answer, IsForThePrevalencesThatWereGiven) {
  const std::string text = opening_of(
      quick_benefit(example("fever"), {{"prevalence", "0.1,0.5"}, {"thresholds", "0.5"}}));
  EXPECT_TRUE(text.starts_with("# The test where the prevalence is 10.0%")) << text;
  EXPECT_CONTAINS(text, "# The test where the prevalence is 50.0%");
  EXPECT_EQ(text.find("typical setting"), std::string::npos);
  EXPECT_LT(text.rfind("extrapolation"), text.find("prevalence is 50.0%"));
  EXPECT_CONTAINS(text, "an extrapolation, beyond the prevalences");
  EXPECT_CONTAINS(text, "At 0.5, you would treat 1 person needlessly");
}

TEST(Answer, IsForTheCovariateValuesThatWereGiven) {
  const Evidence evidence = read_evidence(project_text("tests/fixtures/rivals.csv"),
                                          {.where = {{"test", "A"}}, .covariates = {"age"}});
  const std::string text = opening_of(
      quick_benefit(evidence, {{"covariate", "age"}, {"at", "age=95"}, {"thresholds", "0.2"}}));
  EXPECT_TRUE(text.starts_with("# \"A [at age=95]\"")) << text;
  EXPECT_CONTAINS(text, "beyond the covariate values");
}

TEST(Answer, SaysWhatItRestsOn) {
  Evidence evidence = example("centor");
  evidence.tables[0].studies[0].quality = "lhllllh";
  evidence.tables[0].studies[1].quality = "llllhhh";
  EXPECT_CONTAINS(
      opening_of(quick_benefit(evidence, {{"positive-rate", "7/83"}, {"thresholds", "0.2"}})),
      "This rests on 12 studies (1 at high risk of bias, 10 not rated) and takes the reference "
      "standard as perfect; the local estimate is this software's own method, which has not been "
      "peer reviewed.");
}

TEST(Answer, HasOneExampleThresholdForAllTests) {
  Evidence evidence{{example("fever").tables[0], example("phq9").tables[0]}};
  evidence.tables[0].test = "A";
  evidence.tables[1].test = "B";
  const Results results = quick_benefit(evidence, {{"thresholds", "0.05:0.6:0.05"}});
  const std::string text = opening_of(results);
  EXPECT_LT(text.find("Likely to help at"), text.find("As an example only, at 0.1,"));
  EXPECT_CONTAINS(text.substr(text.find("# \"B\"")), "As an example only, at 0.1,");
  EXPECT_EQ(settings_of(results)["focus"], 0.1);
}

TEST(Answer, ARareConditionGetsLowThresholdsAndEveryCell) {
  const Results results = quick_benefit(example("mammography"));
  EXPECT_EQ(find_all(results, {"p_useful", "new", 0.002}).size(), 1U);
  EXPECT_CONTAINS(opening_of(results), "Of 10,000 patients");
  EXPECT_EQ(opening_of(results).find("misses 0"), std::string::npos);
}

TEST(Answer, NoiseNeitherSplitsNorMakesARange) {
  const auto likely = [](const std::vector<double>& values, double step) {
    analyses::benefit::Chances chances;
    for (const double value : values)
      chances.push_back(
          {step * static_cast<double>(chances.size()), {.value = value, .mcse = 0.002}});
    return analyses::benefit::places_with(Verdict::recommend, chances).size();
  };
  EXPECT_EQ(likely({0.8, 0.93, 0.899, 0.901, 0.897, 0.92, 0.8}, 0.01), 5U);
  EXPECT_EQ(likely({0.8, 0.899, 0.901, 0.898, 0.902, 0.8}, 0.01), 0U);
  EXPECT_EQ(likely({0.93, 0.88, 0.93}, 0.01), 2U);
  EXPECT_EQ(likely({0.93, 0.899, 0.93}, 0.1), 2U);
  EXPECT_FALSE(analyses::benefit::verdicts_differ({.value = 0.899, .mcse = 0.002},
                                                  {.value = 0.901, .mcse = 0.002}));
  EXPECT_TRUE(analyses::benefit::verdicts_differ({.value = 0.88, .mcse = 0.002},
                                                 {.value = 0.901, .mcse = 0.002}));
}

TEST(Answer, TailorAndBenefitDoubtTheSameLocalNumbers) {
  for (const char* command : {"tailor", "benefit"}) {
    const Results results =
        run_command(command, example("fever"),
                    {{"positive-rate", "8/200"}, {"prevalence", "120/200"}, {"ess", "4000"}}, 2);
    EXPECT_CONTAINS(joined(results.notes()), "pull against each other");
    EXPECT_CONTAINS(words_of(results), "your numbers conflict with the studies");
  }
}

TEST(Answer, AReportKeepsItsModelsApart) {
  Evidence evidence = example("centor");
  evidence.tables[0].studies.resize(5);
  const Results results = run_command(
      "report", evidence, {{"prevalence", "5/45"}, {"thresholds", "0.2"}, {"ess", "500"}}, 2);
  const nlohmann::json settings = settings_of(results);
  EXPECT_TRUE(settings["prevalences"].empty());
  EXPECT_EQ(settings["prevalence"], "5/45");
  EXPECT_EQ(settings["ml_prevalences"][0], 5 / 45.0);
  EXPECT_CONTAINS(words_of(results), "These are the maximum-likelihood estimates");
}

}  // namespace
}  // namespace metabenefit::testing
