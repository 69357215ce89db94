#include "data/studies/design_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/cells.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit::data::studies {

using table::Sampling;

namespace {

const DesignMeaning* declared_design(std::string_view cell, const ReadOptions& options) {
  for (const DesignMeaning& design : options.designs) {
    if (cells::same_value(cell, design.value)) return &design;
  }
  for (const DesignMeaning& design : options.designs) {
    if (text::is_missing(cell) && text::same_text(design.value, "missing")) return &design;
  }
  return nullptr;
}

bool is_blank_design(std::string_view cell) { return cell.empty() || cell == "NA"; }

}  // namespace

DesignColumns::DesignColumns(const PlainTable& table, const std::vector<StudyRow>& rows,
                             const ReadOptions& options, table::RowLog& log)
    : table_(&table) {
  const table::Header& header = table.header;
  for (std::size_t index = 0; index < header.size(); ++index) {
    const std::optional<table::Role> role = header.role(index);
    const bool named =
        role == table::Role::design ||
        (!role && table::design_question(header.meaning(index)) != table::DesignQuestion::none);
    if (role != table::Role::design &&
        (header.is_chosen(table::Role::design) || header.meaning(index).empty()))
      continue;
    if (!named && ((role && role != table::Role::healthy) || !are_words(table.values(index))))
      continue;
    const table::DesignQuestion question = table::design_question(header.meaning(index));
    Column column{index};
    std::size_t filled = 0;
    std::size_t placed = 0;
    bool mentions_case_control = false;
    bool abbreviates_case_control = false;
    bool mentions_cohort = false;
    std::vector<const DesignMeaning*> declared;
    for (const StudyRow& row : rows) {
      const std::string_view cell = row.cells->at(index);
      const auto [found, is_new] = column.meanings.emplace(cell, Sampling::unknown);
      Sampling& meaning = found->second;
      if (is_new) {
        meaning = table::sampling_of(cell, question);
        // "CC" may be anything under a heading that says nothing of design, unless beside "cohort".
        abbreviates_case_control |= meaning == Sampling::case_control;
        mentions_cohort |= meaning == Sampling::cohort;
        mentions_case_control |= meaning == Sampling::case_control && cell.size() > 3;
        if (const DesignMeaning* design = declared_design(cell, options)) {
          meaning = design->case_control ? Sampling::case_control : Sampling::cohort;
          declared.push_back(design);
        }
      }
      filled += is_blank_design(cell) ? 0 : 1;
      placed += is_blank_design(cell) || meaning == Sampling::unknown ? 0 : 1;
      column.only_marks &= is_blank_design(cell) || meaning == Sampling::case_control;
    }
    if (!named && !mentions_case_control && !(abbreviates_case_control && mentions_cohort))
      continue;
    column.remarks =
        !named && (2 * placed < filled ||
                   text::NameWords(header.meaning(index)).any_of(table::kRemarkColumns));
    for (const DesignMeaning* design : declared) log.declared_designs.insert(design->value);
    for (auto& [cell, meaning] : column.meanings) {
      if (!column.remarks || declared_design(cell, options) != nullptr) continue;
      // A remark is too loose to decide by, but one that speaks of cases and controls is asked
      // about.
      meaning = meaning == Sampling::case_control ? Sampling::unknown : Sampling::cohort;
    }
    log.set_role(header.name(index), "design");
    columns_.push_back(std::move(column));
  }
}

bool DesignColumns::has(std::size_t column) const {
  return std::any_of(columns_.begin(), columns_.end(),
                     [&](const Column& x) { return x.index == column && !x.remarks; });
}

void DesignColumns::read(const cells::StoredRow& row, Study& study) const {
  const Column* doubtful = nullptr;
  bool cohort = false;
  for (const Column& column : columns_) {
    const std::string_view cell = row.at(column.index);
    const Sampling meaning = column.meanings.at(cell);
    study.case_control |= meaning == Sampling::case_control;
    cohort |= meaning == Sampling::cohort && !column.remarks;
    if (meaning == Sampling::unknown && !(is_blank_design(cell) && column.only_marks) &&
        doubtful == nullptr)
      doubtful = &column;
  }
  if (doubtful != nullptr && !study.case_control && !cohort)
    study.design_doubt = doubt(row, *doubtful);
}

std::string DesignColumns::doubt(const cells::StoredRow& row, const Column& column) const {
  const std::string_view cell = row.at(column.index);
  const cells::Place place = table_->at(row, column.index);
  try {
    text::refuse_error_value(cell);
  } catch (const InputError& cause) {
    return place.says(cause.what());
  }
  const std::string value(cell.empty() ? "missing" : cell);
  return place.says(fmt::format(
      "{} whether this is a case-control study, whose share of diseased patients is no prevalence; "
      "{}say which with {} or {}, or add {} if the column is about something else",
      cell.empty() ? "the cell is empty, so it is not known"
                   : text::in_quotes(cell) + " leaves open",
      cell.empty() ? "fill it in if it was merged with the one above, or " : "",
      text::option("design", value + "=cohort"), text::option("design", value + "=case-control"),
      text::option("ignore", place.column)));
}

}  // namespace metabenefit::data::studies
