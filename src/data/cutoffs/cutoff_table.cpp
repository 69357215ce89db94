#include "data/cutoffs/cutoff_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "data/cutoffs/direction.hpp"
#include "data/cutoffs/magnitudes.hpp"
#include "data/cutoffs/scale.hpp"
#include "data/cutoffs/whole_study.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cutoffs {
namespace {

void label_studies(const std::vector<StudyRows>& parts, studies::LabelNumbering& numbering,
                   const std::string& about, std::vector<std::string>& notes) {
  table::Entries firsts;
  for (const StudyRows& part : parts) {
    firsts.push_back(part.rows[0].entry);
    if (!part.subgroup.empty()) firsts.back().record->study.label += " " + part.subgroup;
  }
  numbering.number(firsts);
  std::vector<std::string> renamed;
  for (const StudyRows& part : parts) {
    const table::Entry& first = part.rows[0].entry;
    if (first.record->labelled && first.label() != first.record->identity &&
        first.record->study.shared_label.empty())
      renamed.push_back(text::in_quotes(first.label()));
    for (const CutoffRow& row : part.rows) row.entry.record->study.label = first.label();
  }
  if (renamed.empty()) return;
  notes.push_back(about +
                  "Rows of one label and different patients are kept as separate studies: " +
                  text::listed(renamed) + ".");
}

// A column that is the same in all rows of a study must not seem to recur because of them.
table::Entries rows_to_pool(const std::vector<StudyRows>& parts) {
  table::Entries entries;
  for (const StudyRows& part : parts) {
    const table::Entry& first = part.rows[0].entry;
    for (const CutoffRow& row : part.rows) {
      const std::vector<std::string>& values = row.entry.record->traits;
      bool is_new = row.entry.record == first.record || row.entry.source != first.source ||
                    values.size() != first.record->traits.size();
      for (std::size_t i = 0; !is_new && i < values.size(); ++i) {
        is_new = values[i] != first.record->traits[i] &&
                 first.source->traits[i].kind != table::Trait::Kind::cutoff;
      }
      if (is_new) entries.push_back(row.entry);
    }
  }
  return entries;
}

// Leaving out "Kim" must not take "Kim (2)" along.
bool are_namesakes(const table::Entries& rows, Repeats policy) {
  try {
    const std::vector<StudyRows> parts = sort_into_studies(read_cutoffs(rows), policy);
    return parts.size() > 1 && parts[0].subgroup.empty() &&
           parts[0].rows[0].entry.record->study.shared_label.empty();
  } catch (const InputError&) {
    return false;
  }
}

bool needs_model(const std::vector<StudyRows>& parts, bool asked) {
  return std::any_of(parts.begin(), parts.end(), [&](const StudyRows& x) {
    return x.rows.size() > 1 || (asked && x.rows[0].cutoff.value != parts[0].rows[0].cutoff.value);
  });
}

// A slip in one row's label makes a second study of the same patients.
void note_split_studies(const CutoffTable& table, std::vector<std::string>& notes) {
  std::map<std::pair<std::int64_t, std::int64_t>, const CutoffStudy*> longest;
  for (const CutoffStudy& study : table.studies) {
    const CutoffStudy*& known = longest[table::group_sizes(study.counts)];
    if (known == nullptr || known->rows.size() < study.rows.size()) known = &study;
  }
  std::vector<std::string> pairs;
  for (const CutoffStudy& study : table.studies) {
    const CutoffStudy& other = *longest[table::group_sizes(study.counts)];
    const auto is_shared = [&](const AtCutoff& row) {
      return std::binary_search(other.rows.begin(), other.rows.end(), row,
                                [](auto& a, auto& b) { return a.cutoff < b.cutoff; });
    };
    if (study.shared_label.empty() && std::none_of(study.rows.begin(), study.rows.end(), is_shared))
      pairs.push_back(text::in_quotes(study.label) + " with " + text::in_quotes(other.label));
  }
  if (pairs.empty()) return;
  notes.push_back(about_test(table.test) +
                  "Some studies have the same group sizes and no cut-off in common: " +
                  text::listed(pairs) + ". If they are one study, give its rows one label.");
}

void note_likeness_to_risks(const CutoffTable& table, std::vector<std::string>& notes) {
  const auto are_shares = [](const CutoffStudy& x) {
    return x.rows.front().cutoff > 0 && x.rows.back().cutoff < 1;
  };
  if (table.is_from_marker || !text::NameWords(table.column).any_of("threshold") ||
      !(table.unit == "%" || std::all_of(table.studies.begin(), table.studies.end(), are_shares)))
    return;
  notes.push_back(fmt::format(
      "{}Column {} is read as the test's own cut-offs. If it holds thresholds of predicted risk, "
      "add {}.",
      about_test(table.test), text::in_quotes(table.column),
      text::option("column", "risk_threshold=" + table.column)));
}

}  // namespace

