#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analyses/compare/looks.hpp"
#include "output/figure/layout.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

Results drawable_comparison(const Evidence& evidence, std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {{"compare", "all"}, {"ess", "200"}});
  Request request("benefit", arguments);
  request.prepare_figures();
  request.wanted.new_settings = 2000;
  return run(request, evidence, {.threads = 2});
}

std::map<std::string, Figure> figures_by_name(const Results& results) {
  std::map<std::string, Figure> all;
  for (const Figure& figure : figures(results)) all[figure.name] = figure;
  return all;
}

const Layer& first_named(const Panel& panel, const std::string& name) {
  for (const Layer& layer : panel.layers) {
    if (layer.name == name) return layer;
  }
  throw std::runtime_error("no layer " + name);
}

std::multiset<std::string> texts_in(const Panel& panel) {
  std::multiset<std::string> texts;
  for (const Layer& layer : panel.layers) {
    if (layer.mark == Mark::text) texts.insert(layer.labels.begin(), layer.labels.end());
  }
  return texts;
}

// Each test is run with the next in two studies, but for the last, which is run alone.
Evidence chain_of_tests(int tests) {
  std::string text = "study,test,tp,fp,fn,tn\n";
  for (int study = 0; study < 2 * tests; ++study) {
    const int first = study / 2;
    for (int test = first; test <= first + (first + 2 < tests ? 1 : 0); ++test) {
      text += fmt::format("S{},<i>T{},{},{},{},{}\n", study, test, 30 + test % 9, 20 + test + study,
                          10 - test % 9, 180 - test + study);
    }
  }
  return read_evidence(text, {});
}

TEST(ComparisonFigures, ShowTheTablesNumbersWithOneStyleForEachTest) {
  const Results results = drawable_comparison(
      example("simulated-network"), {{"thresholds", "0.05,0.2,0.5"}, {"by-prevalence", "true"}});
  const std::map<std::string, Figure> drawn = figures_by_name(results);
  const Figure& curves = drawn.at("comparison");
  const Panel& map = drawn.at("best-choice").panels[0];
  for (const std::string test : {"Marker", "Ultrasound", "Rapid test"}) {
    const Layer& line = first_named(curves.panels[0], test);
    EXPECT_EQ(line.y[1], find_one(results, {"net_benefit", "summary", 0.2, "", "", test}).value);
    const auto chance = std::find_if(curves.panels[1].layers.begin(), curves.panels[1].layers.end(),
                                     [&](auto& x) { return x.style.colour == line.style.colour; });
    EXPECT_EQ(chance->y[1], find_one(results, {"p_best", "new", 0.2, "", "", test}).value);
    const Layer& point = first_named(drawn.at("joint-roc").panels[0], test);
    EXPECT_EQ(point.y[0], find_one(results, {.quantity = "sensitivity", .test = test}).value);
    for (const Layer* other : {&point, &first_named(map, test)}) {
      EXPECT_EQ(other->style.colour, line.style.colour);
      EXPECT_EQ(other->style.shape, line.style.shape);
    }
  }
  EXPECT_LT(first_named(map, "Marker").x[0], first_named(map, "Rapid test").x[0]);
  const std::multiset<std::string> texts = texts_in(drawn.at("network").panels[0]);
  EXPECT_EQ(texts.count("18 studies"), 1U);
  EXPECT_EQ(texts.count("10"), 1U);
  EXPECT_EQ(texts.count("3"), 3U);
  // The studies that ran several tests have 49 rows, and each of the 22 ends with a break.
  EXPECT_EQ(drawn.at("joint-roc").panels[1].layers[1].x.size(), 49U + 22U);
}

TEST(ComparisonFigures, TheMainOneAnswersTheQuestion) {
  const Results local = drawable_comparison(
      example("simulated-network"), {{"thresholds", "0.4"}, {"positive-rate", "Marker=180/400"}});
  EXPECT_EQ(main_figure(figures(local)), "comparison-local");
  const Panel ranked = figures_by_name(local).at("comparison-local").panels[0];
  EXPECT_EQ(ranked.left[0].cells[0].label, "Rapid test");

  const Evidence by_care =
      read_evidence(project_text("examples/simulated-network.csv"), {.covariates = {"care"}});
  EXPECT_EQ(
      main_figure(figures(drawable_comparison(
          by_care, {{"thresholds", "0.1,0.2"}, {"covariate", "care"}, {"at", "care=primary"}}))),
      "comparison-at-care-primary");
}

TEST(ComparisonFigures, FitThePageAndMarkUnlinkedTests) {
  for (const int tests : {3, 12}) {
    const std::map<std::string, Figure> drawn = figures_by_name(drawable_comparison(
        chain_of_tests(tests), {{"thresholds", "0.1,0.3"}, {"by-prevalence", "true"}}));
    ASSERT_EQ(drawn.size(), 4U);
    const Panel& network = drawn.at("network").panels[0];
    EXPECT_EQ(first_named(network, "No chain of studies links it to the rest").x.size(), 1U);
    for (const auto& [name, figure] : drawn) {
      const output::figure::Layout layout = output::figure::lay_out(figure, 370);
      for (const output::figure::Box& box : layout.panels)
        EXPECT_TRUE(box.right() < layout.width && box.bottom() < layout.height) << name;
      for (const char* absent : {"<i>", "nan"})
        EXPECT_EQ(to_svg(figure).find(absent), std::string::npos) << name;
    }
  }
}

TEST(ComparisonFigures, NoTwoOfThirtyTestsLookOrReadAlike) {
  Comparison comparison{.tests = {"Treat all"}};
  for (int i = 1; i < 30; ++i) {
    comparison.tests.push_back(fmt::format(
        "Magnetic resonance imaging with contrast at {} tesla, read by two readers", i));
  }
  std::set<std::pair<std::string_view, Shape>> marks;
  for (std::size_t policy = 0; policy < 32; ++policy) {
    const Style style = analyses::compare::policy_style(comparison, policy);
    marks.emplace(style.colour, style.shape);
  }
  EXPECT_EQ(marks.size(), 32U);
  const std::vector<std::string> labels = analyses::compare::policy_labels(comparison);
  EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 32U);
  EXPECT_CONTAINS(labels[7], "7 tesla");
}

}  // namespace
}  // namespace metabenefit::testing
