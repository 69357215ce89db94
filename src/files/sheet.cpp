#include <algorithm>
#include <utility>

#include "data/cells/place.hpp"
#include "files/merged_cells.hpp"
#include "files/readers.hpp"
#include "files/sheet_survey.hpp"
#include "files/workbook.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::files {

using text::option;

namespace {

/// So many known columns make a table.
constexpr std::size_t kTableScore = 3;

std::vector<std::string_view> views_of(const SheetRow& row) {
  return {row.cells.begin(), row.cells.end()};
}

// The rows among which the column names must be, until `goes_on` has seen enough.
void read_top(const Workbook& workbook, const Sheet& sheet,
              const std::function<bool(Cells)>& goes_on) {
  struct SeenEnough {};
  std::size_t rows = 0;
  try {
    workbook.read(sheet, [&](const SheetRow& row) {
      if (row.cells.empty()) return;
      if (!goes_on(views_of(row)) || ++rows > limits::kRowsAboveHeader + 1) throw SeenEnough();
    });
  } catch (const SeenEnough&) {
    // The header cannot be further down.
  }
}

// Column names with nothing below them, as in a blank form, are no table.
std::size_t sheet_score(const Workbook& workbook, const Sheet& sheet, const RowSink& sink) {
  std::size_t best = 0;
  std::size_t last = 0;
  read_top(workbook, sheet, [&](Cells row) {
    best = std::max(best, std::exchange(last, sink.header_score(row)));
    return best < kTableScore;
  });
  return std::min(std::max(best, std::min(last, kTableScore - 1)), kTableScore);
}

// The survey also finds a table that is too long, since a sheet's declared dimension may be stale.
MergedCells surveyed(const Package& package, const Workbook& workbook, const Sheet& sheet,
                     const std::string& source, const RowSink& sink) {
  std::optional<std::size_t> limit;
  std::size_t top = 0;
  read_top(workbook, sheet, [&](Cells row) {
    ++top;
    limit = sink.row_limit(row);
    return !limit;
  });
  std::size_t rows = 0;
  const RowCounter counter{[&](std::size_t index) { return workbook.has_text(index); },
                           [&] {
                             if (++rows > top && limit && rows - top > *limit)
                               throw data::cells::Place{source}.too_many_rows(*limit);
                           }};
  return MergedCells(survey_sheet(package, sheet.part, source, counter));
}

std::string names_of(const std::vector<Sheet>& sheets) {
  std::string names;
  for (const Sheet& sheet : sheets) names += (names.empty() ? "\"" : ", \"") + sheet.name + "\"";
  return names;
}

Sheet asked_sheet(const std::vector<Sheet>& sheets, const std::string& name,
                  const std::string& asked) {
  const auto named = std::find_if(sheets.begin(), sheets.end(),
                                  [&](const Sheet& x) { return text::same_text(x.name, asked); });
  if (named != sheets.end()) return *named;
  const std::size_t number = whole_number(asked, 0);
  if (number >= 1 && number <= sheets.size() && asked == std::to_string(number))
    return sheets[number - 1];
  throw InputError(option("sheet") + ": " + name + " has no sheet \"" + asked + "\"; it has " +
                   names_of(sheets));
}

Sheet sheet_with_table(const Workbook& workbook, const std::string& name, const RowSink& sink) {
  std::vector<Sheet> best;
  std::size_t best_score = 0;
  for (const Sheet& sheet : workbook.sheets()) {
    if (sheet.hidden) continue;
    const std::size_t score = sheet_score(workbook, sheet, sink);
    if (score > best_score) best.clear();
    if (best.empty() || score == kTableScore) best.push_back(sheet);
    best_score = std::max(best_score, score);
  }
  if (best.size() > 1) {
    throw InputError(name + ": several sheets hold a table (" + names_of(best) +
                     "); choose one with " + option("sheet"));
  }
  if (best_score > 1) return best[0];
  for (const Sheet& sheet : workbook.sheets()) {
    if (!sheet.hidden || sheet_score(workbook, sheet, sink) < kTableScore) continue;
    throw InputError(name + ": only a hidden sheet holds a table (" + names_of({sheet}) +
                     "); if it is the one to read, name it with " + option("sheet"));
  }
  return best.empty() ? workbook.sheets()[0] : best[0];
}

}  // namespace

void read_sheet(const Package& package, const std::string& name, const std::string& asked,
                RowSink& sink) {
  const Workbook workbook(package, name);
  const std::vector<Sheet>& sheets = workbook.sheets();
  if (sheets.empty()) throw InputError(name + " has no worksheet");
  const Sheet sheet =
      asked.empty() ? sheet_with_table(workbook, name, sink) : asked_sheet(sheets, name, asked);
  const std::string source = sheets.size() > 1 ? name + ", sheet \"" + sheet.name + "\"" : name;
  if (sheets.size() > 1 && asked.empty()) sink.note("Read " + source + ".");

  MergedCells merged = surveyed(package, workbook, sheet, source, sink);
  sink.begin(source, DecimalMark::point);
  std::size_t hidden_rows = 0;
  workbook.read(sheet, [&](SheetRow& row) {
    merged.apply(row.number, row.cells);
    hidden_rows += row.hidden && !row.cells.empty() ? 1 : 0;
    sink.row(row.number, views_of(row));
  });
  if (hidden_rows > 0) {
    sink.note(source + ": Hidden or filtered rows (" + std::to_string(hidden_rows) +
              ") are read like the others; " + option("where") + " selects rows.");
  }
  if (const std::size_t row = merged.first_covered_row(); row > 0) {
    sink.note(source + ": Values that merged cells cover are not read; the first is in row " +
              std::to_string(row) + ".");
  }
  sink.end();
}

}  // namespace metabenefit::files
