#include "data/studies/wide_cutoffs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/cells/cutoff.hpp"
#include "data/cells/numbers.hpp"
#include "data/studies/column_words.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit::data::studies {
namespace {

using CutoffSets = std::vector<WideColumns::AtCutoff>;

std::string sets_as(std::string_view role) {
  return text::option("column", fmt::format("{}={}", role, kSetColumn));
}

std::optional<cells::Cutoff> cutoff_in_title(std::string_view title) {
  return cells::cutoff_in(title, DecimalMark::point);
}

std::optional<std::size_t> owner_of(const WideColumns& wide, std::size_t column) {
  if (column >= wide.columns.size()) return {};
  const std::optional<WideColumns::Owned>& owned = wide.columns[column];
  return owned ? std::optional(owned->test) : std::nullopt;
}

// For each set, its first column whose stem passes.
template <class Test>
std::vector<std::optional<std::size_t>> own_columns(const WideColumns& wide, const Test& passes) {
  std::vector<std::optional<std::size_t>> columns(wide.tests.size());
  for (std::size_t column = 0; column < wide.columns.size(); ++column) {
    const std::optional<WideColumns::Owned>& owned = wide.columns[column];
    if (owned && !columns[owned->test] && passes(owned->stem)) columns[owned->test] = column;
  }
  return columns;
}

std::vector<std::optional<std::size_t>> own_columns_for(const WideColumns& wide, table::Role role) {
  return own_columns(wide, [&](const std::string& x) { return table::role_of(x) == role; });
}

bool any_present(const std::vector<std::optional<std::size_t>>& columns) {
  return std::any_of(columns.begin(), columns.end(), [](auto x) { return x.has_value(); });
}

// "cutoff1" beside "tp1", and so on for every set.
CutoffSets by_own_columns(const PlainTable& table, const WideColumns& wide) {
  std::vector<std::optional<std::size_t>> columns = own_columns(wide, [](const std::string& x) {
    return text::is_one_of(text::heading_key(x), "c thr thres thresh") ||
           (hints_at_cutoff(x) && !text::NameWords(x).any_of("type unit units"));
  });
  // R leaves the first of equal names without a number.
  if (const auto shared = table.header[table::Role::cutoff];
      !columns[0] && shared && !owner_of(wide, *shared))
    columns[0] = shared;
  CutoffSets sets;
  for (std::size_t set = 0; set < columns.size(); ++set) {
    if (!columns[set] || !(wide.tests[set].empty() || cutoff_in_title(wide.tests[set]))) return {};
    sets.push_back({.column = columns[set]});
  }
  return sets;
}

// "CRP ≥10" and "CRP ≥20". Without a sign, "PHQ 2" and "PHQ 9" are two tests.
CutoffSets by_tests_and_signs(const WideColumns& wide) {
  CutoffSets sets;
  std::set<std::string> tests;
  for (const std::string& title : wide.tests) {
    const std::size_t sign = cells::first_sign_in(title);
    const bool has_cutoff = sign != std::string::npos && cutoff_in_title(title.substr(sign));
    std::string test = has_cutoff ? title.substr(0, sign) : title;
    test.erase(test.find_last_not_of(" _,:") + 1);
    tests.insert(text::label_key(test));
    sets.push_back({test, has_cutoff ? title.substr(sign) : ""});
  }
  return tests.size() < sets.size() && !tests.contains("") ? sets : CutoffSets();
}

// Whether in every row the positives only fall from set to set, or in every row only rise.
bool are_nested(const PlainTable& table, const WideColumns& wide) {
  std::set<bool> rises;
  for (const table::Role role : table::kCellRoles) {
    const bool positive = role == table::Role::tp || role == table::Role::fp;
    const std::vector<std::optional<std::size_t>> columns = own_columns_for(wide, role);
    for (const cells::StoredRow& row : table.rows) {
      std::optional<double> before;
      for (const std::optional<std::size_t> column : columns) {
        const std::optional<double> count = cells::parse_number(row.at(column));
        if (!count) continue;
        if (before && *count != *before) rises.insert((*count > *before) == positive);
        before = count;
      }
    }
  }
  return rises.size() == 1;
}

/// What the sets' headings are, taken together.
enum class Titles {
  words,
  other_numbers,  ///< Years, "30 days", "5_5".
  serial_numbers,
  numbers,
  cutoffs,
};

Titles kind_of_titles(const std::vector<std::string>& titles) {
  if (std::any_of(titles.begin(), titles.end(),
                  [](auto& x) { return cells::number_in_cutoff(x).empty(); }))
    return Titles::words;
  std::set<double> values;
  bool marked = false;
  bool signed_or_measured = false;
  for (const std::string& title : titles) {
    const std::optional<cells::Cutoff> cutoff = cutoff_in_title(title);
    if (!cutoff) return Titles::other_numbers;
    const std::string unit = cells::unit_key(cutoff->unit);
    const bool measured = unit.find_first_of("/%") != std::string::npos ||
                          text::is_one_of(unit, "ppb ppm mm cm mmhg kpa points");
    const bool worded = hints_at_cutoff(title);
    // "3 T" and "30 days" are no cut-offs.
    if (!unit.empty() && !measured && !worded && cutoff->sign == Relation::equal)
      return Titles::other_numbers;
    signed_or_measured |= measured || cutoff->sign != Relation::equal;
    marked |= worded;
    values.insert(cutoff->value);
  }
  if (signed_or_measured) return Titles::cutoffs;
  const auto digits = [&](std::size_t length) {
    return std::all_of(titles.begin(), titles.end(),
                       [&](auto& x) { return x.size() == length && text::all_digits(x); });
  };
  const double least = *values.begin();
  const double most = *values.rbegin();
  const bool is_run = most - least + 1 == static_cast<double>(values.size()) || digits(1);
  if (is_run && (least == 0 || least == 1)) return Titles::serial_numbers;
  if (marked) return Titles::cutoffs;
  return digits(4) && least > 1900 && most < 2100 ? Titles::other_numbers : Titles::numbers;
}

std::string quoted_titles(const WideColumns& wide) {
  std::vector<std::string> titles;
  for (const std::string& title : wide.tests) titles.push_back(text::in_quotes(title));
  return text::listed(titles);
}

CutoffSets by_titles(const PlainTable& table, const WideColumns& wide, bool asked,
                     table::RowLog& log) {
  const Titles kind = asked ? Titles::cutoffs : kind_of_titles(wide.tests);
  if (kind == Titles::words) return by_tests_and_signs(wide);
  const std::string sets_named = "sets of counts headed " + quoted_titles(wide);
  if (kind == Titles::serial_numbers || kind == Titles::other_numbers) {
    if (!are_nested(table, wide)) return {};
    constexpr std::size_t kBeyondChance = 3;
    if (hints_at_cutoff(wide.tests[0]) ||
        (kind == Titles::serial_numbers && wide.tests.size() >= kBeyondChance &&
         table.rows.size() >= kBeyondChance)) {
      throw table.place.error(fmt::format(
          "the {} may be different tests, or one test at several cut-offs. If they are tests, add "
          "{}; if the numbers are the cut-offs, {}; or give each set a column of its cut-offs, "
          "such as cutoff1",
          sets_named, sets_as("test"), sets_as("cutoff")));
    }
    log.note(
        fmt::format("The {} are read as different tests; {} says that the numbers are cut-offs.",
                    sets_named, sets_as("cutoff")));
    return {};
  }
  if (kind == Titles::numbers) {
    log.note(
        fmt::format("The {} are read as one test at those cut-offs; {} says that they are tests.",
                    sets_named, sets_as("test")));
  }
  CutoffSets sets;
  for (const std::string& title : wide.tests) sets.push_back({.cutoff = title});
  return sets;
}

// Beside tp1 and fp1 alone, n1 can only be the size of a group, and so of all sets.
void share_group_sizes(const PlainTable& table, WideColumns& wide) {
  const table::Header& header = table.header;
  if (any_present(own_columns_for(wide, table::Role::fn)) &&
      any_present(own_columns_for(wide, table::Role::tn)))
    return;
  const std::optional<std::size_t> diseased = header[table::Role::diseased];
  const std::optional<std::size_t> healthy = header[table::Role::healthy];
  if (diseased && healthy && text::heading_key(header.name(*healthy)) == "n2" &&
      !header.is_chosen(table::Role::diseased) && !header.is_chosen(table::Role::healthy)) {
    throw table.place.error(fmt::format(
        "columns {} and {} do not say which group has the condition; add {} and {}",
        text::in_quotes(header.name(*diseased)), text::in_quotes(header.name(*healthy)),
        text::option("column", "diseased=NAME"), text::option("column", "healthy=NAME")));
  }
  for (const std::optional<std::size_t> column : {diseased, healthy}) {
    if (column && owner_of(wide, *column) &&
        wide.columns[*column].value_or(WideColumns::Owned()).stem.empty())
      wide.columns[*column].reset();
  }
}

}  // namespace

