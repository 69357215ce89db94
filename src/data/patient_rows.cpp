#include "data/patient_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "data/grammar.hpp"
#include "data/numbers.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {
namespace {

InputError too_many_to_keep(const Place& place) {
  return place.error("patient rows × models is above the limit of " +
                     with_commas(limits::kKeptRisks) +
                     " for this analysis; run it on the output of metabenefit counts");
}

std::string_view cell_at(Cells cells, std::size_t column) {
  return column < cells.size() ? trim(cells[column]) : std::string_view();
}

std::string file_stem(std::string_view source) {
  source.remove_prefix(source.find_last_of("/\\") + 1);
  return std::string(source.empty() ? "centre" : source.substr(0, source.rfind('.')));
}

}  // namespace

PatientRows::PatientRows(const Header& header, const ReadOptions& options, Place place)
    : header_(&header),
      place_(place),
      columns_(header, options.patients),
      filter_(header, options.where, place),
      details_(header, options, place),
      outcome_(options.patients.event),
      only_centre_(options.patients.centre_name),
      keep_(options.keep_patients && options.by.empty()) {
  columns_.check(place);
  if (!options.columns.empty()) {
    throw place.error(
        "--column applies to tables of counts; for patient rows use --centre, --outcome and "
        "--risk");
  }
  check_shares("--thresholds", options.thresholds, limits::kThresholds);
  const std::set<double> sorted(options.thresholds.begin(), options.thresholds.end());
  thresholds_ = sorted.empty() ? hundredths(50) : std::vector(sorted.begin(), sorted.end());
  for (const std::size_t column : columns_.risks)
    risks_.emplace_back(options.patients.unit, header.name(column));
  named_by_source_ = !columns_.centre && only_centre_.empty();
  if (named_by_source_) only_centre_ = file_stem(place.source);
}

bool PatientRows::wants_label(std::size_t column, std::string_view label) const {
  if (column == columns_.outcome) return outcome_.understands(label);
  const bool risk =
      std::find(columns_.risks.begin(), columns_.risks.end(), column) != columns_.risks.end();
  return !risk || parse_binary(label);
}

void PatientRows::check_length(const HasMoreRows& has_more_rows) const {
  if (keep_ && has_more_rows(place_.row + limits::kKeptRisks / risks_.size()))
    throw too_many_to_keep({place_.source});
}

void PatientRows::add(std::size_t number, Cells cells) {
  while (!cells.empty() && trim(cells.back()).empty()) cells = cells.first(cells.size() - 1);
  if (cells.empty()) return;
  constexpr std::size_t kMostAsides = 1000;
  const auto set_aside = [&] {
    if (asides_.size() == kMostAsides || !is_aside(cells)) return false;
    asides_.push_back(std::to_string(number));
    return true;
  };
  if (cells.size() == 1 && set_aside()) return;
  try {
    count(number, aligned(number, cells));
  } catch (const InputError&) {
    if (!set_aside()) throw;
  }
}

// R's write.table numbers the rows in a first column that has no heading.
Cells PatientRows::aligned(std::size_t number, Cells cells) {
  ++rows_;
  const auto numbered = [&] { return trim(cells[0]) == std::to_string(rows_); };
  if (rows_ == 1) row_names_ = cells.size() == header_->size() + 1 && numbered();
  if (row_names_ && numbered()) cells = cells.subspan(1);
  if (cells.size() > header_->size())
    throw header_->too_many_cells(cells.size(), {place_.source, number});
  return cells;
}

// A footnote, a total or a repeated header.
bool PatientRows::is_aside(Cells cells) const {
  const std::string_view first =
      trim(*std::find_if(cells.begin(), cells.end(), [](auto x) { return !trim(x).empty(); }));
  const std::size_t outcome = columns_.outcome.value();
  const bool sentence =
      cells.size() == 1 && first.find(' ') != std::string::npos && !centres_.contains(first);
  return sentence ||
         (starts_a_remark(first) && !centres_.contains(first) &&
          !parse_binary(cell_at(cells, outcome))) ||
         is_total_label(first) || same_text(cell_at(cells, outcome), header_->name(outcome));
}

