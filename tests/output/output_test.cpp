#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "analyses/benefit/words.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using analyses::benefit::chance;

namespace {

Results quick_fever() {
  return run_command("benefit", example("fever"), {{"thresholds", "0.05,0.2,0.5"}, {"ess", "500"}});
}

TEST(Output, JsonHoldsTheSettingsAndTheSameTableAsCsv) {
  const Results results = quick_fever();
  std::ostringstream out;
  write_json(results, out);
  const nlohmann::json json = nlohmann::json::parse(out.str());
  EXPECT_EQ(json["format_version"], 1);
  EXPECT_EQ(json["settings"]["seed"], 1);
  EXPECT_EQ(json["settings"]["prior"], "weak");
  EXPECT_EQ(json["fits"][0]["prior"]["tau2_sensitivity"]["distribution"], "halfnormal");
  std::vector<Record> table = parse_csv(csv_of(results));
  ASSERT_EQ(json["results"].size(), table.size());
  for (std::size_t i = 0; i < table.size(); ++i) {
    EXPECT_EQ(json["results"][i]["quantity"], table[i]["quantity"]);
    EXPECT_FLOAT_EQ(json["results"][i]["estimate"].get<float>(), std::stof(table[i]["estimate"]));
  }
}

TEST(Output, TextGivesTheVerdictAtEachThreshold) {
  const std::string text = words_of(quick_fever());
  EXPECT_CONTAINS(text, "11 studies, 2,323 patients");
  EXPECT_CONTAINS(text, "Likely to help at threshold 0.5:");
  EXPECT_CONTAINS(text, "Unlikely to help at threshold 0.05:");
  EXPECT_CONTAINS(text, "At threshold 0.2 it depends on the setting");
}

TEST(Output, AChanceIsNeverRoundedAcrossAVerdictsCut) {
  EXPECT_EQ(chance(0.8999), "89.9%");
  EXPECT_EQ(chance(0.9004), "90%");
  EXPECT_EQ(chance(0.1001), "10.1%");
  EXPECT_EQ(chance(1), ">99%");
}

TEST(Output, LabelsStayTextInSpreadsheetsAndTerminals) {
  const Evidence evidence = read_evidence(
      "study,test,tp,fp,fn,tn\n=1+1,\x1b[31m\u009bx,5,1,2,9\n\"@a,\"\"b\"\"\",\x1b[31m\u009bx,7,2,"
      "2,20\n");
  const Results results = run_command("benefit", evidence, {{"thresholds", "0.2"}, {"ess", "200"}});
  EXPECT_CONTAINS(csv_of(results), ",study,'=1+1,");
  EXPECT_CONTAINS(csv_of(results), ",study,\"'@a,\"\"b\"\"\",");
  EXPECT_CONTAINS(words_of(results), "\\x1b[31m\\x9bx");
  EXPECT_EQ((words_of(results) + csv_of(results)).find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace metabenefit::testing
