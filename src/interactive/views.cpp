#include "interactive/views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/words.hpp"
#include "output/html/html.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

struct FurtherView {
  const char* name;
  std::string_view topics;     ///< Of the report's sections, with spaces between them.
  std::string_view otherwise;  ///< What it says if the report has none of them.
};

constexpr std::array<FurtherView, 7> kFurtherViews{{
    {"benefit", "benefit where", "These data give no net benefit."},
    {"accuracy", "accuracy heterogeneity", "These data give no pooled accuracy."},
    {"tailoring", "tailor", "Enter how many of your tests were positive."},
    {"comparison", "compare",
     "This needs two tests or models. With more, name two under “Options”."},
    {"validation", "validate", "This needs patient rows with predicted risks."},
    {"priors", "priors", "There is no Bayesian fit."},
    {"diagnostics", "diagnostics notes methods provenance", ""},
}};

VerdictCard verdict_card(const std::string& test, const analyses::benefit::CurvePoint& point) {
  const Verdict found = verdict(point.p_useful());
  const bool is_local = point.outlook->local;
  std::string headline = "It is " + analyses::benefit::verdict_name(found);
  // The user's own setting leaves no setting to depend on.
  if (found == Verdict::depends)
    headline = is_local ? "It is uncertain" : "It " + analyses::benefit::verdict_name(found);
  return {found, point.p_useful(), test.empty() ? headline : test + ": " + headline,
          fmt::format("The chance that testing beats both treating everyone and treating no one in "
                      "{} setting is {}.",
                      is_local ? "your" : "a new", analyses::benefit::chance(point.p_useful()))};
}

// One kind of decision curve, the answer's own figures, and any applicable region.
std::vector<Figure> answer_figures(const Results& results, bool is_local) {
  std::vector<Figure> drawn = figures(results);
  std::erase_if(drawn, [&](const Figure& x) {
    if (x.name.starts_with("decision-curve"))
      return x.name.starts_with("decision-curve-local") != is_local;
    return x.topic != "answer" && !x.name.starts_with("applicable-region");
  });
  for (Figure& figure : drawn) figure.topic = "answer";
  return drawn;
}

}  // namespace

AnswerView answer_view(const Results& results) {
  const BenefitResult& result = *results.find<BenefitResult>();
  AnswerView view{.notes = results.notes(), .failures = results.failures()};
  bool is_local = false;
  for (const analyses::benefit::TestCurves& test : analyses::benefit::curves_by_test(result)) {
    if (test.curves.empty()) continue;
    const analyses::benefit::CurvePoint point =
        analyses::benefit::point_near(test.asked()[0], result.focus());
    // The nearest threshold may stand in for one whose fit failed, and must not answer for it.
    if (point.threshold() != result.options.focus && test.thresholds.size() > 1) continue;
    is_local |= point.outlook->local;
    view.verdicts.push_back(verdict_card(test.table().test, point));
  }
  view.html =
      output::html::section_html(sections(results).front(), answer_figures(results, is_local));
  return view;
}

ReportView report_view(const Results& results) {
  const std::vector<Figure> drawn = figures(results);
  const std::vector<Section> all = sections(results);
  ReportView view{.failures = results.failures()};
  for (const FurtherView& further : kFurtherViews) {
    std::string& html = view.html[further.name];
    for (const Section& section : all) {
      if (!text::is_one_of(section.topic, further.topics)) continue;
      if (const std::string content = output::html::section_html(section, drawn); !content.empty())
        html += fmt::format("<h2>{}</h2>\n<div>{}</div>\n", section.title, content);
    }
    if (html.empty()) html = fmt::format("<p>{}</p>", further.otherwise);
  }
  std::ostringstream page;
  std::ostringstream csv;
  write_html(results, page);
  write_csv(results, csv);
  view.page = page.str();
  view.csv = csv.str();
  return view;
}

}  // namespace metabenefit::interactive