void PatientRows::count(std::size_t number, Cells cells) {
  if (!filter_.keeps(cells)) return;
  std::size_t column = columns_.outcome.value();
  std::optional<bool> event;
  row_risks_.clear();
  try {
    event = outcome_(cell_at(cells, column));
    for (std::size_t model = 0; model < risks_.size(); ++model) {
      column = columns_.risks[model];
      row_risks_.push_back(risks_[model](cell_at(cells, column)));
    }
  } catch (const InputError& cause) {
    throw Place{place_.source, number, header_->name(column)}.error(cause.what());
  }

  std::string_view label = columns_.centre ? cell_at(cells, *columns_.centre) : only_centre_;
  if (is_missing(label)) label = {};
  Centre& centre = centre_of(label, number);
  std::vector<Tally>& tallies = tallies_of(centre, cells, number);
  ++centre.patients;
  if (keep_ && event && !label.empty()) {
    if ((kept_ += risks_.size()) > limits::kKeptRisks)
      throw too_many_to_keep({place_.source, number});
    std::vector<double>& kept = centre.kept[*event ? 1 : 0];
    kept.insert(kept.end(), row_risks_.begin(), row_risks_.end());
  }
  for (std::size_t model = 0; model < risks_.size(); ++model) {
    Tally& tally = tallies[model];
    const double risk = row_risks_[model];
    if (label.empty() || !event || std::isnan(risk)) {
      ++tally.incomplete;
    } else {
      const auto reached =
          std::upper_bound(thresholds_.begin(), thresholds_.end(), risk) - thresholds_.begin();
      ++tally.bins[static_cast<std::size_t>(reached)][*event ? 1 : 0];
    }
  }
}

PatientRows::Centre& PatientRows::centre_of(std::string_view cell, std::size_t number) {
  if (const auto found = centres_.find(cell); found != centres_.end()) return found->second;
  const std::string label = clean_label(cell);
  if (const auto found = centres_.find(label); found != centres_.end()) return found->second;
  const Place place{place_.source, number};
  if (is_total_label(label)) throw place.error(in_quotes(label) + " is a total, not a centre");
  if (centres_.size() == limits::kSettings) {
    throw place.error("there are more than the limit of " + with_commas(limits::kSettings) +
                      " centres");
  }
  return centres_.emplace(label, Centre{number}).first->second;
}

std::vector<PatientRows::Tally>& PatientRows::tallies_of(Centre& centre, Cells cells,
                                                         std::size_t number) {
  const Place place{place_.source, number};
  const std::vector<std::string> covariates = details_.covariates(cells);
  centre.covariates.resize(covariates.size());
  for (std::size_t i = 0; i < covariates.size(); ++i) {
    std::string& known = centre.covariates[i];
    if (is_missing(known)) known = covariates[i];
    if (is_missing(covariates[i]) || same_value(known, covariates[i])) continue;
    throw place.error(
        "a --covariate describes a centre, but this row's differs from earlier rows of its centre; "
        "--by splits patients");
  }
  std::vector<Tally>& tallies = centre.groups[details_.group(cells)];
  if (!tallies.empty()) return tallies;
  if ((tallies_ += risks_.size()) * thresholds_.size() > limits::kTableRows) {
    throw place.error("centres × thresholds × models is above the limit of " +
                      with_commas(limits::kTableRows) + "; ask for fewer --thresholds");
  }
  tallies.assign(risks_.size(), {std::vector<std::array<std::int64_t, 2>>(thresholds_.size() + 1)});
  return tallies;
}

void PatientRows::add_records(const std::string& label, const Centre& centre,
                              const std::string& group, std::size_t model,
                              std::vector<StudyRecord>& records) const {
  const Tally& tally = centre.groups.at(group)[model];
  Counts counts;
  for (const auto& [without, with] : tally.bins) counts += {with, without};
  if (counts.patients() == 0) return;
  for (std::size_t i = 0; i < thresholds_.size(); ++i) {
    const auto [without, with] = tally.bins[i];
    counts += {-with, -without, with, without};
    StudyRecord& record = records.emplace_back();
    record.study.label = label;
    record.study.counts = counts;
    record.test = clean_label(header_->name(columns_.risks[model]));
    if (!group.empty()) record.test = with_group(record.test, group);
    record.study.covariates = centre.covariates;
    record.risk_threshold = thresholds_[i];
    record.labelled = true;
    record.row = centre.first_row;
  }
}

