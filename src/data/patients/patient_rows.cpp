#include "data/patients/patient_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "data/cells/grammar.hpp"
#include "data/cells/numbers.hpp"
#include "data/patients/thresholds.hpp"
#include "metabenefit/estimate.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/option.hpp"

namespace metabenefit::data::patients {

using cells::Place;
using text::clean_label;
using text::in_quotes;
using text::option;
using text::trim;

namespace {

InputError too_many_to_keep(const Place& place) {
  return place.error(
      "patient rows × models is above the limit of " + text::with_commas(limits::kKeptRisks) +
      " for this analysis; make counts of a few centres at a time, and analyse those");
}

InputError too_many_values(const Place& place) {
  return place.error("patient rows × markers is above the limit of " +
                     text::with_commas(limits::kKeptRisks) +
                     " for choosing cut-offs; give them with " + option("cutoffs"));
}

std::string file_stem(std::string_view source) {
  source.remove_prefix(source.find_last_of("/\\") + 1);
  return std::string(source.empty() ? "centre" : source.substr(0, source.rfind('.')));
}

// Each imputed copy or stratum that --by splits off is analysed on its own.
std::vector<std::size_t> columns_in_use(const table::Header& header, const PatientColumns& columns,
                                        const ReadOptions& options) {
  std::vector<std::size_t> used = columns.all();
  if (const std::optional<std::size_t> by = header.find(options.by)) used.push_back(*by);
  return used;
}

}  // namespace

PatientRows::PatientRows(const table::Header& header, const ReadOptions& options, Place place,
                         DecimalMark decimal, table::RowLog& log)
    : header_(&header),
      place_(place),
      log_(&log),
      columns_(header, options.patients),
      meaning_(header, columns_in_use(header, columns_, options), weighting_of(options.patients),
               place.source),
      filter_(options.where, log),
      details_(header, options, place, decimal),
      fates_(header, columns_, options, decimal),
      weighting_(weighting_of(options.patients)),
      only_centre_(options.patients.centre_name),
      unit_(options.patients.unit),
      is_filtered_(!options.where.empty()),
      describe_(options.describe),
      keep_(options.keep_patients && options.patients.markers.empty()) {
  filter_.bind(header, place, decimal);
  columns_.check(place);
  if (!options.columns.empty()) {
    throw place.error(
        fmt::format("{} applies to tables of counts; for patient rows use {}, {} and {}",
                    option("column"), option("centre"), option("outcome"), option("risk")));
  }
  cells::check_shares("thresholds", options.thresholds, limits::kThresholds);
  const std::set<double> sorted(options.thresholds.begin(), options.thresholds.end());
  thresholds_ = sorted.empty() ? cells::hundredths(50) : std::vector(sorted.begin(), sorted.end());
  usual_thresholds_ = thresholds_.size();
  // Whether the outcome is rare shows only once every file has been read.
  const std::vector<double> low = sorted.empty() ? low_thresholds(0) : std::vector<double>();
  thresholds_.insert(thresholds_.begin(), low.begin(), low.end());
  if (options.patients.markers.empty()) {
    for (const std::size_t column : columns_.risks)
      risks_.emplace_back(options.patients, header.name(column));
  } else {
    if (options.repeats == Repeats::separate)
      throw InputError(option("repeats") + " applies to tables of counts");
    markers_.assign(models(), {options.decimal, decimal});
    const std::set<double> cutoffs(options.patients.cutoffs.begin(),
                                   options.patients.cutoffs.end());
    cutoffs_.assign(cutoffs.begin(), cutoffs.end());
    thresholds_.clear();
    usual_thresholds_ = cutoffs.empty() ? limits::kMarkerCutoffs : cutoffs.size();
  }
  named_by_source_ = !columns_.centre && only_centre_.empty();
  if (named_by_source_) only_centre_ = file_stem(place.source);

  log.add_columns(header, options);
  for (const auto& [column, role] : columns_.roles()) log.set_role(header.name(column), role);
  log.reading.fields = {"centre", "outcome"};
  for (const std::size_t column : columns_.risks) log.reading.fields.push_back(header.name(column));
  if (columns_.weight) log.reading.fields.emplace_back("weight");
  log.reading.shape = "patient rows";
  log.reading.of_patients = true;
}

bool PatientRows::wants_label(std::size_t column, std::string_view label) const {
  if (column == columns_.outcome) return fates_.understands(label);
  if (column == columns_.time || column == columns_.weight || column == columns_.imputation)
    return false;
  const bool risk =
      std::find(columns_.risks.begin(), columns_.risks.end(), column) != columns_.risks.end();
  return !risk || (markers_.empty() && cells::parse_binary(label));
}

void PatientRows::check_length(const HasMoreRows& has_more_rows) const {
  const bool keeps_markers = !markers_.empty() && cutoffs_.empty();
  if ((keep_ || weighting_.any() || keeps_markers) &&
      has_more_rows(place_.row + limits::kKeptRisks / models()))
    throw keeps_markers ? too_many_values({place_.source}) : too_many_to_keep({place_.source});
}

void PatientRows::add(std::size_t number, Cells cells) {
  while (!cells.empty() && trim(cells.back()).empty()) cells = cells.first(cells.size() - 1);
  if (cells.empty()) return;
  if (cells.size() == 1 && set_aside(number, cells)) return;
  try {
    count(number, aligned(number, cells));
  } catch (const InputError&) {
    if (!set_aside(number, cells)) throw;
  }
}

bool PatientRows::set_aside(std::size_t number, Cells cells) {
  constexpr std::size_t kMostAsides = 1000;
  if (asides_ == kMostAsides || !is_aside(cells)) return false;
  ++asides_;
  const bool header = text::same_text(cell_at(cells, columns_.outcome.value()),
                                      header_->name(columns_.outcome.value()));
  if (header && table::is_new_title(title_) && title_row_ + 2 >= number) {
    throw Place{place_.source, title_row_}.error(
        in_quotes(title_) +
        " starts a second table, whose rows may be of another centre or of the same patients; "
        "make one table, with a column for the centre and one for each model");
  }
  for (const std::size_t column : header ? columns_.all() : std::vector<std::size_t>()) {
    if (text::same_text(cell_at(cells, column), header_->name(column))) continue;
    throw Place{place_.source, number}.error(
        "a second table starts here, with other column names; make one table of the two");
  }
  title_ = cells.size() == 1 ? trim(cells[0]) : "";
  title_row_ = number;
  log_->leave_out("as a remark, total or repeated header", number, "");
  return true;
}

// R's write.table numbers the rows in a first column that has no heading.
Cells PatientRows::aligned(std::size_t number, Cells cells) {
  ++rows_;
  const auto numbered = [&] { return trim(cells[0]) == std::to_string(rows_); };
  if (rows_ == 1) row_names_ = cells.size() == header_->size() + 1 && numbered();
  if (row_names_ && numbered()) cells = cells.subspan(1);
  if (cells.size() <= header_->size()) return cells;
  const std::vector<std::size_t> used = columns_.all();
  const bool ends_in_number = *std::max_element(used.begin(), used.end()) + 1 == header_->size() &&
                              columns_.centre != header_->size() - 1;
  if (!cells::is_side_note(cells[header_->size()], ends_in_number))
    throw header_->too_many_cells(cells.size(), {place_.source, number});
  log_->note("Text beside the table is not read.");
  return cells.first(header_->size());
}

// A footnote, a total or a repeated header.
bool PatientRows::is_aside(Cells cells) const {
  const std::string_view first =
      trim(*std::find_if(cells.begin(), cells.end(), [](auto x) { return !trim(x).empty(); }));
  const std::size_t outcome = columns_.outcome.value();
  const bool sentence =
      cells.size() == 1 && first.find(' ') != std::string::npos && !centres_.contains(first);
  return sentence || is_summary(first) ||
         (text::starts_a_remark(first) && !centres_.contains(first) &&
          !cells::parse_binary(cell_at(cells, outcome))) ||
         text::same_text(cell_at(cells, outcome), header_->name(outcome));
}

// "North Total" is what a spreadsheet calls the subtotal of centre North.
bool PatientRows::is_summary(std::string_view label) const {
  const std::size_t blank = label.rfind(' ');
  const auto sums = [](std::string_view x) {
    return text::is_total_label(x) || text::is_statistic_label(x);
  };
  if (text::is_total_label(label) || (text::is_statistic_label(label) && label.size() > 3))
    return true;
  if (blank == std::string::npos) return false;
  const std::size_t first_blank = label.find(' ');
  return (sums(label.substr(blank + 1)) && by_cell_.contains(label.substr(0, blank))) ||
         (sums(label.substr(0, first_blank)) && by_cell_.contains(label.substr(first_blank + 1)));
}

// `column` follows the cell that is being read.
void PatientRows::read_results(Cells cells, std::size_t& column) {
  row_risks_.clear();
  row_markers_.clear();
  for (std::size_t model = 0; model < models(); ++model) {
    column = columns_.risks[model];
    if (markers_.empty()) {
      row_risks_.push_back(risks_[model](cell_at(cells, column)));
    } else {
      row_markers_.push_back(
          markers_[model](cell_at(cells, column)).value_or(cells::Cutoff{kMissing}));
      row_risks_.push_back(row_markers_.back().value);
    }
  }
}

void PatientRows::tally_marker(Tally& tally, std::size_t model, bool event, std::size_t number) {
  if (cutoffs_.empty() && ++kept_ > limits::kKeptRisks)
    throw too_many_values({place_.source, number});
  tally.marker.add(row_markers_[model], event, number, cutoffs_);
}

void PatientRows::count(std::size_t number, Cells cells) {
  std::size_t column = 0;
  const auto located = [&](const auto& read) {
    try {
      return read();
    } catch (const InputError& cause) {
      throw Place{place_.source, number, header_->name(column)}.error(cause.what());
    }
  };
  std::optional<std::size_t> copy = 0;
  if (columns_.imputation) {
    copy = located([&] { return copies_(cell_at(cells, column = *columns_.imputation)); });
  }
  if (!filter_.keeps(number, cells)) return;
  if (!copy) return log_->count_out(kOriginalRows, number);
  const std::string_view cell = columns_.centre ? cell_at(cells, *columns_.centre) : only_centre_;
  meaning_.watch(number, cell, cells);
  std::optional<Fate> fate = located([&] { return fates_(cells, column); });
  located([&] { read_results(cells, column); });

  if (named_by_source_ && !title_.empty() && table::is_new_title(std::exchange(title_, {}))) {
    throw Place{place_.source, title_row_}.error(
        "this heading may name the centre of the rows below it; name the centre in a column of "
        "its own, or remove the heading");
  }
  const std::string_view label = text::is_missing(cell) ? std::string_view() : cell;
  Centre& centre = centre_of(label, number);
  if (!cell.empty()) {
    last_named_ = label.empty() ? nullptr : &centre;
  } else if (last_named_ != nullptr && fate) {
    ++last_named_->blanks_below;
  }
  Group& group = group_of(centre, cells, number);
  ++centre.patients;
  if (columns_.imputation) ++centre.copies[*copy];
  if (label.empty()) fate.reset();
  if (fate && fate->weight == 0) return log_->count_out(kWeightless, number);
  const bool used = tally_results(centre, group, fate, number);
  if (fate && (keep_ || weighting_.any())) keep(group.kept, *fate, number);
  if (used && fate && weighting_.horizon) fate->add_to(centre.follow_up);
  if (!describe_) return;
  if (used && fate) return describe_row(number, label, *fate);
  log_->count_out("with a missing value", number);
}

// Whether any model can use the row.
bool PatientRows::tally_results(Centre& centre, Group& group, const std::optional<Fate>& fate,
                                std::size_t number) {
  bool used = false;
  row_levels_.assign(models(), kNoRisk);
  for (std::size_t model = 0; model < models(); ++model) {
    Tally& tally = group.tallies[model];
    const double risk = row_risks_[model];
    if (!fate || std::isnan(risk)) {
      ++tally.incomplete;
      continue;
    }
    used = true;
    if (!markers_.empty()) {
      tally_marker(tally, model, fate->has_event(), number);
    } else if (!weighting_.any()) {
      row_levels_[model] = level_of(risk, thresholds_);
      ++tally.bins[row_levels_[model]][fate->place];
    }
    if (unit_ == RiskUnit::percent) centre.scales[model].add(risk, fate->has_event());
  }
  if (group.pairs && used && fate) group.pairs->add(row_levels_, fate->has_event());
  return used;
}

void PatientRows::keep(CentrePatients& kept, const Fate& fate, std::size_t number) {
  if ((kept_ += models()) > limits::kKeptRisks) throw too_many_to_keep({place_.source, number});
  std::vector<double>& risks =
      fate.place == CentrePatients::kCensored ? kept.censored_risks : kept.risks[fate.place];
  for (const double risk : row_risks_) risks.push_back(risk);
  if (weighting_.horizon)
    kept.times[fate.place].push_back(std::min(fate.time, *weighting_.horizon));
  if (weighting_.by_sampling) kept.weights[fate.place].push_back(fate.weight);
}

void PatientRows::describe_row(std::size_t number, std::string_view centre, const Fate& fate) {
  if (++log_->reading.rows_used > Reading::kShownRows) return;
  Reading::Row row{number, {spellings_(clean_label(centre)), fate.in_words(weighting_.horizon)}};
  for (std::size_t model = 0; model < models(); ++model) {
    const std::string value = fmt::to_string(row_risks_[model]);
    const Relation sign = markers_.empty() ? Relation::equal : row_markers_[model].sign;
    const std::string shown =
        sign == Relation::equal ? value : cells::condition_text({"", value, sign});
    row.cells.push_back(std::isnan(row_risks_[model]) ? "missing" : shown);
  }
  if (columns_.weight) row.cells.push_back(fmt::to_string(fate.weight));
  log_->reading.first_rows.push_back(std::move(row));
}

PatientRows::Centre& PatientRows::centre_of(std::string_view cell, std::size_t number) {
  if (const auto found = by_cell_.find(cell); found != by_cell_.end()) return *found->second;
  const Place place{place_.source, number,
                    columns_.centre ? std::string_view(header_->name(*columns_.centre)) : ""};
  place.locate([&] { text::refuse_error_value(cell); });
  if (columns_.centre && is_summary(cell))
    throw place.error(in_quotes(cell) + " is a total, not a centre");
  if (by_cell_.size() == limits::kSettings) {
    throw Place{place_.source, number}.error("there are more than the limit of " +
                                             text::with_commas(limits::kSettings) + " centres");
  }
  Centre& centre =
      centres_.try_emplace(spellings_(clean_label(cell)), Centre{number}).first->second;
  centre.scales.resize(unit_ == RiskUnit::percent ? models() : 0);
  by_cell_.emplace(cell, &centre);
  return centre;
}

PatientRows::Group& PatientRows::group_of(Centre& centre, Cells cells, std::size_t number) {
  const Place place{place_.source, number};
  const std::vector<std::string> covariates = details_.covariates(number, cells);
  centre.covariates.resize(covariates.size());
  for (std::size_t i = 0; i < covariates.size(); ++i) {
    std::string& known = centre.covariates[i];
    if (text::is_missing(known)) known = covariates[i];
    if (text::is_missing(covariates[i]) || cells::same_value(known, covariates[i])) continue;
    throw place.error(
        fmt::format("a {} describes a centre, but this row's differs from earlier rows of its "
                    "centre; {} splits patients",
                    option("covariate"), option("by")));
  }
  Group& group = centre.groups[details_.group(number, cells)];
  if (!group.tallies.empty()) return group;
  if ((tallies_ += models()) * usual_thresholds_ > limits::kTableRows) {
    throw place.error("centres × thresholds × models is above the limit of " +
                      text::with_commas(limits::kTableRows) + "; ask for fewer " +
                      option(markers_.empty() ? "thresholds" : "cutoffs"));
  }
  group.tallies.assign(models(),
                       {std::vector<std::array<std::int64_t, 2>>(thresholds_.size() + 1)});
  if (markers_.empty() && !weighting_.any() && models() > 1 && models() <= limits::kPairedModels)
    group.pairs.emplace(models(), thresholds_.size());
  return group;
}

}  // namespace metabenefit::data::patients
