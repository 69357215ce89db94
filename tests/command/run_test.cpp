#include <algorithm>

#include "command/analyses.hpp"
#include "metabenefit/document.hpp"
#include "metabenefit/figure.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

TEST(Commands, EveryRoleIsInOneThatExists) {
  for (const analyses::common::AnalysisSpec& analysis : command::all_analyses()) {
    for (const analyses::common::Role& role : analysis.roles) {
      EXPECT_TRUE(std::any_of(commands().begin(), commands().end(), [&](const CommandSpec& x) {
        return x.name == role.command;
      })) << role.command;
    }
  }
}

struct Errand {
  const char* command;
  const char* file;
  std::vector<Argument> arguments;
  const char* main_figure;
};

TEST(Commands, ShowEveryFigureInASectionAndNeverGoBackInProgress) {
  const std::vector<Argument> one_model{{"risk", "risk_full"}, {"thresholds", "0.2"}};
  const std::vector<Errand> errands{
      {"benefit", "centor", {{"thresholds", "0.2"}, {"ess", "200"}}, "decision-curve"},
      {"accuracy", "simulated-centres", one_model, "summary-roc-0.2"},
      {"validate", "simulated-centres", one_model, "calibration"},
      {"tailor", "centor", {{"positive-rate", "7/83"}, {"ess", "200"}}, "applicable-region"},
      {"report", "simulated-cutoffs", {{"thresholds", "0.2"}, {"ess", "100"}}, "benefit-by-cutoff"},
      {"accuracy", "simulated-cutoffs", {{"ess", "100"}}, "accuracy-by-cutoff"},
      {"report", "simulated-centres", {{"thresholds", "0.2"}, {"ess", "100"}}, "comparison"}};
  for (const auto& [command, file, arguments, main] : errands) {
    SCOPED_TRACE(command);
    Request request(command, arguments);
    request.prepare_figures();
    request.wanted.new_settings = 2000;
    std::vector<double> progress;
    const Results results =
        run(request,
            read_evidence(project_text("examples/" + std::string(file) + ".csv"), request.reading),
            {.progress = [&](double done) { progress.push_back(done); }});
    EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end(),
                               [](double a, double b) { return a < b - 1e-9; }));
    EXPECT_TRUE(progress.empty() || progress.back() <= 1 + 1e-9);

    const std::vector<Section> all = sections(results);
    const std::vector<Figure> drawn = figures(results);
    EXPECT_EQ(main_figure(drawn), main);
    for (const Figure& figure : drawn) {
      EXPECT_TRUE(std::any_of(all.begin(), all.end(), [&](const Section& section) {
        return section.topic == figure.topic;
      })) << figure.name;
    }
  }
}

TEST(Commands, TheLineThatRepeatsARunTellsFlagsFromValues) {
  const Results results = run_command("accuracy", example("fever"),
                                      {{"influence", "false"}, {"ignore", "true"}, {"by", "a b"}});
  EXPECT_EQ(command_line(results), "metabenefit accuracy --ignore true --by \"a b\"");
  EXPECT_EQ(command_line(run_command("accuracy", example("fever"), {{"influence", "true"}})),
            "metabenefit accuracy --influence");
}

TEST(Commands, ThePatientRowsThatACheckShowsEnterNoPage) {
  const Request request("check", {});
  const Results results =
      run(request, read_evidence("centre,died,risk\nA,1,0.12345\nA,0,0.5\n", request.reading));
  EXPECT_CONTAINS(words_of(results), "0.12345");
  std::ostringstream page;
  write_html(results, page);
  EXPECT_EQ(page.str().find("0.12345"), std::string::npos);
}

}  // namespace
}  // namespace metabenefit::testing
