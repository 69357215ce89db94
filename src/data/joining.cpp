#include "data/joining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/numbers.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {
namespace {

struct Entry {
  StudyRecord* record;
  const SourceRecords* source;

  [[nodiscard]] Place place() const { return {source->source, record->row}; }
  [[nodiscard]] const std::string& label() const { return record->study.label; }
};

using Entries = std::vector<Entry>;
using ByThreshold = std::map<std::optional<double>, Entries>;

void refuse_double_count(const Entry& first, const Entry& again) {
  if (first.source != again.source) {
    throw again.place().error(
        fmt::format("{} is also in {}; the same study or centre must not count twice",
                    in_quotes(again.label()), first.source->source));
  }
  if (const std::optional<double> threshold = again.record->risk_threshold) {
    throw again.place().error(
        fmt::format("{} is also in row {} at threshold {}; the same centre must not count twice",
                    in_quotes(again.label()), first.record->row, *threshold));
  }
  if (!same_value(first.record->cutoff, again.record->cutoff)) {
    const std::string& column = again.source->cutoff_column;
    throw Place{again.source->source, again.record->row, column}.error(fmt::format(
        "{} is listed at several cut-offs ({} in row {}, {} here), which would count its patients "
        "more than once; choose one cut-off, as in --where {}",
        in_quotes(again.label()), first.record->cutoff, first.record->row, again.record->cutoff,
        in_quotes(column + "=" + again.record->cutoff)));
  }
}

void make_labels_distinct(const Entries& entries, std::vector<std::string>& notes) {
  std::map<std::string, std::size_t> uses;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    StudyRecord& record = *entries[i].record;
    if (!record.labelled) record.study.label = fmt::format("Study {}", i + 1);
    ++uses[record.study.label];
  }
  std::map<std::string, Entry> first_use;
  for (const Entry& entry : entries) {
    StudyRecord& record = *entry.record;
    if (uses[entry.label()] > 1 && !record.year.empty() && !entry.label().ends_with(record.year)) {
      record.study.label += " " + record.year;
    }
    const auto [first, is_new] = first_use.emplace(entry.label(), entry);
    if (!is_new && record.labelled) refuse_double_count(first->second, entry);
  }

  std::vector<std::string> renamed;
  std::map<std::string, std::size_t> last_number;
  for (const Entry& entry : entries) {
    if (first_use.at(entry.label()).record == entry.record) continue;
    std::size_t& number = last_number.emplace(entry.label(), 1).first->second;
    std::string label = entry.label();
    while (!first_use.emplace(label, entry).second) {
      label = fmt::format("{} ({})", entry.label(), ++number);
    }
    entry.record->study.label = label;
    renamed.push_back(in_quotes(label));
  }
  if (!renamed.empty()) {
    notes.push_back("Rows that repeat a label are kept as separate studies: " + listed(renamed) +
                    ".");
  }
}

template <class Labelled>
bool natural_order(const Labelled& a, const Labelled& b) {
  const auto digits = [](const std::string& label) {
    return label.find_first_not_of("0123456789") == std::string::npos ? label.size()
                                                                      : std::string::npos;
  };
  return std::pair(digits(a.label), std::string_view(a.label)) <
         std::pair(digits(b.label), std::string_view(b.label));
}

// Each threshold must have the same patients, or the curve would mix different sets of centres.
void check_thresholds_agree(const ByThreshold& tables) {
  if (tables.size() > limits::kThresholds) {
    throw InputError("there are more than the limit of " + with_commas(limits::kThresholds) +
                     " risk thresholds");
  }
  if (tables.size() < 2) return;
  if (!tables.begin()->first) {
    throw tables.begin()->second[0].place().error(
        "this table has no risk_threshold column, but another one has");
  }
  std::map<std::string_view, std::pair<Entry, std::size_t>> centres;
  for (const auto& [threshold, entries] : tables) {
    for (const Entry& entry : entries) {
      auto& [first, thresholds] = centres.try_emplace(entry.label(), entry, 0).first->second;
      ++thresholds;
      const Counts& a = first.record->study.counts;
      const Counts& b = entry.record->study.counts;
      if (a.diseased() == b.diseased() && a.healthy() == b.healthy()) continue;
      throw entry.place().error(
          fmt::format("{} has {} patients with the outcome and {} without, but {} and {} in row {}",
                      in_quotes(entry.label()), b.diseased(), b.healthy(), a.diseased(),
                      a.healthy(), first.record->row));
    }
  }
  for (const auto& [threshold, entries] : tables) {
    if (entries.size() == centres.size()) continue;
    for (const Entry& entry : entries) centres.erase(entry.label());
    const Entry& lacking = centres.begin()->second.first;
    throw Place{lacking.source->source}.error(fmt::format(
        "the thresholds differ: {} has no counts at {}, which {}{} has; make all counts with the "
        "same --thresholds",
        in_quotes(lacking.label()), threshold.value_or(0), in_quotes(entries[0].label()),
        entries[0].source == lacking.source ? "" : " in " + entries[0].source->source));
  }
}

}  // namespace

Patients join_patients(std::vector<SourceRecords>& sources) {
  Patients all;
  for (SourceRecords& source : sources) {
    if (source.patients.models != sources[0].patients.models) return {};
    all.models = source.patients.models;
    for (CentrePatients& centre : source.patients.centres) all.centres.push_back(std::move(centre));
  }
  std::sort(all.centres.begin(), all.centres.end(), natural_order<CentrePatients>);
  return all;
}

std::vector<StudyTable> join_records(std::vector<SourceRecords> sources,
                                     std::vector<std::string>& notes) {
  std::vector<std::pair<std::string, ByThreshold>> tests;
  std::map<std::string, std::size_t> test_index;
  std::set<std::string> respelt;
  for (SourceRecords& source : sources) {
    for (StudyRecord& record : source.records) {
      const auto [found, is_new] = test_index.emplace(lower_case(record.test), tests.size());
      if (is_new) tests.emplace_back(record.test, ByThreshold());
      auto& [name, tables] = tests[found->second];
      if (name != record.test && respelt.insert(record.test).second) {
        notes.push_back(
            fmt::format("Test {} is read as {}.", in_quotes(record.test), in_quotes(name)));
      }
      tables[record.risk_threshold].push_back({&record, &source});
    }
  }

  std::vector<StudyTable> joined;
  for (const auto& [name, tables] : tests) {
    if (name.empty() && tests.size() > 1) {
      throw tables.begin()->second[0].place().error(
          "the test is not named, although other rows name theirs; fill in every row");
    }
    for (const auto& [threshold, entries] : tables) make_labels_distinct(entries, notes);
    check_thresholds_agree(tables);
    for (const auto& [threshold, entries] : tables) {
      StudyTable& table = joined.emplace_back(StudyTable{name, threshold});
      for (const Entry& entry : entries) table.studies.push_back(std::move(entry.record->study));
      table.validate();
      // Sorted, so that the same centres give the same table from any split into files.
      if (threshold) std::sort(table.studies.begin(), table.studies.end(), natural_order<Study>);
    }
  }
  return joined;
}

}  // namespace metabenefit