bool are_sets_called(table::Role role, const table::Header& header, const ReadOptions& options) {
  return !header.named(kSetColumn) &&
         std::any_of(options.columns.begin(), options.columns.end(), [&](const Assignment& x) {
           return text::same_text(x.value, kSetColumn) && table::role_of(x.name) == role;
         });
}

void find_cutoff_sets(const PlainTable& table, WideColumns& wide, const ReadOptions& options,
                      table::RowLog& log) {
  const table::Header& header = table.header;
  if (wide.tests.size() < 2 || header[table::Role::risk_threshold] ||
      are_sets_called(table::Role::test, header, options) ||
      any_present(own_columns(wide, hints_at_test)))
    return;
  if (!wide.side_by_side) wide.cutoffs = by_own_columns(table, wide);
  if (!wide.cutoffs.empty()) {
    log.note("The sets of counts, each with its own cut-off, are read as of one test; " +
             sets_as("test") + " says that they are different tests.");
  } else if (!header[table::Role::cutoff] && !any_present(own_columns(wide, hints_at_cutoff))) {
    wide.cutoffs =
        by_titles(table, wide, are_sets_called(table::Role::cutoff, header, options), log);
  }
  if (!wide.cutoffs.empty()) share_group_sizes(table, wide);
}

void drop_empty_sets(std::span<PlainTable> parts, const WideColumns& wide) {
  const auto filled_sets = [&](const cells::StoredRow& row) {
    std::set<std::size_t> sets;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::optional<std::size_t> set = owner_of(wide, column);
      if (set && !text::is_missing(row.cells[column]) && wide.cutoffs[*set].column != column)
        sets.insert(*set);
    }
    // A row that fills none stays in the first, to be reported.
    return sets.empty() ? std::set<std::size_t>{0} : sets;
  };
  std::map<std::size_t, std::set<std::size_t>> by_row;
  for (std::size_t set = 0; set < parts.size(); ++set) {
    std::erase_if(parts[set].rows, [&](const cells::StoredRow& row) {
      const auto [known, is_new] = by_row.try_emplace(row.number);
      if (is_new) known->second = filled_sets(row);
      return !known->second.contains(set);
    });
  }
}

}  // namespace metabenefit::data::studies