void PatientRows::note_incomplete(std::size_t model, std::vector<std::string>& notes) const {
  std::size_t total = 0;
  std::vector<std::string> parts;
  for (const auto& [label, centre] : centres_) {
    std::size_t rows = 0;
    for (const auto& [group, tallies] : centre.groups) rows += tallies[model].incomplete;
    total += rows;
    if (rows > 0)
      parts.push_back(label.empty()
                          ? fmt::format("{} with no centre", rows)
                          : fmt::format("{} of {} in {}", rows, centre.patients, in_quotes(label)));
  }
  if (total == 0) return;
  notes.push_back(Place{place_.source}.says(fmt::format(
      "Left out {} with a missing value{}: {}.", counted(total, "row", "rows"),
      risks_.size() > 1 ? " for " + in_quotes(header_->name(columns_.risks[model])) : "",
      listed(parts, parts.size()))));
}

void PatientRows::check_centres(std::vector<std::string>& notes) const {
  const Place whole{place_.source};
  if (named_by_source_) {
    notes.push_back(whole.says("No column names the centre, so all rows count as one, " +
                               in_quotes(only_centre_) +
                               "; --centre or --centre-name says otherwise."));
  }
  // Results are given by centre, so a column of patient numbers would put patients in them.
  constexpr std::size_t kTooManyAlone = 10;
  if (centres_.size() > kTooManyAlone && std::all_of(centres_.begin(), centres_.end(), [](auto& x) {
        return x.second.patients == 1;
      })) {
    throw Place{place_.source, 0, header_->name(columns_.centre.value())}.error(
        "every row has a value of its own, so this is not the centre; name that with --centre");
  }
  std::map<std::string, std::string_view> spellings;
  for (const auto& [label, centre] : centres_) {
    const auto [first, is_new] = spellings.emplace(lower_case(label), label);
    if (is_new) continue;
    throw Place{place_.source, centre.first_row, header_->name(columns_.centre.value())}.error(
        fmt::format(
            "{} and {} differ only in case; spell a centre the same in every row, or rename one",
            in_quotes(label), in_quotes(first->second)));
  }
}

SourceRecords PatientRows::finish(std::vector<std::string>& notes) {
  const Place whole{place_.source};
  if (const std::string choice = columns_.choice(); !choice.empty())
    notes.push_back(whole.says(choice));
  filter_.report(whole, notes);
  const Place outcomes{place_.source, 0, header_->name(columns_.outcome.value())};
  try {
    if (const std::string remark = outcome_.finish(); !remark.empty())
      notes.push_back(outcomes.says(remark));
  } catch (const InputError& cause) {
    throw outcomes.error(cause.what());
  }
  check_centres(notes);
  if (!asides_.empty()) {
    notes.push_back(whole.says(fmt::format("Left out as a remark, total or repeated header: {} {}.",
                                           asides_.size() > 1 ? "rows" : "row",
                                           listed(asides_, asides_.size()))));
  }
  SourceRecords result{.source = std::string(place_.source)};
  for (std::size_t model = 0; model < risks_.size(); ++model) {
    note_incomplete(model, notes);
    for (const auto& [label, centre] : centres_) {
      for (const auto& [group, tallies] : centre.groups)
        add_records(label, centre, group, model, result.records);
    }
    if (keep_) result.patients.models.push_back(clean_label(header_->name(columns_.risks[model])));
  }
  for (auto& [label, centre] : centres_) {
    if (centre.kept[0].size() + centre.kept[1].size() > 0)
      result.patients.centres.push_back({label, std::move(centre.kept)});
  }
  return result;
}

}  // namespace metabenefit
