// The writers, given an analysis that they have never heard of.
#include "output/finding.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "output/document/outline.hpp"
#include "output/figure/gallery.hpp"
#include "output/table/json.hpp"
#include "output/table/rows.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

struct Weighing {
  double grams = 0;
  std::vector<std::string> notes;
};

class WeighingFinding final : public output::FindingOf<Weighing> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override {
    rows.of_test("=scales").add("weight", {result().grams, 1, INFINITY});
    rows.add("unknown", kMissing);
  }
  void describe(output::document::Outline& outline) const override {
    outline[{"late", "Late", 95, output::document::Shown::in_reports}].emplace_back(
        Paragraph{"For the page."});
    outline[{"screen", "Screen", 96, output::document::Shown::in_terminals}].emplace_back(
        Paragraph{"For the eye."});
    outline[kTopic].emplace_back(Paragraph{"It weighs <little>."});
    outline[output::document::kAnswer].emplace_back(Paragraph{"Light."});
  }
  void describe_methods(output::document::Methods& methods) const override {
    methods.add("We weighed it " + methods.cite("A book on scales.") + ".");
  }
  void draw(output::figure::Gallery& gallery) const override {
    gallery.add({.title = "Weight", .panels = {Panel()}}, kTopic, "Weight / plot", {}).prominence =
        static_cast<int>(result().grams);
  }
  void record(output::table::Json& json) const override {
    json["settings"].update({{"unit", "g"}, {"tries", 3}, {"most", INFINITY}, {"tare", kMissing}});
    json["weights"].push_back(result().grams);
  }

 private:
  static constexpr output::document::Topic kTopic{"weight", "Weight", 15};
};

Results weighed_twice(Product product = Product::estimates) {
  return {.command = "weigh",
          .product = product,
          .findings = {std::make_shared<WeighingFinding>(Weighing{2.5, {"Wet."}}),
                       std::make_shared<WeighingFinding>(Weighing{4, {"Wet."}})}};
}

TEST(Findings, GiveTheirOwnResultAndEachNoteOnce) {
  const Results results = weighed_twice();
  EXPECT_EQ(results.find<Weighing>()->grams, 2.5);
  EXPECT_EQ(results.find<BenefitResult>(), nullptr);
  EXPECT_EQ(results.notes(), std::vector<std::string>{"Wet."});
}

TEST(Findings, FillTheTableAndTheJson) {
  EXPECT_EQ(csv_of(weighed_twice()),
            "quantity,test,threshold,scope,study,given,estimate,lower,upper,mcse\n"
            "weight,'=scales,,summary,,,2.5,1,Inf,\nweight,'=scales,,summary,,,4,1,Inf,\n");
  std::ostringstream out;
  write_json(weighed_twice(), out);
  const auto json = nlohmann::ordered_json::parse(out.str());
  EXPECT_EQ(json["settings"].dump(), R"({"unit":"g","tries":3,"most":"Inf","tare":null})");
  EXPECT_EQ(json["weights"].dump(), "[2.5,4.0]");
  EXPECT_EQ(json["results"][1]["upper"], "Inf");
}

TEST(Findings, EachMediumGetsItsOwnSectionsInOrder) {
  std::vector<std::string> topics;
  for (const Section& section : sections(weighed_twice())) topics.push_back(section.topic);
  EXPECT_EQ(topics, (std::vector<std::string>{"answer", "weight", "late", "notes", "diagnostics",
                                              "methods", "provenance"}));
  const std::string words = words_of(weighed_twice());
  EXPECT_CONTAINS(words, "For the eye.");
  EXPECT_EQ(words.find("For the page."), std::string::npos);
  EXPECT_TRUE(words.starts_with("It weighs"));
  EXPECT_TRUE(words_of(weighed_twice(Product::report)).starts_with("Light."));
}

TEST(Findings, ThePageHasTheirWordsMethodsAndFigures) {
  std::ostringstream page;
  write_html(weighed_twice(), page);
  for (const char* part : {"It weighs &#60;little&#62;.", "<p>We weighed it [1]. Analyses used",
                           "[1] A book on scales.", "data-name=\"weight-plot\"",
                           "data-name=\"weight-plot-2\"", "border-collapse"})
    EXPECT_CONTAINS(page.str(), part);
  EXPECT_EQ(main_figure(figures(weighed_twice())), "weight-plot-2");
}

}  // namespace
}  // namespace metabenefit::testing
