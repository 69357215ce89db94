#include <fmt/format.h>

#include <algorithm>

#include "output/document/outline.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

constexpr std::size_t kLineWidth = 80;

// fmt pads by display width, which counts a wide character twice.
std::size_t display_width(std::string_view text) {
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

void write_wrapped(std::string_view text, std::ostream& out) {
  const std::string safe = printable(text);
  std::size_t column = 0;
  for (const std::string_view word : text::split(safe, ' ')) {
    const std::size_t width = display_width(word);
    if (column > 0) {
      const bool fits = column + 1 + width <= kLineWidth;
      out << (fits ? ' ' : '\n');
      column = fits ? column + 1 : 0;
    }
    out << word;
    column += width;
  }
  out << '\n';
}

void write_block(const Heading& heading, std::ostream& out) { write_wrapped(heading.text, out); }

void write_block(const Paragraph& paragraph, std::ostream& out) {
  write_wrapped(paragraph.text, out);
}

void write_block(const Table& table, std::ostream& out) {
  if (!table.caption.empty()) write_wrapped(table.caption, out);
  std::vector<std::vector<std::string>> rows{table.header};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.header.size());
  for (std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = printable(row[i]);
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += fmt::format("{:{}}", row[i], widths[i] + 2);
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

}  // namespace

void write_text(const Results& results, std::ostream& out) {
  if (results.product == Product::data) return write_csv(results, out);
  const char* gap = "";
  for (const Section& section :
       output::document::Outline(results).sections(output::document::Shown::in_terminals)) {
    if (section.topic == output::document::kAnswer.name && results.product != Product::report)
      continue;
    for (const Block& block : section.blocks) {
      out << gap;
      std::visit([&](const auto& content) { write_block(content, out); }, block);
      gap = "\n";
    }
  }
}

}  // namespace metabenefit
