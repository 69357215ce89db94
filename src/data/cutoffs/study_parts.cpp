#include "data/cutoffs/study_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "data/cells/numbers.hpp"
#include "data/studies/repeats.hpp"
#include "data/table/header.hpp"
#include "text/names.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cutoffs {
namespace {

bool is_lower(const CutoffRow& a, const CutoffRow& b) { return a.cutoff.value < b.cutoff.value; }

std::set<double> repeated_cutoffs(const CutoffRows& rising) {
  std::set<double> repeated;
  for (std::size_t i = 1; i < rising.size(); ++i) {
    if (!is_lower(rising[i - 1], rising[i])) repeated.insert(rising[i].cutoff.value);
  }
  return repeated;
}

InputError uneven_totals(const CutoffRow& one, const CutoffRow& other) {
  const bool in_order = one.entry.record->row < other.entry.record->row;
  const CutoffRow& first = in_order ? one : other;
  const CutoffRow& here = in_order ? other : one;
  return here.entry.place().error(fmt::format(
      "{} has {} patients with the condition and {} without at cut-off {}, but {} and {} at {} in "
      "{}. A study's totals may differ by at most 2 patients or 2%: mend the counts, or give the "
      "rows different labels if they are of different patients",
      text::in_quotes(here.entry.label()), here.counts.diseased(), here.counts.healthy(),
      here.quoted(), first.counts.diseased(), first.counts.healthy(), first.quoted(),
      first.seen_from(here)));
}

std::optional<InputError> fault_in_totals(const CutoffRows& rows) {
  for (const auto size : {&Counts::diseased, &Counts::healthy}) {
    const auto [least, most] = std::minmax_element(rows.begin(), rows.end(), [&](auto& a, auto& b) {
      return (a.counts.*size)() < (b.counts.*size)();
    });
    if (!table::is_same_total((least->counts.*size)(), (most->counts.*size)()))
      return uneven_totals(*least, *most);
  }
  return {};
}

bool is_one_study(const CutoffRows& rising) {
  return repeated_cutoffs(rising).empty() && !fault_in_totals(rising);
}

template <class Key>
std::vector<StudyRows> parts_by(const CutoffRows& rows, const Key& key) {
  std::map<decltype(key(rows[0])), StudyRows> by_key;
  for (const CutoffRow& row : rows) by_key[key(row)].rows.push_back(row);
  std::vector<StudyRows> parts;
  for (auto& [value, part] : by_key) parts.push_back(std::move(part));
  return parts;
}

bool are_studies(const std::vector<StudyRows>& parts) {
  return std::all_of(parts.begin(), parts.end(), [](auto& x) { return is_one_study(x.rows); });
}

std::string_view value_under(const CutoffRow& row, const std::string& column) {
  const std::vector<std::string>& values = row.entry.record->traits;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (row.entry.source->traits[i].name == column && !text::is_missing(values[i]))
      return values[i];
  }
  return {};
}

// Parts of much the same size may be one study, under a column that changes with the cut-off.
bool have_own_sizes(const std::vector<StudyRows>& parts) {
  std::set<std::pair<std::int64_t, std::int64_t>> sizes;
  for (const StudyRows& part : parts) sizes.insert(table::group_sizes(part.rows[0].counts));
  return sizes.size() == parts.size();
}

// Words come before numbers, as they make better labels. Of numbers, only a study's can name one.
std::vector<StudyRows> parts_by_column(const CutoffRows& rows) {
  for (const bool in_words : {true, false}) {
    for (const table::Trait& column : rows[0].entry.source->traits) {
      const auto value = [&](const CutoffRow& x) { return value_under(x, column.name); };
      const auto fits = [&](const CutoffRow& x) {
        return !value(x).empty() && (!in_words || cells::number_in_cutoff(value(x)).empty());
      };
      if (column.kind == table::Trait::Kind::cutoff ||
          text::NameWords(column.name).any_of(table::kRemarkColumns) ||
          (!in_words && table::role_of(column.name) != table::Role::study) ||
          !std::all_of(rows.begin(), rows.end(), fits))
        continue;
      std::vector<StudyRows> parts =
          parts_by(rows, [&](const CutoffRow& x) { return text::label_key(value(x)); });
      if (!are_studies(parts) || !have_own_sizes(parts)) continue;
      for (StudyRows& part : parts) {
        const std::string name(value(part.rows[0]));
        part.subgroup = in_words ? name : "(" + column.name + " " + name + ")";
      }
      return parts;
    }
  }
  return {};
}

