#include "data/studies/label_column.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/studies/column_words.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit::data::studies {
namespace {

bool are_citations(const std::vector<std::string_view>& values) {
  const auto citations = std::count_if(values.begin(), values.end(), text::looks_like_citation);
  return 2 * static_cast<std::size_t>(citations) > values.size();
}

bool is_no_label(std::string_view name) {
  return describes_setting(name) || hints_at_test(name) ||
         text::NameWords(name).any_of("group subgroup analysis heading");
}

// The first few different values show what a column holds.
std::vector<std::string_view> first_levels(const PlainTable& table, std::size_t column) {
  constexpr std::size_t kEnough = 40;
  std::vector<std::string_view> levels;
  for (const cells::StoredRow& row : table.rows) {
    const std::string_view cell = row.at(column);
    if (levels.size() == kEnough) break;
    if (std::find(levels.begin(), levels.end(), cell) == levels.end() && !text::is_missing(cell))
      levels.push_back(cell);
  }
  return levels;
}

}  // namespace

void settle_test_columns(PlainTable& table, table::RowLog& log) {
  table::Header& header = table.header;
  if (const std::optional<std::size_t> test = header[table::Role::test];
      test && !header.is_chosen(table::Role::test) &&
      text::heading_key(header.meaning(*test)) == "indextest" &&
      are_answers(first_levels(table, *test)))
    header.release(table::Role::test);
  if (header[table::Role::cutoff] || header[table::Role::risk_threshold]) return;
  std::optional<std::size_t> best;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string_view name = header.meaning(column);
    if (header.role(column) || name.empty() || !names_cutoffs(name, first_levels(table, column)))
      continue;
    if (!best || (hints_at_cutoff(name) && !hints_at_cutoff(header.meaning(*best)))) best = column;
  }
  if (!best) return;
  header.assign(table::Role::cutoff, *best);
  log.note(fmt::format("Read column {} as the test's cut-offs; {} says that it is not.",
                       text::in_quotes(header.name(*best)),
                       text::option("ignore", header.name(*best))));
}

bool names_its_studies(const PlainTable& table) {
  const std::optional<std::size_t> label = table.header[table::Role::study];
  if (!label) return false;
  if (table.header.is_chosen(table::Role::study) ||
      !text::NameWords(table.header.meaning(*label)).only("id"))
    return true;
  const std::vector<std::string_view> values = table.values(*label);
  return are_words(values) || count_distinct(values) < values.size();
}

void find_label_column(PlainTable& table, const ReadOptions& options, table::RowLog& log) {
  table::Header& header = table.header;
  if (header.is_chosen(table::Role::study) || header[table::Role::risk_threshold]) return;
  const bool named = names_its_studies(table);
  // A "reference" may be the reference standard, and a "setting" a kind of clinic.
  if (const std::optional<std::size_t> label = header[table::Role::study];
      named && label &&
      (!text::is_one_of(text::heading_key(header.meaning(*label)), "reference setting site") ||
       are_citations(table.values(*label))))
    return;
  std::optional<std::size_t> best;
  std::pair<bool, std::size_t> best_merit;
  bool before_counts = true;
  for (std::size_t column = 0; column < header.size(); ++column) {
    before_counts &= !table::is_about_counts(header.role(column));
    const std::string_view name = header.meaning(column);
    if (header.role(column) || !header.names()[column].active || is_no_label(name) ||
        (name.empty() && !before_counts))
      continue;
    const std::vector<std::string_view> values = table.values(column);
    if (!are_words(values)) continue;
    const std::pair merit(are_citations(values), count_distinct(values));
    const bool plausible = !named && before_counts && merit.second >= 3 &&
                           3 * merit.second >= values.size() &&
                           !table.is_asked_for(column, options);
    if (merit.second < 2 || !(merit.first || plausible) || merit <= best_merit) continue;
    best = column;
    best_merit = merit;
  }
  if (!best) return;
  header.assign(table::Role::study, *best);
  log.note(fmt::format("Read column {} as the studies' names; {} chooses another.",
                       text::in_quotes(header.name(*best)), text::option("column", "study=NAME")));
}

}  // namespace metabenefit::data::studies
