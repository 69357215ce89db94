#include "views.hpp"

#include <sstream>

#include "analyses/benefit/curve.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"

namespace metabenefit::web {

namespace {

std::string headline(const CurvePoint& point) {
  const Verdict found = verdict(point.p_useful());
  if (found != Verdict::depends) return "It is " + verdict_name(found);
  return point.outlook->local ? "It is uncertain" : "It " + verdict_name(found);
}

}  // namespace

Json answer_view(const Results& results) {
  constexpr std::array kVerdicts{"against", "depends", "recommend"};
  Json verdicts = Json::array();
  bool is_local = false;
  for (const TestCurves& test : curves_by_test(*results.benefit)) {
    if (test.curves.empty()) continue;
    const CurvePoint point = point_near(test.asked()[0], results.benefit->focus());
    // The nearest threshold may stand in for one whose fit failed, and must not answer for it.
    if (point.threshold() != results.benefit->options.focus && test.thresholds.size() > 1) continue;
    is_local |= point.outlook->local;
    verdicts.push_back({{"test", test.table().test},
                        {"isLocal", point.outlook->local},
                        {"verdict", kVerdicts[static_cast<std::size_t>(verdict(point.p_useful()))]},
                        {"headline", headline(point)},
                        {"pUseful", point.p_useful()},
                        {"chance", chance(point.p_useful())}});
  }
  std::vector<Figure> drawn = figures(results);
  std::erase_if(drawn, [&](const Figure& x) {
    if (x.name.starts_with("decision-curve"))
      return x.name.starts_with("decision-curve-local") != is_local;
    return x.topic != "answer" && !x.name.starts_with("applicable-region");
  });
  for (Figure& figure : drawn) figure.topic = "answer";
  return {{"verdicts", verdicts},
          {"html", section_html(sections(results).front(), drawn)},
          {"notes", results.notes()},
          {"failures", results.failures()}};
}

Json report_view(const Results& results) {
  const std::vector<Figure> drawn = figures(results);
  Json parts = Json::array();
  for (const Section& section : sections(results)) {
    if (const std::string html = section_html(section, drawn); !html.empty())
      parts.push_back({{"topic", section.topic}, {"title", section.title}, {"html", html}});
  }
  std::ostringstream page;
  std::ostringstream csv;
  write_html(results, page);
  write_csv(results, csv);
  return {{"sections", parts},
          {"page", page.str()},
          {"csv", csv.str()},
          {"failures", results.failures()}};
}

}  // namespace metabenefit::web
