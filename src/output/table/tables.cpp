#include <array>

#include "output/finding.hpp"
#include "output/table/csv.hpp"
#include "output/table/rows.hpp"

namespace metabenefit {

void for_each_row(const Results& results, const std::function<void(const Row&)>& visit) {
  const output::table::RowWriter rows{&visit, &results.evidence, {.scope = "summary"}};
  for (const auto& finding : results.findings) finding->add_rows(rows);
}

TableView table_of(const Results& results, bool with_studies) {
  for (const auto& finding : results.findings) {
    if (std::optional<TableView> own = finding->own_table(results)) return std::move(*own);
  }
  using enum TableView::Kind;
  return {"Results",
          {{"quantity"},
           {"test"},
           {"threshold", exact},
           {"scope"},
           {"study"},
           {"given"},
           {"estimate", estimate},
           {"lower", estimate},
           {"upper", estimate},
           {"mcse", estimate}},
          [&results, with_studies](const TableView::Visit& visit) {
            for_each_row(results, [&](const Row& row) {
              if (!with_studies && row.scope == "study") return;
              const Estimate& x = row.estimate;
              visit(std::array<TableView::Cell, 10>{row.quantity, row.test, row.threshold,
                                                    row.scope, row.study, row.given, x.value,
                                                    x.lower, x.upper, x.mcse});
            });
          }};
}

}  // namespace metabenefit

namespace metabenefit::output::table {

void write_table(const TableView& table, std::ostream& out) {
  CsvWriter csv(out);
  for (const TableView::Field& field : table.fields) csv.plain(field.name);
  csv.end_row();
  table.for_each_row([&](std::span<const TableView::Cell> cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const TableView::Kind kind = table.fields[i].kind;
      if (kind == TableView::Kind::text) csv.text(cells[i].text);
      if (kind == TableView::Kind::exact) csv.exact(cells[i].number);
      if (kind == TableView::Kind::estimate) csv.rounded(cells[i].number);
    }
    csv.end_row();
  });
  csv.flush();
}

}  // namespace metabenefit::output::table

namespace metabenefit {

void write_csv(const Results& results, std::ostream& out, bool with_studies) {
  output::table::write_table(table_of(results, with_studies), out);
}

}  // namespace metabenefit