// Namesakes show themselves by sharing a cut-off. Other rows go to the one of their size.
std::vector<StudyRows> parts_by_size(const CutoffRows& rows) {
  const std::set<double> shared = repeated_cutoffs(rows);
  std::vector<StudyRows> parts =
      parts_by(rows, [](const CutoffRow& x) { return table::group_sizes(x.counts); });
  const auto strays = std::stable_partition(parts.begin(), parts.end(), [&](const StudyRows& part) {
    return std::any_of(part.rows.begin(), part.rows.end(),
                       [&](const CutoffRow& x) { return shared.contains(x.cutoff.value); });
  });
  for (auto stray = strays; stray != parts.end(); ++stray) {
    const auto is_near = [&](const StudyRows& part) {
      return table::have_same_totals(part.rows[0].counts, stray->rows[0].counts);
    };
    if (std::count_if(parts.begin(), strays, is_near) != 1)
      throw uneven_totals(parts[0].rows[0], stray->rows[0]);
    CutoffRows& own = std::find_if(parts.begin(), strays, is_near)->rows;
    own.insert(own.end(), stray->rows.begin(), stray->rows.end());
  }
  parts.erase(strays, parts.end());
  for (StudyRows& part : parts) {
    std::stable_sort(part.rows.begin(), part.rows.end(), is_lower);
    if (std::optional<InputError> fault = fault_in_totals(part.rows)) throw InputError(*fault);
  }
  return parts;
}

std::vector<StudyRows> parts_of(CutoffRows rows) {
  if (is_one_study(rows)) return {{std::move(rows)}};
  if (std::vector<StudyRows> parts = parts_by_column(rows); !parts.empty()) return parts;
  if (repeated_cutoffs(rows).empty()) {
    if (std::optional<InputError> fault = fault_in_totals(rows)) throw InputError(*fault);
  }
  return parts_by_size(rows);
}

void check_repeats_at_each_cutoff(const CutoffRows& rows,
                                  const std::map<std::string, CutoffRows>& by_label,
                                  Repeats policy) {
  std::map<double, table::Entries> by_cutoff;
  for (const auto& [label, own] : by_label) {
    for (const double cutoff : repeated_cutoffs(own)) by_cutoff[cutoff];
  }
  for (const CutoffRow& row : rows) {
    if (const auto found = by_cutoff.find(row.cutoff.value); found != by_cutoff.end())
      found->second.push_back(row.entry);
  }
  for (const auto& [cutoff, entries] : by_cutoff) studies::check_repeats(entries, policy, {});
}

// Studies may share patients though they share no cut-off, so the rule sees their sizes alone.
void check_repeats_among(const std::vector<StudyRows>& parts, Repeats policy) {
  std::vector<table::StudyRecord> records;
  records.reserve(parts.size());
  table::Entries entries;
  for (const StudyRows& part : parts) {
    const CutoffRow& row = part.rows[0];
    table::StudyRecord& record = records.emplace_back(*row.entry.record);
    if (row.entry.source->names_studies || part.rows.size() > 1) record.cutoff.clear();
    record.study.counts = {.tp = row.counts.diseased(), .fp = row.counts.healthy()};
    entries.push_back({&record, row.entry.source});
  }
  studies::check_repeats(entries, policy, {});
  for (std::size_t i = 0; i < parts.size(); ++i)
    parts[i].rows[0].entry.record->study.shared_label = records[i].study.shared_label;
}

}  // namespace

std::string label_of(const table::Entry& entry) {
  if (entry.record->labelled) return entry.record->identity;
  return fmt::format("\n{}\n{:09}", entry.source->source, entry.record->row);
}

std::vector<StudyRows> sort_into_studies(CutoffRows rows, Repeats policy) {
  std::map<std::string, CutoffRows> by_label;
  for (const CutoffRow& row : rows) by_label[label_of(row.entry)].push_back(row);
  for (auto& [label, own] : by_label) {
    std::stable_sort(own.begin(), own.end(), [](const CutoffRow& a, const CutoffRow& b) {
      return std::tie(a.cutoff.value, a.counts) < std::tie(b.cutoff.value, b.counts);
    });
  }
  check_repeats_at_each_cutoff(rows, by_label, policy);
  rows = {};
  std::vector<StudyRows> parts;
  for (auto& [label, own] : by_label) {
    const bool shares_patients = std::any_of(own.begin(), own.end(), [](const CutoffRow& x) {
      return !x.entry.record->study.shared_label.empty();
    });
    const auto covariates = [&](const CutoffRow& x) {
      return shares_patients ? x.entry.record->study.covariates : std::vector<std::string>();
    };
    if (policy == Repeats::separate) {
      for (CutoffRow& row : own) parts.push_back({{std::move(row)}});
    } else {
      for (StudyRows& alike : parts_by(own, covariates))
        std::ranges::move(parts_of(std::move(alike.rows)), std::back_inserter(parts));
    }
    own = {};
    table::check_study_limit(parts.size());
  }
  check_repeats_among(parts, policy);
  return parts;
}

}  // namespace metabenefit::data::cutoffs
