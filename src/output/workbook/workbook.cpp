#include "metabenefit/document.hpp"
#include "output/workbook/sheets.hpp"

namespace metabenefit::output::workbook {
namespace {

void add_summary(const Results& results, Sheets& sheet) {
  sheet.begin("Summary", false);
  for (const Section& section : sections(results)) {
    if (!section.blocks.empty()) sheet.line({section.title}, true);
    for (const Block& block : section.blocks) {
      if (const auto* heading = std::get_if<Heading>(&block)) sheet.line({heading->text}, true);
      if (const auto* paragraph = std::get_if<Paragraph>(&block)) sheet.line({paragraph->text});
      if (const auto* table = std::get_if<Table>(&block)) {
        if (!table->title.empty()) sheet.line({table->title}, true);
        if (!table->caption.empty()) sheet.line({table->caption});
        sheet.line(table->header, true);
        for (const std::vector<std::string>& row : table->rows) sheet.line(row);
        for (const std::string& note : table->notes) sheet.line({note});
      }
      sheet.line({});
    }
  }
}

void add_table(const TableView& table, Sheets& sheet) {
  std::vector<std::string> header;
  for (const TableView::Field& field : table.fields) header.emplace_back(field.name);
  int sheets = 0;
  const auto begin = [&] {
    sheet.begin(std::string(table.name) + (++sheets > 1 ? " " + std::to_string(sheets) : ""), true);
    sheet.line(header, true);
  };
  begin();
  table.for_each_row([&](std::span<const TableView::Cell> cells) {
    if (sheet.is_full()) begin();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (table.fields[i].kind == TableView::Kind::text) {
        sheet.text(cells[i].text);
      } else {
        sheet.number(cells[i].number);
      }
    }
    sheet.line({});
  });
}

}  // namespace
}  // namespace metabenefit::output::workbook

namespace metabenefit {

void write_workbook(const Results& results, const WriteMember& write) {
  output::workbook::Sheets sheets(write);
  if (results.product != Product::data) output::workbook::add_summary(results, sheets);
  output::workbook::add_table(table_of(results), sheets);
  sheets.finish();
}

}  // namespace metabenefit
