#include "metabenefit/figure.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "metabenefit/document.hpp"
#include "output/figure/layout.hpp"
#include "output/figure/lettering.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Results report_of(const Evidence& evidence, std::vector<Argument> arguments) {
  arguments.push_back({"ess", "400"});
  Request request("report", arguments);
  request.wanted.new_settings = 4000;
  return run(request, evidence, {.threads = 2});
}

Figure named(const Results& results, const std::string& name) {
  for (Figure& figure : figures(results)) {
    if (figure.name == name) return figure;
  }
  throw std::runtime_error("no figure " + name);
}

const Layer& layer(const Panel& panel, const std::string& name) {
  const auto found = std::find_if(panel.layers.begin(), panel.layers.end(),
                                  [&](auto& x) { return x.name == name; });
  if (found == panel.layers.end()) throw std::runtime_error("no layer " + name);
  return *found;
}

std::string html_of(const Results& results) {
  std::ostringstream out;
  write_html(results, out);
  return out.str();
}

TEST(Figures, PlottedCoordinatesEqualTheTable) {
  const Results results =
      report_of(example("centor"),
                {{"thresholds", "0.1,0.2,0.3"}, {"positive-rate", "7/83"}, {"prevalence", "5/45"}});
  for (const std::string given : {"", "local"}) {
    const Figure curve = named(results, given.empty() ? "decision-curve" : "decision-curve-local");
    for (std::size_t i = 0; i < 3; ++i) {
      const double t = layer(curve.panels[0], "Test").x[i];
      const std::string scope = given.empty() ? "summary" : "new";
      const Estimate benefit = find_one(results, {"net_benefit", scope, t, given});
      EXPECT_EQ(layer(curve.panels[0], "Test").y[i], benefit.value);
      EXPECT_EQ(layer(curve.panels[0], "95% credible band").y2[i], benefit.upper);
      EXPECT_EQ(layer(curve.panels[0], "Treat all").y[i],
                find_one(results, {"net_benefit_treat_all", scope, t, given}).value);
      EXPECT_EQ(curve.panels[1].layers.back().y[i],
                find_one(results, {"p_useful", "new", t, given}).value);
    }
  }
  const Panel roc = named(results, "applicable-region").panels[0];
  EXPECT_EQ(layer(roc, "Included study").x.size(), 5U);
  EXPECT_EQ(
      layer(roc, "Excluded study").y[0],
      find_one(results, {.quantity = "ml_sensitivity", .scope = "study", .study = "Fine 2012"})
          .value);
  EXPECT_EQ(layer(roc, "Conventional summary").x[0],
            1 - find_one(results, {"ml_specificity"}).value);
  EXPECT_EQ(layer(roc, "Tailored summary").y[0],
            find_one(results, {.quantity = "sensitivity", .given = "tailored"}).value);
  EXPECT_EQ(layer(roc, "Local estimate").y[0],
            find_one(results, {"sensitivity", "new", kMissing, "local"}).value);

  const Panel forest = named(results, "forest-net-benefit").panels[0];
  EXPECT_EQ(layer(forest, "Shrunken").x[2],
            find_one(results, {"net_benefit", "study", 0.1, "", "Canada 2007"}).value);
  EXPECT_EQ(layer(forest, "95% prediction interval").x[0],
            find_one(results, {"net_benefit", "new", 0.1}).lower);
  EXPECT_EQ(
      layer(named(results, "forest-accuracy").panels[1], "Summary with its 95% interval").x[2],
      find_one(results, {"ml_specificity"}).upper);
}

TEST(Figures, SvgPutsAPointWhereItsAxesSay) {
  Panel panel{"", 200, 100, {"", {0, 4}}, {"", {10, 20}}};
  panel.layers = {{Mark::point, "", {}, {1}, {12}}};
  const Figure figure{.name = "f", .panels = {panel}};
  const output::figure::Box box = output::figure::lay_out(figure, 0).panels[0];
  std::ostringstream expected;
  expected << "<circle cx=\"" << box.left + 50 << ".00\" cy=\"" << box.top + 80 << ".00\"";
  EXPECT_CONTAINS(to_svg(figure), expected.str());
}

