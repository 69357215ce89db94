#include "output/workbook/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "metabenefit/error.hpp"
#include "output/figure/lettering.hpp"
#include "output/office/parts.hpp"

namespace metabenefit::output::workbook {
namespace {

// The second style is bold. Excel insists on two fills.
constexpr std::string_view kCellStyles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

std::string opening(std::string_view root) {
  return office::xml(fmt::format(R"(<{1} xmlns="{0}/spreadsheetml/2006/main" )"
                                 R"(xmlns:r="{0}/officeDocument/2006/relationships">)",
                                 office::kSchemas, root));
}

std::string whole_part(std::string_view root, std::string_view content) {
  return fmt::format("{}{}</{}>", opening(root), content, root);
}

std::string sheet_part(std::size_t number) { return fmt::format("worksheets/sheet{}.xml", number); }

void add_letters(std::size_t column, std::string& to) {
  if (column >= 26) add_letters(column / 26 - 1, to);
  to += static_cast<char>('A' + column % 26);
}

std::string stored_text(std::string_view cell) {
  std::string shown = printable(cell);
  // A cell holds 32,767 characters; the cut keeps the last character whole.
  std::size_t length = std::min<std::size_t>(shown.size(), 32'000);
  while (length < shown.size() && (shown[length] & '\xC0') == '\x80') --length;
  if (length < shown.size()) shown.replace(length, std::string::npos, "…");
  // Excel reads _x0041_ as the letter A, unless the first underscore is written so too.
  for (std::size_t at = shown.find("_x"); at != std::string::npos; at = shown.find("_x", at + 1)) {
    if (at + 6 < shown.size() && shown[at + 6] == '_') shown.insert(at + 1, "x005F_");
  }
  return figure::escaped(shown);
}

}  // namespace

void Sheets::begin(std::string name, bool freezes_header) {
  end_sheet();
  names_.push_back(std::move(name));
  rows_ = 0;
  unwritten_ = opening("worksheet");
  if (freezes_header) {
    unwritten_ += R"(<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" )"
                  R"(activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)";
  }
  unwritten_ += R"(<cols><col min="1" max="1" width="32" customWidth="1"/>)"
                R"(<col min="2" max="13" width="22" customWidth="1"/></cols><sheetData>)";
}

void Sheets::open_cell() {
  if (row_number_.empty()) {
    row_number_ = std::to_string(rows_ + 1);
    unwritten_.append("<row r=\"").append(row_number_).append("\">");
  }
  unwritten_ += "<c r=\"";
  add_letters(column_, unwritten_);
  unwritten_.append(row_number_).append("\"");
}

void Sheets::text(std::string_view cell, bool bold) {
  if (!cell.empty()) {
    // Most cells repeat the one above.
    above_.resize(std::max(above_.size(), column_ + 1), texts_.end());
    Texts::const_iterator& found = above_[column_];
    if (found == texts_.end() || found->first != cell) found = texts_.find(cell);
    if (found == texts_.end()) {
      found = texts_.emplace(cell, texts_.size()).first;
      text_markup_ += fmt::format(R"(<si><t xml:space="preserve">{}</t></si>)", stored_text(cell));
    }
    open_cell();
    unwritten_.append(bold ? R"( s="1" t="s"><v>)" : R"( t="s"><v>)")
        .append(fmt::format_int(found->second).c_str())
        .append("</v></c>");
  }
  ++column_;
}

void Sheets::number(double value) {
  if (std::isinf(value)) return text(value > 0 ? "Inf" : "-Inf");
  if (!std::isnan(value)) {
    open_cell();
    std::array<char, 32> digits;
    unwritten_.append("><v>")
        .append(digits.data(), fmt::format_to(digits.data(), "{}", value))
        .append("</v></c>");
  }
  ++column_;
}

void Sheets::line(const std::vector<std::string>& cells, bool bold) {
  for (const std::string& cell : cells) text(cell, bold);
  if (!row_number_.empty()) unwritten_ += "</row>";
  row_number_.clear();
  ++rows_;
  column_ = 0;
  constexpr std::size_t kPiece = 1 << 16;
  if (unwritten_.size() > kPiece) flush();
}

void Sheets::flush() {
  (*write_)("xl/" + sheet_part(names_.size()), unwritten_);
  unwritten_.clear();
}

void Sheets::end_sheet() {
  if (names_.empty()) return;
  unwritten_ += "</sheetData></worksheet>";
  flush();
}

void Sheets::finish() {
  end_sheet();
  std::string sheets;
  std::string links;
  std::string types = office::content_type("xl/workbook.xml", "spreadsheetml.sheet.main");
  const auto link = [&](const std::string& id, const std::string& type, const std::string& part) {
    links += office::relationship(id, type, part);
    types += office::content_type("xl/" + part, "spreadsheetml." + type);
  };
  for (std::size_t number = 1; number <= names_.size(); ++number) {
    sheets += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="sheet{1}"/>)",
                          names_[number - 1], number);
    link(fmt::format("sheet{}", number), "worksheet", sheet_part(number));
  }
  link("styles", "styles", "styles.xml");
  link("texts", "sharedStrings", "sharedStrings.xml");
  const WriteMember& write = *write_;
  write("xl/sharedStrings.xml", whole_part("sst", text_markup_));
  write("xl/styles.xml", whole_part("styleSheet", kCellStyles));
  write("xl/workbook.xml", whole_part("workbook", "<bookViews><workbookView/></bookViews><sheets>" +
                                                      sheets + "</sheets>"));
  write("xl/_rels/workbook.xml.rels", office::relationships(links));
  write("_rels/.rels",
        office::relationships(office::relationship("book", "officeDocument", "xl/workbook.xml")));
  write(std::string(office::kContentTypesPart), office::content_types(types));
}

}  // namespace metabenefit::output::workbook
