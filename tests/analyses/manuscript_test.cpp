// The summary of findings, the sensitivity analyses and the arrangement of forest plots.
#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "metabenefit/document.hpp"
#include "metabenefit/figure.hpp"
#include "support/support.hpp"
#include "text/join.hpp"

namespace metabenefit::testing {
namespace {

Results quick_report(const Evidence& evidence, std::vector<Argument> arguments) {
  arguments.push_back({"ess", "2000"});
  return run_command("report", evidence, arguments, 2);
}

std::string section_text(const Results& results, const std::string& topic) {
  std::string text;
  for (const Section& section : sections(results)) {
    for (const Block& block : section.topic == topic ? section.blocks : Document()) {
      if (const auto* paragraph = std::get_if<Paragraph>(&block)) text += paragraph->text + "\n";
      const auto* table = std::get_if<Table>(&block);
      if (table == nullptr) continue;
      text += fmt::format("{}\n", fmt::join(table->header, "|"));
      for (const auto& row : table->rows) text += fmt::format("{}\n", fmt::join(row, "|"));
      text += joined(table->notes);
    }
  }
  return text;
}

void expect_within_noise(const Estimate& a, const Estimate& b) {
  EXPECT_NEAR(a.value, b.value, 4 * std::hypot(a.mcse, b.mcse));
}

// Six sound studies of a useless test, and twelve biased ones that make it look excellent.
Evidence flattered_test() {
  std::string text = "study,tp,fp,fn,tn,rob_PS,ac_PS,region\n";
  for (int i = 0; i < 18; ++i) {
    text += i < 6 ? fmt::format("Sound {},{},{},50,100,low,low,north\n", i, 48 + i, 97 + i)
                  : fmt::format("Biased {},{},{},3,{},high,unclear,south\n", i, 90 + i, 2 + i % 4,
                                180 + 2 * i);
  }
  return read_evidence(text, {.keep_details = true});
}

TEST(Findings, AreThoseOfTheSamePrevalencesAskedForAndFollowFromTheRates) {
  const Results unasked = quick_report(example("fever"), {{"thresholds", "0.5"}});
  // The median of the eleven studies' own prevalences.
  std::vector<double> seen;
  for (const Study& x : unasked.evidence.tables[0].studies)
    seen.push_back(x.estimated().diseased() / x.estimated().patients());
  std::ranges::sort(seen);
  const double median = std::round(100 * seen[5]) / 100;
  const std::string given = fmt::format("prevalence={}", median);
  const Results direct = run_command(
      "benefit", example("fever"), {{"thresholds", "0.5"}, {"prevalence", fmt::to_string(median)}});
  for (const std::string cell : {"tp_per_1000", "fp_per_1000", "net_benefit"})
    expect_within_noise(find_one(unasked, {.quantity = cell, .given = given}),
                        find_one(direct, {.quantity = cell, .given = given}));
  EXPECT_NEAR(find_one(unasked, {.quantity = "tp_per_1000", .given = given}).value,
              1000 * median * find_one(unasked, {.quantity = "sensitivity", .given = given}).value,
              1e-6);
  EXPECT_CONTAINS(section_text(unasked, "findings"),
                  fmt::format("|Prevalence {:g}%|", 100 * median));
}

TEST(Findings, CoverTheTruthOfSimulatedReviewsOfARareCondition) {
  std::mt19937 random(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
  const auto rate = [&](double logit, double sd) {
    const double normal = std::sqrt(-2 * std::log(uniform())) * std::cos(6.283185307 * uniform());
    return 1 / (1 + std::exp(-logit - sd * normal));
  };
  constexpr int kReviews = 12;
  int covered = 0;
  for (int review = 0; review < kReviews; ++review) {
    Evidence evidence{.tables = {{}}};
    for (int i = 0; i < 8; ++i) {
      const std::array truth{rate(-3, 0.4), rate(1.5, 0.4), rate(2, 0.4)};
      Counts n;
      for (int patient = 0; patient < (i == 0 ? 3000 : 150); ++patient)
        ++(uniform() < truth[0] ? (uniform() < truth[1] ? n.tp : n.fn)
                                : (uniform() < truth[2] ? n.tn : n.fp));
      evidence.tables[0].studies.push_back({std::to_string(i), n, n.diseased() > 0});
    }
    const Results results = run_command(
        "report", evidence, {{"thresholds", "0.05"}, {"prevalence", "0.05"}, {"ess", "300"}}, 2);
    for (const auto& [cell, truth] : {std::pair("tp_per_1000", 50 / (1 + std::exp(-1.5))),
                                      {"fp_per_1000", 950 / (1 + std::exp(2.0))}}) {
      const Estimate x = find_one(results, {.quantity = cell, .given = "prevalence=0.05"});
      covered += x.lower <= truth && truth <= x.upper ? 1 : 0;
    }
  }
  EXPECT_GE(covered, 2 * kReviews - 4);
}

TEST(Findings, DifferencesAreThoseOfTheTestsOwnCells) {
  const Results results = quick_report(
      example("simulated-network"),
      {{"thresholds", "0.2"}, {"compare", "Marker,Ultrasound"}, {"prevalence", "0.3"}});
  for (const std::string cell : {"tp", "fp"}) {
    const auto own = [&](const char* test) {
      return find_one(results, {.quantity = "joint_" + cell + "_per_1000",
                                .given = "prevalence=0.3",
                                .test = test})
          .value;
    };
    const Estimate difference =
        find_one(results, {.quantity = cell + "_difference_per_1000", .given = "prevalence=0.3"});
    EXPECT_NEAR(difference.value, own("Marker") - own("Ultrasound"), 1e-6);
    EXPECT_LT(difference.lower, difference.value);
    EXPECT_GT(difference.upper, difference.value);
  }
}

TEST(Findings, GiveTheEvidenceOnEachDomainAndLeaveTheCertaintyToTheUser) {
  const Results results = quick_report(
      flattered_test(), {{"thresholds", "0.4"}, {"certainty", "specificity=very low"}});
  // The biased studies have 1,254 cases and 2,478 others; the sound ones 603 and 1,197.
  EXPECT_NEAR(find_one(results, {.quantity = "share_of_cases", .given = "risk of bias=high"}).value,
              1254.0 / 1857, 1e-12);
  const std::string text = section_text(results, "findings");
  EXPECT_CONTAINS(text, "|1,857 (18)|[to be judged]\n");
  EXPECT_CONTAINS(text, "(18)|Very low ⊕○○○\n");
  EXPECT_CONTAINS(
      text,
      "of patients are in 12 studies at high risk of bias: 67.5% of those with the condition");
  EXPECT_CONTAINS(text, "There is no study with high concern about applicability. Unclear:");
  EXPECT_CONTAINS(text, "lies wholly in favour of testing");
  EXPECT_CONTAINS(refusal([] {
                    quick_report(flattered_test(), {{"certainty", "CT=low"}});
                  }),
                  "\"CT\" is not");
  EXPECT_CONTAINS(refusal([] {
                    quick_report(flattered_test(), {{"certainty", "good"}});
                  }),
                  "very low");
}

TEST(SensitivityAnalyses, EqualAFitOfTheRemainingStudiesAndSayWhenTheVerdictFails) {
  const Results results = quick_report(flattered_test(), {{"thresholds", "0.4"}});
  Evidence sound = flattered_test();
  sound.tables[0].studies.resize(6);
  const Results direct = run_command("benefit", sound, {{"thresholds", "0.4"}});
  const std::string given = "without studies at high risk of bias";
  EXPECT_EQ(find_one(results, {.quantity = "refit_studies", .given = given}).value, 6);
  for (const std::string quantity : {"sensitivity", "specificity", "net_benefit"})
    expect_within_noise(find_one(results, {.quantity = "refit_" + quantity, .given = given}),
                        find_one(direct, {quantity}));
  const std::string fails = "does not hold: it changes without studies at high risk of bias";
  EXPECT_CONTAINS(section_text(results, "sensitivity"), fails);
  EXPECT_CONTAINS(section_text(results, "answer"), fails);
  EXPECT_CONTAINS(section_text(results, "sensitivity"),
                  "Without the largest study (Biased 17)|17|");
  EXPECT_CONTAINS(section_text(results, "sensitivity"),
                  "without case-control studies, since there are none");
  EXPECT_EQ(section_text(results, "methods").find("case-control"), std::string::npos);
}

TEST(SensitivityAnalyses, FindAPlantedOutlierAmongTooManyStudiesToLeaveEachOut) {
  Evidence evidence{.tables = {{}}};
  for (int i = 0; i < 70; ++i)
    evidence.tables[0].studies.push_back(
        {std::to_string(i), {80 + i % 9, 20 + i % 7, 20 - i % 5, 180 + 3 * i}});
  evidence.tables[0].studies[33] = {"Odd", {30, 20, 70, 200}};
  const Results results = quick_report(evidence, {{"thresholds", "0.3"}});
  EXPECT_CONTAINS(section_text(results, "sensitivity"), "Without the most influential study (Odd)");
  EXPECT_CONTAINS(section_text(results, "sensitivity"), "holds in all 3 analyses");
  EXPECT_CONTAINS(section_text(results, "methods"), "lay furthest from the summary");
}

TEST(ForestPlot, IsSortedWithinGroupsWhoseSummariesAreThoseOfSeparateAnalyses) {
  const Results results =
      run_command("accuracy", flattered_test(), {{"group-by", "Region"}, {"sort", "specificity"}});
  const std::vector<Figure> all = figures(results);
  const std::vector<Tick>& rows =
      std::ranges::find(all, "forest-accuracy", &Figure::name)->panels[0].left[0].cells;
  EXPECT_EQ(rows[0].label, "Region: north");
  EXPECT_EQ(rows[1].label, "Sound 5");
  EXPECT_EQ(rows[6].label, "Sound 0");
  EXPECT_EQ(rows[7].label, "Subgroup");
  EXPECT_NE(std::ranges::find(all, "subgroup-roc", &Figure::name), all.end());
  Evidence north = flattered_test();
  north.tables[0].studies.resize(6);
  EXPECT_NEAR(find_one(results, {.quantity = "group_specificity", .given = "Region=north"}).value,
              find_one(run_command("accuracy", north), {"specificity"}).value, 1e-6);
  EXPECT_CONTAINS(refusal([] {
                    run_command("accuracy", flattered_test(), {{"sort", "age"}});
                  }),
                  "there is no column \"age\"; the columns are");
}

TEST(ShortReport, SaysItsVerdictOnceBesideOneFigureAndFoldsTheRest) {
  std::ostringstream out;
  write_html(quick_report(example("fever"), {{"thresholds", "0.2,0.5"}}), out);
  const std::string page = out.str();
  const std::size_t fold = page.find("<details>");
  EXPECT_LT(page.find("<span class=\"caveat\">This rests on 11 studies"), fold);
  EXPECT_EQ(page.find("This rests on"), page.rfind("This rests on"));
  EXPECT_LT(page.find("<figure data-name=\"decision-curve\""), fold);
  EXPECT_GT(page.find("<figure", page.find("<figure") + 1), fold);
  EXPECT_EQ(page.find("<details open"), std::string::npos);
}

}  // namespace
}  // namespace metabenefit::testing
