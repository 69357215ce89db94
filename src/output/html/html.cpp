#include "output/html/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "output/figure/lettering.hpp"
#include "output/table/csv.hpp"

namespace metabenefit::output::html {

using figure::escaped;

namespace {

constexpr double kPhoneWidth = 370;
constexpr std::size_t kLongTable = 24;
constexpr double kTallFigure = 1400;
// Beyond this, the page leaves the rows of single studies out of its download.
constexpr std::size_t kMostEmbeddedBytes = 3'000'000;

std::string download(std::string_view text, const std::string& file, std::string_view type,
                     std::string_view content) {
  std::string address;
  for (const char c : content) {
    const bool plain =
        c >= ' ' && c < 0x7F && std::string_view("\"#%&'<>").find(c) == std::string::npos;
    address += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return fmt::format(R"(<a class="download" download="{}" href="data:{};charset=utf-8,{}">{}</a>)",
                     escaped(file), type, address, text);
}

std::string folded(const std::string& summary, const std::string& content) {
  return fmt::format("<details><summary>{}</summary>\n{}</details>\n", summary, content);
}

std::string table_html(const Table& table, const std::string& name) {
  std::ostringstream file;
  file << "\uFEFF";  // Without it, Excel reads the file in a local code page.
  table::CsvWriter csv(file);
  std::string html = "<div class=\"scroll\" tabindex=\"0\"><table>\n";
  const auto add_row = [&](const std::vector<std::string>& cells, bool header) {
    html += "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const char* kind = cells[i].size() > 34 ? " class=\"long\"" : "";
      html += (header || i == 0) && !cells[i].empty()
                  ? fmt::format("<th scope=\"{}\"{}>{}</th>", header ? "col" : "row", kind,
                                escaped(cells[i]))
                  : fmt::format("<td{}>{}</td>", kind, escaped(cells[i]));
      csv.shown(cells[i]);
    }
    html += "</tr>\n";
    csv.end_row();
  };
  html += "<thead>";
  add_row(table.header, true);
  html += "</thead><tbody>";
  for (const std::vector<std::string>& row : table.rows) add_row(row, false);
  html += "</tbody></table></div>\n";
  csv.flush();
  if (table.rows.size() > kLongTable)
    html = folded(fmt::format("Show the {} rows", table.rows.size()), html);
  return fmt::format("<div class=\"table\">{}{}{}</div>\n",
                     table.caption.empty() ? "" : "<p>" + escaped(table.caption) + "</p>", html,
                     download("Download table (CSV)", name + ".csv", "text/csv", file.str()));
}

std::string figure_html(const Figure& figure) {
  const std::string svg = to_svg(figure);
  const bool rigid = !figure.panels[0].left.empty();
  std::string html = rigid
                         ? fmt::format("<div class=\"scroll rigid\" tabindex=\"0\">{}</div>", svg)
                         : fmt::format(R"(<div class="wide">{}</div><div class="narrow">{}</div>)",
                                       svg, to_svg(figure, kPhoneWidth));
  if (figure.panels[0].height > kTallFigure)
    html = folded("Show the figure: " + escaped(figure.title), html);
  return fmt::format("<figure data-name=\"{}\">{}<figcaption>{} {}</figcaption></figure>\n",
                     escaped(figure.name), html, escaped(figure.caption),
                     download("Download figure (SVG)", figure.name + ".svg", "image/svg+xml", svg));
}

std::string results_download(const Results& results) {
  std::ostringstream csv;
  write_csv(results, csv, false);
  std::size_t rows = 0;
  for_each_row(results, [&](const Row& /*row*/) { ++rows; });
  const bool whole = 100 * rows <= kMostEmbeddedBytes;
  if (whole) write_csv(results, csv = std::ostringstream(), true);
  return download(
      whole ? "Download all results (CSV)" : "Download all but the per-study results (CSV)",
      "results.csv", "text/csv", "\uFEFF" + csv.str());
}

constexpr std::string_view kPageStyle =
#include "page.css.inc"
    ;

}  // namespace

std::string_view section_style() {
  return
#include "sections.css.inc"
      ;
}

std::string section_html(const Section& section, const std::vector<Figure>& figures) {
  std::string html;
  int tables = 0;
  for (const Block& block : section.blocks) {
    if (const auto* heading = std::get_if<Heading>(&block))
      html += "<h3>" + escaped(heading->text) + "</h3>\n";
    if (const auto* paragraph = std::get_if<Paragraph>(&block))
      html += "<p>" + escaped(paragraph->text) + "</p>\n";
    if (const auto* table = std::get_if<Table>(&block))
      html += table_html(*table, fmt::format("{}-{}", section.topic, ++tables));
  }
  for (const Figure& figure : figures) {
    if (figure.topic == section.topic) html += figure_html(figure);
  }
  return html;
}

}  // namespace metabenefit::output::html

namespace metabenefit {

void write_html(const Results& results, std::ostream& out) {
  const std::vector<Figure> drawn = figures(results);
  std::string links;
  std::string body;
  for (const Section& section : sections(results)) {
    const std::string content = output::html::section_html(section, drawn);
    if (content.empty()) continue;
    links += fmt::format("<a href=\"#{}\">{}</a>\n", section.topic, section.title);
    body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", section.topic,
                        section.title, content);
  }
  out << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
         "'unsafe-inline'; img-src data:\">\n"
         "<link rel=\"icon\" href=\"data:,\"><title>Will this test help patients? A metabenefit "
         "report</title>\n<style>"
      << output::html::kPageStyle << output::html::section_style()
      << "</style></head>\n<body><header><h1>Will this test help patients?</h1>\n<nav "
         "aria-label=\"Contents\">"
      << links << "</nav></header>\n<main>" << body << "<p>"
      << output::html::results_download(results) << "</p></main></body></html>\n";
}

}  // namespace metabenefit
