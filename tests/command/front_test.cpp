#include "metabenefit/front.hpp"

#include "support/support.hpp"

namespace metabenefit {
namespace {

void hand_over(const std::string& example, Analysis& analysis) {
  analysis.read(
      example, false, [] {},
      [&](const files::FileOptions& /*options*/, RowSink& sink) {
        TextSplitter splitter(sink, example);
        splitter.feed(testing::project_text("examples/" + example));
        splitter.finish();
        return "";
      });
}

TEST(Keywords, BecomeArgumentsAsTheirOptionsAreDeclared) {
  Analysis analysis =
      Analysis::of_keywords("benefit", {{"thresholds", {{"low", "0.2"}, {"", "0.5"}}},
                                        {"where", {{"year", "2010"}, {"", "n>9"}}},
                                        {"without", {{"first", "A"}}},
                                        {"by_prevalence", {{"", "TRUE"}}},
                                        {"voi", {{"", "False"}}},
                                        {"threads", {{"", "2"}}}});
  const std::vector<Argument> recorded{{"thresholds", "0.2,0.5"},
                                       {"where", "year=2010"},
                                       {"where", "n>9"},
                                       {"without", "A"},
                                       {"by-prevalence", "true"}};
  EXPECT_EQ(analysis.request().arguments, recorded);
}

TEST(Keywords, AreRefusedByName) {
  const auto refusal = [](const char* command, const char* name, const char* value) {
    return testing::refusal([&] { Analysis::of_keywords(command, {{name, {{"", value}}}}); });
  };
  EXPECT_EQ(refusal("benefit", "colour", "red"), "--colour does not apply to benefit");
  EXPECT_EQ(refusal("accuracy", "save_priors", "a.csv"),
            "--save-priors does not apply to accuracy");
  EXPECT_CONTAINS(refusal("benefit", "threads", "0"), "--threads: 0 is not from 1 to 1,024");
  EXPECT_CONTAINS(refusal("benefit", "voi", "1"), "--voi: ");
}

TEST(Analysis, APollThatThrowsStopsTheRun) {
  struct Interrupt {};
  Analysis analysis("benefit", {{"ess", "1000000"}, {"threads", "2"}});
  hand_over("mammography.csv", analysis);
  EXPECT_THROW(analysis.run_polling([](double /*done*/) { throw Interrupt(); }), Interrupt);
}

TEST(Analysis, RefusesToSavePriorsThatTheRunDoesNotGive) {
  Analysis analysis("benefit", {{"compare", "risk_full,risk_clinical"},
                                {"thresholds", "0.2"},
                                {"ess", "200"},
                                {"save-priors", "priors.csv"}});
  hand_over("simulated-centres.csv", analysis);
  EXPECT_CONTAINS(testing::refusal([&] { analysis.run({}); }), "--save-priors needs");
}

}  // namespace
}  // namespace metabenefit
