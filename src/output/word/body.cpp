#include "output/word/body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "output/document/manuscript.hpp"
#include "output/figure/print.hpp"
#include "output/word/markup.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::output::word {
namespace {

constexpr double kDotsPerInch = 300;
// Unless a size is asked for, figures are reduced to this, which sets their labels in 8 points.
constexpr double kReduction = 0.88;
// One that would have to shrink below this gets a turned page.
constexpr double kLeastOnUprightPage = 0.72;
constexpr double kRoomForCaption = 110;

std::string as_sentence(std::string text) {
  if (text.ends_with(':')) text.pop_back();
  return text.empty() || text.ends_with('.') || text.ends_with('?') ? text : text + ".";
}

class BodyWriter {
 public:
  void add_title(const Results& results) {
    add(paragraph("Title", run(document::kReportTitle)));
    std::vector<std::string> files;
    for (const Source& source : results.sources) {
      if (!source.is_prior) files.push_back(source.name);
    }
    if (!files.empty()) add(paragraph("Subtitle", run("An analysis of " + text::listed(files))));
  }

  void add_section(const Section& section, const std::vector<const Figure*>& figures) {
    heading_ = section.title;
    add(paragraph("Heading1", run(section.is_supplement
                                      ? fmt::format("Appendix {}. {}", ++appendices_, section.title)
                                      : section.title)));
    for (const Block& block : section.blocks)
      std::visit([this](const auto& content) { this->add_block(content); }, block);
    for (const Figure* figure : figures) add_figure(*figure);
  }

  Body finish() && {
    body_.markup += page_setup(is_turned_);
    return std::move(body_);
  }

 private:
  void add(const std::string& markup, bool turned = false) {
    if (turned != is_turned_)
      body_.markup += "<w:p><w:pPr>" + page_setup(is_turned_) + "</w:pPr></w:p>\n";
    is_turned_ = turned;
    body_.markup += markup;
  }

  static std::string label(std::string_view kind, int number) {
    return run(fmt::format("{} ", kind)) + field(fmt::format("SEQ {} \\* ARABIC", kind), number);
  }

  void add_block(const Heading& heading) {
    heading_ = heading.text;
    add(paragraph("Heading2", run(heading.text)));
  }

  void add_block(const Paragraph& content) { add(paragraph("BodyText", run(content.text))); }

  // Without a title, the first sentence of the caption serves, or else the last heading.
  void add_block(const Table& table) {
    std::string title = table.title;
    std::string explanation = table.caption;
    if (title.empty()) {
      const std::size_t end = std::min(explanation.find(". "), explanation.size());
      title = explanation.empty() ? heading_ : explanation.substr(0, end);
      explanation.erase(0, end + 2);
    }
    std::vector<std::string> notes = table.notes;
    if (!explanation.empty()) notes.insert(notes.begin(), as_sentence(explanation));
    add(paragraph("Caption", label("Table", ++tables_) + run(". " + as_sentence(title)), true));
    add(table_markup(table, !notes.empty()));
    // Even if it is empty, since Word joins tables that touch.
    add(paragraph("TableNote", run(fmt::format("{}", fmt::join(notes, " ")))));
  }

  void add_figure(const Figure& titled) {
    Figure plain = titled;
    plain.title.clear();
    const bool is_sized = plain.look.width > 0;
    const double reduction = is_sized || plain.look.type_size > 0 ? 1 : kReduction;
    const auto width_on = [&](bool turned) {
      return is_sized ? 0 : (turned ? kTextHeight : kTextWidth) / reduction;
    };
    const auto shrinkage_on = [&](const Figure& part, bool turned) {
      const auto [layout, scale] = figure::print_of(part, width_on(turned));
      return std::min(reduction, (turned ? kTextHeight : kTextWidth) / (scale * layout.width));
    };
    const bool turned = shrinkage_on(plain, false) < kLeastOnUprightPage;
    const double room = (turned ? kTextWidth : kTextHeight) - kRoomForCaption;
    const double shrinkage = shrinkage_on(plain, turned);

    const int number = ++figures_;
    const int explained_in = captions_.try_emplace(titled.caption, number).first->second;
    const std::string explanation =
        explained_in == number ? titled.caption : fmt::format("As for Figure {}.", explained_in);
    bool is_first = true;
    for (const Figure& part : figure::pages_of(plain, width_on(turned), room / shrinkage)) {
      add(paragraph("Figure", add_picture(part, titled, width_on(turned), shrinkage, room)),
          turned);
      add(paragraph("Caption", std::exchange(is_first, false)
                                   ? label("Figure", number) +
                                         run(". " + as_sentence(titled.title) + " ") +
                                         run(explanation, R"(<w:b w:val="0"/>)")
                                   : run(fmt::format("Figure {}, continued.", number))),
          turned);
    }
  }

  std::string add_picture(const Figure& part, const Figure& whole, double laid_out_at,
                          double shrinkage, double room) {
    const auto [layout, scale] = figure::print_of(part, laid_out_at);
    const double factor = std::min(scale * shrinkage, room / layout.height);
    const double width = factor * std::ceil(layout.width);
    const int number = static_cast<int>(body_.pictures.size()) + 1;
    body_.pictures.push_back(
        {fmt::format("word/media/figure{}.svg", number), to_svg(part, laid_out_at),
         fmt::format("word/media/figure{}.png", number),
         static_cast<int>(std::ceil(width * kDotsPerInch / figure::kPixelsPerInch)),
         drawing_of(part, laid_out_at)});
    return picture(number, whole.title, whole.caption, width, factor * std::ceil(layout.height));
  }

  Body body_;
  std::string heading_;
  std::map<std::string, int> captions_;  ///< The first figure that has each.
  bool is_turned_ = false;
  int tables_ = 0;
  int figures_ = 0;
  int appendices_ = 0;
};

}  // namespace

Body body_of(const Results& results) {
  document::Manuscript manuscript(results);
  std::stable_partition(manuscript.sections.begin(), manuscript.sections.end(),
                        [](const Section& x) { return !x.is_supplement; });
  BodyWriter writer;
  writer.add_title(results);
  for (const Section& section : manuscript.sections)
    writer.add_section(section, manuscript.figures_of(section));
  return std::move(writer).finish();
}

}  // namespace metabenefit::output::word
