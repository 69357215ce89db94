#include "data/studies/trait_columns.hpp"

#include <algorithm>

#include "data/studies/merged_cells.hpp"
#include "data/studies/wide_columns.hpp"
#include "data/table/quality.hpp"
#include "text/names.hpp"

namespace metabenefit::data::studies {

using table::Trait;

namespace {

// Empty cells may as well be values that were not reported, so they are not filled.
void refuse_merged(const PlainTable& table, const std::vector<StudyRow>& rows, std::size_t column) {
  const auto empty = [&](const StudyRow& row) { return row.cells->at(column).empty(); };
  const auto blanks = static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), empty));
  if (rows.size() - blanks < 2 || 2 * blanks < rows.size()) return;
  throw table.at(*std::find_if(rows.begin(), rows.end(), empty)->cells, column)
      .error(
          "each value stands once above empty cells, as merged cells leave them; fill in every "
          "row, with NA where the value is not known");
}

bool is_trait(const PlainTable& table, std::size_t column) {
  const table::Header& header = table.header;
  const std::string_view name = header.meaning(column);
  const std::optional<table::Role> role = header.role(column);
  if (!header.names()[column].active || header[table::Role::risk_threshold] ||
      table::is_quality_column(name))
    return false;
  if (role && role != table::Role::design && role != table::Role::cutoff &&
      !table::is_about_counts(role))
    return false;
  return !names_counts(name) || are_words(table.values(column));
}

}  // namespace

void TraitColumns::bind(const PlainTable& table, const std::vector<StudyRow>& rows,
                        const DesignColumns& designs) {
  columns_.clear();
  analysis_ = table.header.named("analysis number");
  if (!analysis_) analysis_ = table.header.named("analysis name");
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const bool merged = looks_merged(rows, column);
    if (merged && table.is_asked_for(column, *options_)) refuse_merged(table, rows, column);
    if (!is_trait(table, column)) continue;
    Trait trait = trait_at(table, column, designs);
    const auto [place, is_new] = places_.emplace(trait.name, places_.size());
    if (is_new) all_.push_back(std::move(trait));
    columns_.push_back({column, place->second, merged});
  }
}

Trait TraitColumns::trait_at(const PlainTable& table, std::size_t column,
                             const DesignColumns& designs) const {
  const table::Header& header = table.header;
  const std::string& name = header.name(column);
  if (name.empty()) return {"column " + std::to_string(column + 1), Trait::Kind::unnamed};
  const auto is_it = [&](const std::string& asked) { return header.find(asked) == column; };
  const bool lists_again =
      header[table::Role::test] && analysis_ && text::NameWords(name).any_of("analysis");
  if (designs.has(column) || lists_again ||
      std::any_of(options_->covariates.begin(), options_->covariates.end(), is_it))
    return {name, Trait::Kind::explained};
  if (header.role(column) == table::Role::cutoff) return {name, Trait::Kind::cutoff};
  return {name,
          table.is_asked_for(column, *options_) ? Trait::Kind::filtered : Trait::Kind::unused};
}

void TraitColumns::pass(const cells::StoredRow& row) {
  for (Column& column : columns_) {
    if (!row.at(column.index).empty()) column.head = row.at(column.index);
  }
}

void TraitColumns::read(const cells::StoredRow& row, table::StudyRecord& record) {
  record.traits.resize(columns_.empty() ? 0 : all_.size());
  for (const Column& column : columns_)
    record.traits[column.place] = column.merged ? column.head : row.at(column.index);
  // RevMan lists a study again for each analysis that it is in.
  if (analysis_)
    record.listing = analyses_.emplace(row.at(analysis_), analyses_.size() + 1).first->second;
}

}  // namespace metabenefit::data::studies
