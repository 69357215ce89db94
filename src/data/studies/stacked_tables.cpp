#include "data/studies/stacked_tables.hpp"

#include <algorithm>
#include <utility>

#include "data/cells/numbers.hpp"
#include "data/studies/count_columns.hpp"
#include "data/studies/header_rows.hpp"
#include "data/studies/wide_columns.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/names.hpp"

namespace metabenefit::data::studies {

using cells::StoredRow;

namespace {

bool is_all_text(const StoredRow& row) {
  return row.filled() == 1 ||
         std::none_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) {
           return cells::looks_numeric(cell) || text::is_error_value(cell) ||
                  (!cell.empty() && text::is_missing(cell));
         });
}

bool has_figures(const StoredRow& row) {
  return std::any_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) {
    return cells::looks_numeric(cell) &&
           (cells::parse_share(cell) || cell.find_first_of("/(") != std::string::npos);
  });
}

// Takes the lines that belong to the header in row `header_row` from the end of `rows`. Lines that
// follow the data directly, and are parted from the header by a gap, are the data's footnotes.
std::vector<StoredRow> take_titles(std::vector<StoredRow>& rows, std::size_t header_row) {
  constexpr std::size_t kMostLines = 4;
  std::size_t first = rows.size();
  while (first > 0 && rows.size() - first < kMostLines && is_all_text(rows[first - 1]) &&
         (first == rows.size() || rows[first - 1].number + 1 == rows[first].number))
    --first;
  const bool footnotes = first > 0 && first < rows.size() &&
                         rows[first - 1].number + 1 == rows[first].number &&
                         rows.back().number + 1 < header_row;
  if (footnotes) return {};
  const auto from = rows.begin() + static_cast<std::ptrdiff_t>(first);
  std::vector<StoredRow> titles(from, rows.end());
  rows.erase(from, rows.end());
  return titles;
}

// "Table 2. MRI" and "Test: MRI" give "MRI".
std::string_view bare_title(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon != std::string::npos && colon + 1 < line.size() &&
      table::role_of(line.substr(0, colon)) == table::Role::test)
    return text::trim(line.substr(colon + 1));
  const std::vector<std::string_view> words = text::name_words(line);
  if (words.size() < 3 || !text::same_text(words[0], "table") || !text::all_digits(words[1]))
    return line;
  const std::size_t next =
      words[2].size() == 1 && words[2].data() == words[1].data() + words[1].size() ? 3 : 2;
  return next < words.size()
             ? line.substr(static_cast<std::size_t>(words[next].data() - line.data()))
             : line;
}

// The nearest first. An upper row of names says what its cells that name no column say.
std::vector<std::string> title_lines(const StackedTable& table) {
  const bool wide = !wide_by_repetition(table.table.header, {}).tests.empty();
  std::vector<std::string> lines;
  for (const StoredRow& row : table.above) {
    if (text::starts_a_remark(row.first_text()) || (wide && row.filled() > 1)) continue;
    std::string line;
    for (const std::string& cell : row.cells) {
      if (cell.empty() || line.ends_with(cell) || (row.filled() > 1 && table::role_of(cell)))
        continue;
      line += (line.empty() ? "" : " ") + cell;
    }
    if (!line.empty()) lines.insert(lines.begin(), std::move(line));
  }
  return lines;
}

}  // namespace

bool holds_counts(const table::Header& header) {
  return CountColumns::of(header) || !wide_by_names(header).tests.empty();
}

std::vector<StackedTable> cut_at_headers(StackedTable sheet, const ReadOptions& options) {
  std::vector<StoredRow> rows = std::exchange(sheet.table.rows, {});
  std::vector<StackedTable> tables{std::move(sheet)};
  std::size_t text_rows = 0;
  for (StoredRow& row : rows) {
    StackedTable& last = tables.back();
    std::vector<StoredRow>& before = last.table.rows;
    // Names are slow to judge, and so many rows of text are refused as counts in any case.
    if (row.filled() < 2 || has_figures(row) || ++text_rows > 5 * limits::kTablesPerSheet) {
      before.push_back(std::move(row));
      continue;
    }
    std::vector<std::string_view> names;
    for (const table::ColumnName& name : last.table.header.names()) names.emplace_back(name.shown);
    const StoredRow previous =
        before.empty() ? StoredRow(last.table.place.row, names) : before.back();
    table::Header header = header_below(is_all_text(previous) ? &previous : nullptr, row, options);
    // A row of units under the names borrows them all, and is no header by itself.
    const bool names_a_count = std::any_of(row.cells.begin(), row.cells.end(), names_counts);
    const cells::Place place{last.table.place.source, row.number};
    if (!holds_counts(header) ||
        (before.empty() ? !holds_counts(table::Header(row.views(), options))
                        : !names_a_count && !is_all_text(previous))) {
      before.push_back(std::move(row));
    } else if (before.empty()) {
      last.above.push_back(previous);
      last.table = {std::move(header), place, {}, row.width};
    } else if (tables.size() == limits::kTablesPerSheet) {
      throw place.error("a sheet may have at most " + text::with_commas(limits::kTablesPerSheet) +
                        " tables");
    } else {
      std::vector<StoredRow> titles = take_titles(before, row.number);
      tables.push_back({{std::move(header), place, {}, row.width}, std::move(titles)});
    }
  }
  return tables;
}

std::vector<std::string> distinct_titles(const std::vector<StackedTable>& tables) {
  std::vector<std::vector<std::string>> lines;
  std::vector<bool> starts_anew;
  for (const StackedTable& table : tables) {
    const std::vector<std::string>& own = lines.emplace_back(title_lines(table));
    const bool first = lines.size() == 1;
    starts_anew.push_back(
        first || (!own.empty() && std::all_of(own.begin(), own.end(), table::is_new_title)));
  }
  for (std::size_t depth = 0;; ++depth) {
    std::vector<std::string> titles;
    bool deeper = false;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const bool has_line = starts_anew[i] && depth < lines[i].size();
      deeper |= has_line && i > 0;
      std::string title = i > 0 ? titles.back() : "";
      if (has_line) title = bare_title(lines[i][depth]);
      titles.push_back(std::move(title));
    }
    if (!deeper) return {};
    if (count_distinct({titles.begin(), titles.end()}) > 1) return titles;
  }
}

}  // namespace metabenefit::data::studies
