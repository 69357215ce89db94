#include "data/studies/wide_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/studies/column_words.hpp"
#include "data/studies/wide_cutoffs.hpp"
#include "data/table/design_words.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit::data::studies {

using cells::StoredRow;

namespace {

class WideSplitter {
 public:
  WideSplitter(const PlainTable& table, const WideColumns& wide, const ReadOptions& options)
      : table_(&table), wide_(&wide), options_(&options) {}

  std::vector<PlainTable> split() {
    std::vector<PlainTable> parts;
    for (std::size_t test = 0; test < wide_->tests.size(); ++test) {
      PlainTable& part = parts.emplace_back(
          PlainTable{table::Header(names_for(test), *options_), table_->place, table_->rows});
      if (wide_->cutoffs.empty()) {
        name_test(part, test);
      } else {
        name_cutoff(part, wide_->cutoffs[test]);
      }
    }
    if (wide_->cutoffs.empty()) number_partners(parts);
    for (std::size_t test = 0; wide_->side_by_side && test < parts.size(); ++test)
      std::erase_if(parts[test].rows, [&](const StoredRow& row) { return !has_cells(row, test); });
    return parts;
  }

 private:
  [[nodiscard]] bool owns(std::size_t test, std::size_t column) const {
    return column < wide_->columns.size() && wide_->columns[column] &&
           wide_->columns[column].value_or(WideColumns::Owned()).test == test;
  }

  [[nodiscard]] bool has_cells(const StoredRow& row, std::size_t test) const {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (owns(test, column) && !row.cells[column].empty()) return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<table::ColumnName> names_for(std::size_t test) const {
    std::vector<table::ColumnName> names = table_->header.names();
    std::set<std::string> own_stems;
    for (std::size_t column = 0; column < wide_->columns.size(); ++column) {
      const std::optional<WideColumns::Owned>& owned = wide_->columns[column];
      if (!owned) continue;
      table::ColumnName& name = names[column];
      const std::string& title = wide_->tests[owned->test];
      if (name.shown == owned->stem && !name.shown.empty() && wide_->tests.size() > 1)
        name.shown = fmt::format("{} ({})", name.shown,
                                 title.empty() ? std::to_string(owned->test + 1) : title);
      name.meaning = owned->stem;
      name.active &= owned->test == test;
      if (owned->test == test) own_stems.insert(text::heading_key(owned->stem));
    }
    for (std::size_t column = 0; column < wide_->columns.size(); ++column) {
      if (!wide_->columns[column] && own_stems.contains(text::heading_key(names[column].meaning)))
        names[column].active = false;
    }
    // One column of the same name in all parts takes their place.
    for (std::size_t set = 0; set < wide_->cutoffs.size(); ++set) {
      const std::optional<std::size_t> column = wide_->cutoffs[set].column;
      if (!column) continue;
      names[*column].active = false;
      if (!owns(set, *column)) names[*column].shown += " (1)";
    }
    return names;
  }

  // "assay1" beside "tp1" names the test. Other words that vary there might, so they are asked
  // about.
  [[nodiscard]] std::optional<std::size_t> name_column(const PlainTable& part,
                                                       std::size_t test) const {
    const table::Header& header = part.header;
    const std::optional<std::size_t> named = header[table::Role::test];
    if (named && owns(test, *named)) return named;
    if (wide_->tests[test].size() > 1 && !text::all_digits(wide_->tests[test])) return {};
    std::optional<std::size_t> doubtful;
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::string_view stem = header.meaning(column);
      if (!owns(test, column) || stem.empty() || header.role(column)) continue;
      const std::vector<std::string_view> values = part.values(column);
      if (!are_words(values) || table::design_question(stem) != table::DesignQuestion::none)
        continue;
      if (hints_at_test(stem)) return column;
      if (!wide_->side_by_side && count_distinct(values) > 1 &&
          !part.is_asked_for(column, *options_) &&
          !text::NameWords(stem).any_of(table::kRemarkColumns))
        doubtful = column;
    }
    if (!doubtful) {
      if (!named && !wide_->side_by_side) refuse_shared_names(part);
      return {};
    }
    const std::string stem(header.meaning(*doubtful));
    throw cells::Place{part.place.source, part.place.row, header.name(*doubtful)}.error(
        fmt::format("this column may name different tests, which must not be pooled; if it does, "
                    "add {}, and if not, {}",
                    text::option("column", "test=" + stem), text::option("ignore", stem)));
  }