TEST(Figures, TheAxisFollowsTheTestAndZoomsOnACorner) {
  const Results results = report_of(example("mammography"), {});
  EXPECT_GT(named(results, "decision-curve").panels[0].y.range.lower, -0.01);
  // The end is a multiple of a power of ten, which MinGW rounds otherwise in the last bit.
  EXPECT_PRED_FORMAT2(::testing::DoubleLE, named(results, "summary-roc").panels[0].x.range.upper,
                      0.2);
}

TEST(Figures, NoPanelLeavesThePageAtAnyWidth) {
  Evidence evidence = read_evidence(project_text("examples/simulated-centres.csv"),
                                    {.thresholds = {0.1, 0.2}, .keep_patients = true});
  const std::vector<Figure> all = figures(report_of(evidence, {}));
  EXPECT_GT(all.size(), 25U);
  for (const Figure& figure : all) {
    for (const double width : {0.0, 370.0}) {
      const output::figure::Layout layout = output::figure::lay_out(figure, width);
      for (const output::figure::Box& box : layout.panels) {
        EXPECT_TRUE(box.left > 0 && box.top > 0 && box.right() < layout.width &&
                    box.bottom() < layout.height)
            << figure.name;
      }
      EXPECT_EQ(to_svg(figure, width).find("nan "), std::string::npos) << figure.name;
    }
  }
}

TEST(Figures, ALongLabelKeepsItsYearAndWholeCharacters) {
  const std::string label =
      output::figure::elided("北京协和医院与上海瑞金医院多中心协作研究组的长名称 2020", 12, 150);
  EXPECT_TRUE(label.ends_with("2020"));
  EXPECT_LE(output::figure::text_width(label, 12), 150);
  EXPECT_EQ(output::figure::escaped(label), label);
  EXPECT_EQ(output::figure::escaped("a\xFF<"), "a\uFFFD&#60;");
}

TEST(Report, IsSelfContainedAndKeepsLabelsAsText) {
  Evidence evidence = example("fever");
  evidence.tables[0].test = "</title><script>alert(1)</script>";
  evidence.tables[0].studies[0].label = "\"><b>bold</b>";
  const std::string html = html_of(report_of(evidence, {{"thresholds", "0.2,0.4"}}));
  for (const char* absent : {"<script", "<b>", "src=", "href=\"http"})
    EXPECT_EQ(html.find(absent), std::string::npos) << absent;
  for (const char* present :
       {"&#60;b&#62;bold", "Of 1,000 patients", "Under the wishart prior", "Stat Med 2018",
        "metabenefit report --thresholds 0.2,0.4", "download=\"results.csv\"", "R-hat"}) {
    EXPECT_CONTAINS(html, present);
  }
}

TEST(Report, HoldsNoPatientsRisk) {
  const std::string rows = project_text("examples/simulated-centres.csv") +
                           "Alone,1,0.9876543,0.9876543\nCentre A,0,0.9876543,0.9876543\n";
  const std::string html =
      html_of(report_of(read_evidence(rows, {.thresholds = {0.2}, .keep_patients = true}), {}));
  EXPECT_CONTAINS(html, "Discrimination and calibration");
  EXPECT_CONTAINS(html, "Which is best?");
  EXPECT_EQ(html.find("9876543"), std::string::npos);
}

TEST(Report, GivesAccuracyWhereNetBenefitIsImpossible) {
  Evidence evidence = example("phq9");
  for (Study& study : evidence.tables[0].studies) study.informs_prevalence = false;
  const std::string html = html_of(report_of(evidence, {}));
  EXPECT_CONTAINS(html, "Net benefit is left out");
  EXPECT_CONTAINS(html, "74.2%");
}

}  // namespace
}  // namespace metabenefit::testing