bool CutoffJoiner::counts(const table::Entry& entry) const {
  return without_->empty() || !without_->contains(text::label_key(entry.label()));
}

bool CutoffJoiner::has_several_cutoffs(const table::Entries& test) const {
  const auto any_source = [&](const auto& has) {
    return std::any_of(test.begin(), test.end(), [&](auto& x) { return has(*x.source); });
  };
  if (!any_source([](auto& x) { return !x.cutoff_column.empty(); }) ||
      any_source([](auto& x) { return x.cutoff_is_covariate; }))
    return false;
  std::map<std::string, const table::StudyRecord*> firsts;
  const table::StudyRecord* stated = nullptr;
  for (const table::Entry& entry : test) {
    const table::StudyRecord& record = *entry.record;
    if (options_->repeats != Repeats::separate &&
        !table::same_cutoff(*firsts.emplace(label_of(entry), &record).first->second, record))
      return true;
    if (!options_->wants_cutoff_model() || text::is_missing(record.cutoff)) continue;
    if (stated == nullptr) stated = &record;
    if (!table::same_cutoff(*stated, record)) return true;
  }
  return false;
}

void CutoffJoiner::take(const std::string& name, table::Entries& test, Evidence& evidence) {
  if (!has_several_cutoffs(test)) return;
  std::map<std::string, table::Entries> by_label;
  for (const table::Entry& entry : test) {
    if (!counts(entry)) by_label[entry.label()].push_back(entry);
  }
  std::erase_if(by_label, [&](auto& x) { return are_namesakes(x.second, options_->repeats); });
  StudyTable unwanted{name};
  for (const auto& [label, rows] : by_label) unwanted.studies.push_back(rows[0].record->study);
  std::erase_if(test, [&](const table::Entry& x) { return by_label.contains(x.label()); });
  const bool still_several = unwanted.studies.empty() || has_several_cutoffs(test);
  if (!unwanted.studies.empty()) evidence.tables.push_back(std::move(unwanted));
  if (still_several) add(name, std::exchange(test, {}), evidence);
}

void CutoffJoiner::add(const std::string& name, const table::Entries& test, Evidence& evidence) {
  const std::string about = about_test(name);
  std::vector<std::string>& notes = evidence.notes;
  StudyTable unwanted{name};
  CutoffRows rows = read_cutoffs(test);
  CutoffTable table{.test = name,
                    .column = test[0].source->cutoff_column,
                    .unit = common_unit(rows, about, notes),
                    .is_from_marker = test[0].source->is_from_marker};
  check_strictness(rows, about, notes);
  std::vector<StudyRows> parts = sort_into_studies(std::move(rows), options_->repeats);
  label_studies(parts, *numbering_, about, notes);
  std::erase_if(parts, [&](const StudyRows& part) {
    const table::Entry& first = part.rows[0].entry;
    if (!counts(first)) unwanted.studies.push_back(first.record->study);
    return !counts(first);
  });
  if (!unwanted.studies.empty()) evidence.tables.push_back(std::move(unwanted));

  even_out_totals(parts, about, notes);
  for (const StudyRows& part : parts)
    table.studies.push_back(whole_study(part.rows, options_->covariates));
  std::sort(table.studies.begin(), table.studies.end(), table::natural_order<Study>);
  const bool modelled = needs_model(parts, options_->wants_cutoff_model());
  pooling_->check(rows_to_pool(parts), modelled);
  if (!modelled) {
    evidence.tables.push_back({name, std::nullopt, {table.studies.begin(), table.studies.end()}});
    return;
  }
  const Direction direction = direction_of(parts, options_->direction);
  check_magnitudes(parts, direction, about, notes);
  table.low_is_positive = direction == Direction::low;
  table.validate();
  if (options_->repeats != Repeats::separate) note_split_studies(table, notes);
  note_likeness_to_risks(table, notes);
  evidence.cutoff_tables.push_back(std::move(table));
}

}  // namespace metabenefit::data::cutoffs