  // "Test A" beside "tp1" may name the first test, but nothing says so.
  void refuse_shared_names(const PlainTable& part) const {
    for (std::size_t column = 0; wide_->tests.size() > 1 && column < part.header.size(); ++column) {
      if (!hints_at_test(part.header.meaning(column)) || part.is_asked_for(column, *options_))
        continue;
      const std::vector<std::string_view> values = part.values(column);
      if (!are_words(values) || count_distinct(values) < 2) continue;
      const std::string& name = part.header.name(column);
      throw cells::Place{part.place.source, part.place.row, name}.error(fmt::format(
          "this column may name different tests, which must not be pooled; if it does, call it "
          "test{} or the like, after the counts that it belongs to, and if not, add {}",
          wide_->tests[0], text::option("ignore", name)));
    }
  }

  void name_test(PlainTable& part, std::size_t test) const {
    if (const std::optional<std::size_t> column = name_column(part, test))
      return part.header.assign(table::Role::test, *column);
    const std::string& title = wide_->tests[test];
    if (title.empty() && wide_->tests.size() == 1) return;
    if (title.empty()) {
      throw part.place.error(
          "the counts are named more than once, as if for several tests side by side; write each "
          "test's name in the row above its columns");
    }
    add_test(part, text::all_digits(title) ? "test " + title : title);
  }

  [[nodiscard]] std::string implied_name(table::Role role, std::string_view usual) const {
    return std::string(are_sets_called(role, table_->header, *options_) ? kSetColumn : usual);
  }

  void name_cutoff(PlainTable& part, const WideColumns::AtCutoff& set) const {
    const std::size_t column =
        part.add_column(implied_name(table::Role::cutoff, "cutoff"), set.cutoff, *options_);
    for (StoredRow& row : part.rows) {
      if (set.column) row.set(column, std::string(row.at(set.column)));
    }
    if (!set.test.empty()) add_test(part, set.test);
  }

  void add_test(PlainTable& part, const std::string& name) const {
    const std::optional<std::size_t> shared = part.header[table::Role::test];
    const std::size_t column = part.add_column(
        implied_name(table::Role::test, shared ? "test and columns" : "test"), name, *options_);
    part.header.assign(table::Role::test, column);
    for (StoredRow& row : part.rows) {
      if (shared) row.set(column, fmt::format("{}, {}", row.at(shared), name));
    }
  }

  // Which tests a row sets side by side, since a comparator is listed again for each partner.
  void number_partners(std::vector<PlainTable>& parts) const {
    std::map<std::string, std::size_t> numbers;
    for (std::size_t i = 0; !wide_->side_by_side && i < table_->rows.size(); ++i) {
      std::string tests;
      for (const PlainTable& part : parts) {
        const StoredRow& row = part.rows[i];
        const bool reported = !text::is_missing(row.at(part.header[table::Role::tp])) ||
                              !text::is_missing(row.at(part.header[table::Role::sensitivity]));
        if (reported) tests += text::label_key(row.at(part.header[table::Role::test])) + "\n";
      }
      const std::size_t number = numbers.emplace(tests, numbers.size() + 1).first->second;
      for (PlainTable& part : parts) part.rows[i].listing = number;
    }
  }

  const PlainTable* table_;
  const WideColumns* wide_;
  const ReadOptions* options_;
};

}  // namespace

std::vector<PlainTable> split_by_test(const PlainTable& table, const WideColumns& wide,
                                      const ReadOptions& options) {
  return WideSplitter(table, wide, options).split();
}

}  // namespace metabenefit::data::studies
