// No label of any figure is cut off or overlaps another. Text is boxed by the widths that the
// layout itself assumes, which are a little above Arial's.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/figure/lettering.hpp"
#include "output/figure/print.hpp"
#include "support/support.hpp"
#include "text/text.hpp"

namespace metabenefit::testing {
namespace {

using output::figure::Box;

std::string attribute_in(std::string_view element, const std::string& name) {
  const std::size_t start = element.find(" " + name + "=\"");
  if (start == std::string::npos) return {};
  element.remove_prefix(start + name.size() + 3);
  return std::string(element.substr(0, element.find('"')));
}

std::vector<std::pair<std::string, Box>> labels_in(const std::string& svg) {
  std::vector<std::pair<std::string, Box>> labels;
  for (const std::string_view line : text::split(svg, '\n')) {
    if (!line.starts_with("<text")) continue;
    const std::size_t start = line.find('>') + 1;
    const std::string words(line.substr(start, line.rfind('<') - start));
    const double size = std::stod(attribute_in(line, "font-size"));
    const double width = output::figure::text_width(words, size);
    const std::string anchor = attribute_in(line, "text-anchor");
    const double before = width * (anchor == "start" ? 0 : anchor == "end" ? 1 : 0.5);
    if (const std::string turn = attribute_in(line, "transform"); !turn.empty()) {
      const double x = std::stod(turn.substr(turn.find('(') + 1));
      const double y = std::stod(turn.substr(turn.find(' ')));
      labels.push_back({words, {x - 0.75 * size, y - before, 0.95 * size, width}});
    } else {
      labels.push_back({words,
                        {std::stod(attribute_in(line, "x")) - before,
                         std::stod(attribute_in(line, "y")) - 0.75 * size, width, 0.95 * size}});
    }
  }
  return labels;
}

void expect_legible(const Figure& figure) {
  const std::string svg = to_svg(figure);
  const output::figure::Layout page = output::figure::print_of(figure, 0).layout;
  auto labels = labels_in(svg);
  std::ranges::sort(labels, {}, [](auto& x) { return x.second.top; });
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto& [words, box] = labels[i];
    EXPECT_TRUE(box.left >= 0 && box.top >= 0 && box.right() <= page.width + 1 &&
                box.bottom() <= page.height)
        << figure.name << " cuts off " << words;
    EXPECT_EQ(words.find("…"), std::string::npos) << figure.name << " shortens " << words;
    for (std::size_t j = i + 1; j < labels.size() && labels[j].second.top < box.bottom(); ++j) {
      const Box& other = labels[j].second;
      EXPECT_TRUE(other.left >= box.right() || box.left >= other.right())
          << figure.name << ": " << words << " overlaps " << labels[j].first;
    }
  }
}

std::string awkward_review(int studies) {
  const std::vector<std::string> names{
      "Ng",
      "The International Collaborative Group for the Evaluation of Rapid Tests in Primary Care",
      "全国多中心诊断准确性研究协作组及附属医院联合调查委员会",
      "Παπαδόπουλος και Константинопольский"};
  std::string text = "study,tp,fp,fn,tn,region,rob_PS,rob_IT,rob_RS,rob_FT,ac_PS,ac_IT,ac_RS\n";
  for (int i = 0; i < studies; ++i) {
    text +=
        fmt::format("{} {},{},{},{},{},{},{},1,{},3,1,2,1\n", names[(i + 1) % names.size()],
                    1700 + i, 20 + 7 * i % 53, 4 + 5 * i % 31, 2 + 3 * i % 17, 60 + 37 * i % 290,
                    i % 3 == 0 ? "Sub-Saharan Africa" : "東アジア", 1 + i % 3, 1 + i % 5 / 4);
  }
  return text;
}

Results reviewed(int studies, std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {{"ess", "300"}, {"thresholds", "0.1,0.3"}});
  return run_command("report", read_evidence(awkward_review(studies), {.keep_details = true}),
                     arguments, 2);
}

TEST(Labels, AreWholeAndApartWithFewOrManyStudiesAndLongOrNonLatinNames) {
  for (const int studies : {2, 30, 300}) {
    SCOPED_TRACE(studies);
    const std::vector<Figure> all = figures(reviewed(studies, {{"group-by", "region"}}));
    EXPECT_GT(all.size(), 10);
    for (const Figure& figure : all) expect_legible(figure);
  }
}

TEST(Labels, OfCutoffsAndOfTestsWithLongNamesAreWholeAndApart) {
  Evidence network = example("simulated-network");
  network.tables[0].test = "Contrast-enhanced magnetic resonance imaging";
  network.tables[1].test = "高分辨率计算机断层扫描";
  for (const Evidence& evidence : {network, example("simulated-cutoffs")}) {
    for (const Figure& figure :
         figures(run_command("benefit", evidence, {{"ess", "300"}, {"by-prevalence", "true"}}, 2)))
      expect_legible(figure);
  }
}

TEST(Labels, StayApartInAJournalsColumnWhereFiguresHaveItsWidthAndNoColour) {
  for (const Figure& figure :
       figures(reviewed(30, {{"figure-width", "85"}, {"type-size", "7"}, {"greyscale", "true"}}))) {
    expect_legible(figure);
    EXPECT_NEAR(std::stod(attribute_in(to_svg(figure), "width")), 85 * 96 / 25.4, 0.01)
        << figure.name;
    for (const Panel& panel : figure.panels) {
      for (const Layer& layer : panel.layers) {
        const std::string_view colour = layer.style.colour;
        EXPECT_TRUE(colour.substr(1, 2) == colour.substr(3, 2) &&
                    colour.substr(1, 2) == colour.substr(5, 2))
            << colour;
      }
    }
  }
}

TEST(Labels, OfALongForestPlotAreEachOnOnePageThatHoldsThem) {
  const std::vector<Figure> all =
      figures(run_command("accuracy", read_evidence(awkward_review(300))));
  const Figure& forest = *std::ranges::find(all, "forest-accuracy", &Figure::name);
  std::size_t rows = 0;
  for (const Figure& page : output::figure::pages_of(forest, 0, 900)) {
    expect_legible(page);
    EXPECT_LE(output::figure::print_of(page, 0).layout.height, 950);
    rows += page.panels[0].left[0].cells.size();
  }
  EXPECT_EQ(rows, 302);
}

}  // namespace
}  // namespace metabenefit::testing
