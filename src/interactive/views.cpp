#include "interactive/views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "output/html/html.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

bool pools_settings(const Situation& x) { return x.files.scale.scope == Scope::settings; }

bool has_entry(const Situation& x, std::string_view keys) {
  return std::ranges::any_of(x.asked.entries,
                             [&](const Entry& entry) { return text::is_one_of(entry.key, keys); });
}

constexpr std::array<ViewOffer, 11> kViews{{
    {"findings", "Findings", "findings studies sensitivity", pools_settings},
    {"cutoffs", "Cut-offs", "cutoffs",
     [](const Situation& x) {
       return x.files.scale.has_cutoffs || (x.files.cutoffs && has_entry(x, "at"));
     }},
    {"comparison", "Comparison", "compare",
     [](const Situation& x) { return pools_settings(x) && !x.files.rivals.empty(); }},
    {"benefit", "Net benefit", "benefit where",
     [](const Situation& x) { return x.files.scale.scope != Scope::validation; }},
    {"differences", "Differences", "subgroups heterogeneity",
     [](const Situation& x) { return has_entry(x, "covariate by influence"); }},
    {"accuracy", "Accuracy", "accuracy heterogeneity",
     [](const Situation& x) {
       return pools_settings(x) && (!x.files.scale.has_cutoffs || x.files.scale.has_rivals);
     }},
    {"reference", "Reference", "reference tipping",
     [](const Situation& x) { return states_reference(x.asked) || has_entry(x, "tipping"); }},
    {"tailoring", "Tailoring", "tailor backtest",
     [](const Situation& x) { return pools_settings(x) && tells_positives(x.asked); }},
    {"validation", "Validation", "validate centres",
     [](const Situation& x) {
       return (x.files.patients && !x.files.marker) || x.files.scale.scope == Scope::validation;
     }},
    {"priors", "Priors", "priors", pools_settings},
    {"diagnostics", "Diagnostics", "", [](const Situation& /*x*/) { return true; }},
}};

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

// What explains a verdict goes below the figures, under its heading again if there are several.
Section take_details(Section& answer) {
  const auto is_heading = [](const Block& x) { return std::holds_alternative<Heading>(x); };
  const bool needs_headings = std::ranges::count_if(answer.blocks, is_heading) > 1;
  Section details{"details"};
  std::optional<Block> heading = Heading{"What this means for patients"};
  for (Block& block : std::exchange(answer.blocks, {})) {
    const auto* paragraph = std::get_if<Paragraph>(&block);
    const bool is_detail = paragraph != nullptr && paragraph->kind == Paragraph::Kind::detail;
    if (is_heading(block) && needs_headings) heading = block;
    if (is_detail && heading) details.blocks.push_back(*heading);
    if (is_detail) heading.reset();
    (is_detail ? details : answer).blocks.push_back(std::move(block));
  }
  return details;
}

// The best cut-off has its figure beside its sentences, and not below all the others.
std::string answer_html(Section rest, std::vector<Figure> drawn) {
  if (drawn.empty() || !drawn.front().name.starts_with("benefit-by-cutoff"))
    return output::html::section_html(rest, drawn);
  const auto next = std::find_if(rest.blocks.begin() + 1, rest.blocks.end(),
                                 [](const Block& x) { return std::holds_alternative<Heading>(x); });
  const std::string html = output::html::section_html(
      {rest.topic, rest.title, {rest.blocks.begin(), next}}, {drawn.front()});
  rest.blocks.erase(rest.blocks.begin(), next);
  drawn.erase(drawn.begin());
  return html + output::html::section_html(rest, drawn);
}

}  // namespace

AnswerView answer_view(const Results& results) {
  AnswerView view{verdict_cards(results)};
  view.notes = results.notes();
  view.failures = results.failures();
  const bool is_local = std::any_of(view.verdicts.begin(), view.verdicts.end(),
                                    [](const VerdictCard& card) { return card.is_local; });
  Section answer = sections(results).front();
  const Section details = take_details(answer);
  view.html = answer_html(std::move(answer), answer_figures(results, is_local)) +
              output::html::section_html(details, {});
  return view;
}

AnswerView validation_view(const Results& results) {
  const std::vector<Section> all = sections(results);
  Section shown = all.front();
  // Published validations are summed up in sentences, and centres in a table.
  const auto tables =
      std::find_if(all.begin(), all.end(), [](auto& x) { return x.topic == "validate"; });
  if (shown.blocks.empty() && tables != all.end()) shown.blocks = tables->blocks;
  std::vector<Figure> drawn = figures(results);
  std::erase_if(drawn,
                [](const Figure& x) { return !x.name.starts_with("forest") && x.prominence == 0; });
  for (Figure& figure : drawn) figure.topic = shown.topic;
  return {.html = output::html::section_html(shown, drawn),
          .notes = results.notes(),
          .failures = results.failures()};
}

std::vector<ViewOffer> view_offers(const Situation& situation) {
  std::vector<ViewOffer> views;
  if (situation.files.unread) return views;
  std::ranges::copy_if(kViews, std::back_inserter(views),
                       [&](const ViewOffer& x) { return x.applies(situation); });
  return views;
}

ReportView report_view(const Results& results, const std::vector<ViewOffer>& views,
                       std::string_view name) {
  const std::vector<Figure> drawn = figures(results);
  ReportView view{.failures = results.failures()};
  for (const Section& section : sections(results)) {
    const auto home = std::ranges::find_if(
        views, [&](const ViewOffer& x) { return text::is_one_of(section.topic, x.topics); });
    if (section.topic == "answer" || (home == views.end() ? kViews.back() : *home).name != name)
      continue;
    if (const std::string content = output::html::section_html(section, drawn); !content.empty())
      view.html += fmt::format("<h2>{}</h2>\n<div>{}</div>\n", section.title, content);
  }
  if (view.html.empty())
    view.html = "<p>The report has nothing on this. The notes under “Diagnostics” say why.</p>";
  return view;
}

}  // namespace metabenefit::interactive
