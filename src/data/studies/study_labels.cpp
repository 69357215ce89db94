#include "data/studies/study_labels.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "text/names.hpp"

namespace metabenefit::data::studies {

using table::SourceRecords;
using table::StudyRecord;

void unify_labels(std::vector<SourceRecords>& sources, std::vector<std::string>& notes) {
  text::Spellings spelt;
  std::map<std::string, std::set<std::string>> years;
  for (SourceRecords& source : sources) {
    for (StudyRecord& record : source.records) {
      if (record.labelled) record.study.label = spelt(record.study.label);
      if (record.labelled && !record.year.empty()) years[record.study.label].insert(record.year);
    }
  }
  for (SourceRecords& source : sources) {
    const StudyRecord* above = nullptr;
    std::string above_as_given;
    for (StudyRecord& record : source.records) {
      if (record.risk_threshold || record.identity.empty()) continue;
      std::string& label = record.study.label;
      if (!record.labelled) {
        const bool follows = above != nullptr && record.identity == above_as_given;
        record.identity = follows ? above->identity : spelt(record.identity);
        continue;
      }
      if (!record.year.empty() && years[label].size() > 1 && !label.ends_with(record.year))
        label = spelt(label + " " + record.year);
      above_as_given = std::exchange(record.identity, label);
      above = &record;
    }
  }
  spelt.report("Label", notes);
}

LabelNumbering::LabelNumbering(const std::vector<SourceRecords>& sources) {
  for (const SourceRecords& source : sources) {
    for (const StudyRecord& record : source.records) {
      if (record.labelled && !record.risk_threshold) taken_.insert(record.study.label);
    }
  }
}

void LabelNumbering::number(const table::Entries& test) {
  std::map<std::string, table::Entries> by_label;
  for (const table::Entry& entry : test) by_label[entry.label()].push_back(entry);
  for (const auto& [name, rows] : by_label) number_namesakes(name, rows);
}

std::array<LabelNumbering::Clue, 2> LabelNumbering::clues_of(const table::Entry& entry) {
  return {Clue{entry.source, static_cast<std::int64_t>(entry.record->row), 0},
          Clue{nullptr, entry.counts().diseased(), entry.counts().healthy()}};
}

std::string LabelNumbering::new_label(const std::string& name, Namesakes& known) {
  if (!name.empty() && ++known.last_number == 1) return name;
  for (std::size_t& number = known.last_number;; ++number) {
    std::string label =
        name.empty() ? fmt::format("Study {}", number + 1) : fmt::format("{} ({})", name, number);
    if (!taken_.insert(label).second) continue;
    if (name.empty()) ++number;
    return label;
  }
}

void LabelNumbering::number_namesakes(const std::string& name, const table::Entries& rows) {
  Namesakes& known = namesakes_[name];
  std::vector<std::optional<std::size_t>> chosen(rows.size());
  std::set<std::size_t> used;
  std::map<Clue, std::size_t> tried;
  for (std::size_t kind = 0; kind < 2; ++kind) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Clue clue = clues_of(rows[i])[kind];
      const std::vector<std::size_t>& matches = known.by_clue[clue];
      for (std::size_t& next = tried[clue]; !chosen[i] && next < matches.size(); ++next) {
        if (used.insert(matches[next]).second) chosen[i] = matches[next];
      }
    }
  }
  // Namesakes are paired in order where nothing else pairs them; rows with no label never are.
  std::size_t spare = name.empty() ? known.labels.size() : 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    while (!chosen[i] && !used.insert(spare).second) ++spare;
    const std::size_t index = chosen[i].value_or(spare);
    if (index == known.labels.size()) known.labels.push_back(new_label(name, known));
    for (const Clue& clue : clues_of(rows[i])) known.by_clue[clue].push_back(index);
    rows[i].record->study.label = known.labels[index];
  }
}

}  // namespace metabenefit::data::studies
