#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "data/joining.hpp"
#include "data/pair_joining.hpp"
#include "data/patients/patient_rows.hpp"
#include "data/published/columns.hpp"
#include "data/published/joining.hpp"
#include "data/shared/shared_file.hpp"
#include "data/studies/column_words.hpp"
#include "data/studies/count_columns.hpp"
#include "data/studies/header_rows.hpp"
#include "data/studies/sheet_layout.hpp"
#include "data/studies/study_rows.hpp"
#include "data/studies/wide_columns.hpp"
#include "data/usable.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"

namespace metabenefit {

using data::cells::Place;
using data::cells::StoredRow;
using data::patients::PatientColumns;
using data::table::Header;
using text::option;

class EvidenceReader::State {
 public:
  explicit State(ReadOptions options)
      : options_(std::move(options)), published_roles_(data::published::take_own_roles(options_)) {}

  [[nodiscard]] std::size_t header_score(Cells cells) const {
    const Header header(cells, options_);
    const std::size_t wide =
        data::studies::wide_by_names(header).tests.empty() ? 0 : data::table::kCellRoles.size();
    return std::max({header.score() + wide, PatientColumns(header, options_.patients).score(),
                     is_published(header) ? header.score() + 2 : 0});
  }

  void begin(std::string_view source, DecimalMark decimal) {
    source_ = source;
    decimal_ = options_.decimal == DecimalMark::unknown ? decimal : options_.decimal;
    patients_.reset();
    header_.reset();
    rows_.clear();
    above_.clear();
    log_ = {};
    log_.reading.source = source;
  }

  void row(std::size_t number, Cells cells) {
    if (patients_) return patients_->add(number, cells);
    StoredRow row(number, cells);
    if (row.cells.empty()) return;
    if (!header_) return seek_header(std::move(row));
    if (rows_.size() == limits::kTableRows)
      throw Place{source_, number}.too_many_rows(limits::kTableRows);
    refuse_long_run(row);
    rows_.push_back(std::move(row));
  }

  void end() {
    has_more_rows_ = nullptr;
    if (!header_) throw no_header();
    if (holds_validations_) {
      published_.push_back(data::published::read_validations(
          {*header_, {source_, header_row_}, std::move(rows_), header_width_}, published_roles_,
          decimal_, options_, log_));
    } else {
      sources_.push_back(patients_ ? patients_->finish() : read_counts(*header_));
    }
    if (!published_.empty() && !sources_.empty())
      throw Place{source_}.error("published validations cannot be joined with counts or patients");
    log_.finish(notes_);
    ignored_.merge(log_.ignored_columns);
    designs_.merge(log_.declared_designs);
    if (options_.describe) readings_.push_back(log_.reading);
    if (holds_validations_) return;
    const std::vector<data::table::MarkerColumn>& markers = sources_.back().markers;
    if (sources_.back().records.empty() && !sources_.back().is_cut_short &&
        sources_.back().patients.centres.empty() &&
        std::all_of(markers.begin(), markers.end(), [](auto& x) { return x.centres.empty(); })) {
      throw Place{source_}.error("there is no complete row below the column names");
    }
  }

  [[nodiscard]] bool wants_label(std::size_t column, std::string_view label) const {
    if (patients_) return patients_->wants_label(column, label);
    return !header_ || column >= header_->size() ||
           !(data::table::is_about_counts(header_->role(column)) ||
             data::studies::names_counts(header_->name(column)));
  }

  [[nodiscard]] std::optional<std::size_t> row_limit(Cells names) const {
    const Shape shape = shape_of(Header(names, options_));
    if (shape == Shape::none) return {};
    return shape != Shape::patients ? limits::kTableRows : std::numeric_limits<std::size_t>::max();
  }

  void note(const std::string& remark) { notes_.push_back(remark); }
  void look_ahead(const HasMoreRows& has_more_rows) { has_more_rows_ = has_more_rows; }

  [[nodiscard]] ColumnRoles columns() const {
    if (!header_ && rows_.empty()) return {};
    const Header header = header_ ? *header_ : Header(closest_row().views(), options_);
    ColumnRoles result{header_ ? header_row_ : closest_row().number};
    for (std::size_t column = 0; column < header.size(); ++column)
      result.names.push_back(header.name(column));
    result.roles.resize(header.size());
    const auto assign = [&](std::optional<std::size_t> column, std::string_view role) {
      if (column) result.roles[*column] = role;
    };
    if (is_published(header)) {
      assign(header[data::table::Role::study], "study");
      for (const auto& column : data::published::ValidationColumns(header, published_roles_).all())
        assign(column.place, column.role());
      return result;
    }
    if (const PatientColumns patients(header, options_.patients);
        meant_as_patients(header, patients)) {
      for (const auto& [column, role] : patients.roles()) assign(column, role);
      return result;
    }
    const std::size_t roles = header[data::table::Role::tp]
                                  ? static_cast<std::size_t>(data::table::Role::sensitivity)
                                  : data::table::kRoles;
    for (std::size_t role = 0; role < roles; ++role)
      assign(header[static_cast<data::table::Role>(role)],
             data::table::role_name(static_cast<data::table::Role>(role)));
    return result;
  }

  Evidence finish() {
    check_options_were_used();
    if (!published_.empty()) return published_evidence();
    std::vector<data::table::CentreScale> scales;
    for (const data::table::SourceRecords& source : sources_)
      scales.insert(scales.end(), source.scales.begin(), source.scales.end());
    data::table::check_risk_units(scales);
    const Weighting weighting = data::join_weightings(sources_, options_.patients.horizon, notes_);
    Evidence evidence{.notes = std::move(notes_),
                      .patients = data::join_patients(sources_),
                      .covariates = options_.covariates,
                      .readings = std::move(readings_),
                      .weighting = weighting};
    data::join_records(std::move(sources_), options_, evidence);
    data::leave_out(labels_to_leave_out(evidence), evidence);
    data::note_unpaired(evidence);
    if (options_.describe) note_design_doubt(evidence);
    return evidence;
  }

 private:
  enum class Shape { none, counts, patients, published };

  // A table of counts may give each study's AUC too, and patients may have a "slope".
  [[nodiscard]] bool is_published(const Header& header) const {
    if (data::shared::is_shared_file(header)) return false;
    const data::published::ValidationColumns columns(header, published_roles_);
    if (columns.is_asked_for()) return true;
    const PatientColumns patients(header, options_.patients);
    if (count_roles(header) > 0 || (options_.patients != PatientOptions() && patients.complete()))
      return false;
    return columns.are_enough(patients.risks, patients.outcome.has_value()) &&
           !data::studies::holds_counts(header);
  }

  Evidence published_evidence() {
    Evidence evidence{.notes = std::move(notes_),
                      .covariates = options_.covariates,
                      .readings = std::move(readings_)};
    evidence.validations =
        data::published::join_validations(std::move(published_), options_, evidence.notes);
    return evidence;
  }

  // Refuses the options that are for another shape of table.
  void check_options_suit(Shape shape, const Header& header, const Place& place) const {
    if (shape == Shape::published && options_.patients != PatientOptions()) {
      throw place.error(fmt::format(
          "this is a table of published validations, and options such as {} and {} apply only to "
          "patient rows",
          option("outcome"), option("risk")));
    }
    if (shape == Shape::published || published_roles_.empty()) return;
    (void)header.require(published_roles_[0].value, place);
    throw place.error(fmt::format("{} is only for a table of published validations",
                                  option("column", published_roles_[0].name + "=NAME")));
  }

  [[nodiscard]] Shape shape_of(const Header& header) const {
    if (data::shared::is_shared_file(header)) return Shape::counts;
    if (is_published(header)) return Shape::published;
    const bool of_patients =
        count_roles(header) < 2 && PatientColumns(header, options_.patients).complete();
    // Patient rows may have columns called "se" and "sp" too.
    if (data::studies::holds_counts(header) &&
        !(of_patients && !header[data::table::Role::diseased]))
      return Shape::counts;
    return of_patients ? Shape::patients : Shape::none;
  }

  // Far too many studies of one test in a row are refused before the rest of the file is read.
  void refuse_long_run(const StoredRow& row) {
    const Header& header = *header_;
    if (header[data::table::Role::risk_threshold] || may_have_cutoffs_ || !options_.where.empty() ||
        !options_.by.empty())
      return;
    const std::string_view test = row.at(header[data::table::Role::test]);
    const bool goes_on = !rows_.empty() &&
                         rows_.back().at(header[data::table::Role::test]) == test &&
                         (!test.empty() || !header[data::table::Role::test]) && row.filled() > 2 &&
                         text::all_digits(row.at(header[data::table::Role::tp]));
    run_ = goes_on ? run_ + 1 : 0;
    if (run_ <= 2 * limits::kSettings) return;
    throw Place{source_}.error(fmt::format(
        "there are more than the limit of {} studies or centres of one test; all tests together "
        "may have {} rows",
        text::with_commas(limits::kSettings), text::with_commas(limits::kTableRows)));
  }

  void seek_header(StoredRow row) {
    Header header =
        data::studies::header_below(rows_.empty() ? nullptr : &rows_.back(), row, options_);
    const Place place{source_, row.number};
    const Shape shape = shape_of(header);
    const bool has_counts = shape == Shape::counts;
    if (shape == Shape::none) {
      rows_.push_back(std::move(row));
      if (rows_.size() > limits::kRowsAboveHeader) throw no_header();
      return;
    }
    if (has_counts && options_.patients != PatientOptions()) {
      unused_options_ = place.error(fmt::format(
          "this is a table of counts, and options such as {}, {}, {}, {} and {} apply only to "
          "patient rows",
          option("centre"), option("outcome"), option("risk"), option("marker"),
          option("horizon")));
      // Counts that have a horizon may join the patient rows that it is given for.
      if (!data::shared::is_shared_file(header)) throw InputError(*unused_options_);
    }
    has_seen_patients_ |= shape == Shape::patients;
    check_options_suit(shape, header, place);
    holds_validations_ = shape == Shape::published;
    note_rows_above();
    header_ = std::move(header);
    log_.reading.header_row = header_row_ = row.number;
    header_width_ = row.width;
    may_have_cutoffs_ =
        (*header_)[data::table::Role::cutoff] ||
        std::any_of(row.cells.begin(), row.cells.end(), data::studies::hints_at_cutoff);
    if (shape != Shape::patients) return;
    header_->check(options_, place);
    patients_.emplace(*header_, options_, place, decimal_, log_);
    if (has_more_rows_ && options_.where.empty()) patients_->check_length(has_more_rows_);
  }

  data::table::SourceRecords read_counts(const Header& header) {
    if (data::shared::is_shared_file(header)) {
      return data::shared::read_shared_file(header, std::exchange(rows_, {}),
                                            {source_, header_row_}, decimal_, options_, log_);
    }
    data::studies::StackedTable sheet{
        {header, {source_, header_row_}, std::move(rows_), header_width_}, std::move(above_)};
    return data::studies::read_studies(
        data::studies::plain_tables(std::move(sheet), options_, log_), decimal_, options_, log_);
  }

  void check_options_were_used() const {
    if (unused_options_ && !has_seen_patients_ &&
        options_.patients != PatientOptions{.horizon = options_.patients.horizon})
      throw InputError(*unused_options_);
    for (const std::string& name : options_.ignored) {
      if (ignored_.contains(name)) continue;
      throw InputError(fmt::format("{}: there is no column {}{}", option("ignore"),
                                   text::in_quotes(name),
                                   header_ ? "; " + header_->listing() : ""));
    }
    for (const DesignMeaning& design : options_.designs) {
      if (designs_.contains(design.value)) continue;
      throw InputError(fmt::format("{}: no study has the design {}; {} says which column has them",
                                   option("design"), text::in_quotes(design.value),
                                   option("column", "design=NAME")));
    }
  }

  // As the data spell them, and with all rows that share the patients of one.
  [[nodiscard]] std::vector<std::string> labels_to_leave_out(const Evidence& evidence) const {
    if (options_.without.empty()) return {};
    std::map<std::string, std::set<std::string>> by_key;
    for (const Study* study : data::studies_of(evidence)) {
      by_key[text::label_key(study->label)].insert(study->label);
      if (!study->shared_label.empty())
        by_key[text::label_key(study->shared_label)].insert(study->label);
    }
    for (const CentrePatients& centre : evidence.patients.centres)
      by_key[text::label_key(centre.label)].insert(centre.label);
    std::vector<std::string> labels;
    for (const std::string& asked : options_.without) {
      const std::set<std::string>& found =
          by_key.try_emplace(text::label_key(asked), std::set{asked}).first->second;
      labels.insert(labels.end(), found.begin(), found.end());
    }
    return labels;
  }

  static void note_design_doubt(Evidence& evidence) {
    for (const Study* study : data::studies_of(evidence)) {
      if (study->design_doubt.empty()) continue;
      return evidence.notes.push_back("An analysis that uses prevalence will stop at " +
                                      study->design_doubt + ".");
    }
  }

  static std::ptrdiff_t count_roles(const Header& header) {
    return std::count_if(data::table::kCellRoles.begin(), data::table::kCellRoles.end(),
                         [&](data::table::Role role) { return header[role].has_value(); });
  }

  void note_rows_above() {
    if (rows_.empty()) return;
    notes_.push_back(Place{source_}.says("Skipped " + text::counted(rows_.size(), "row", "rows") +
                                         " above the column names, from " +
                                         text::in_quotes(rows_[0].first_text()) + "."));
    for (const StoredRow& row : rows_) log_.count_out("as above the column names", row.number);
    above_ = std::exchange(rows_, {});
  }

  // The one that comes closest to being a header.
  [[nodiscard]] const StoredRow& closest_row() const {
    return *std::max_element(rows_.begin(), rows_.end(), [&](auto& a, auto& b) {
      return header_score(a.views()) < header_score(b.views());
    });
  }

  [[nodiscard]] bool meant_as_patients(const Header& header, const PatientColumns& patients) const {
    const bool counts_events =
        header[data::table::Role::total] && header[data::table::Role::diseased];
    return count_roles(header) == 0 &&
           (options_.patients != PatientOptions() ||
            (!counts_events && (patients.outcome || !patients.risks.empty())));
  }

  [[nodiscard]] InputError no_header() const {
    if (rows_.empty()) return Place{source_}.error("the table is empty");
    const Header header(closest_row().views(), options_);
    const Place place{source_, closest_row().number};
    header.check(options_, place);
    for (const Assignment& role : published_roles_) (void)header.require(role.value, place);
    if (const PatientColumns patients(header, options_.patients);
        meant_as_patients(header, patients))
      patients.check(place);
    if (count_roles(header) > 0 || header[data::table::Role::specificity])
      return place.error(data::studies::CountColumns::lacking(header));
    return place.error(fmt::format(
        "the names of the columns do not show what the table holds; {}. If a row is a patient, "
        "name the columns with {}, {} and any {}. If a row is a study, name its four counts, as "
        "with {}, or a published validation's measure, as with {}",
        header.listing(), option("outcome"), option("risk"), option("centre"),
        option("column", "tp=NAME"), option("column", "c=NAME")));
  }

  ReadOptions options_;
  std::vector<Assignment> published_roles_;
  std::string source_;
  HasMoreRows has_more_rows_;
  DecimalMark decimal_ = DecimalMark::unknown;
  std::optional<Header> header_;
  std::optional<data::patients::PatientRows> patients_;
  std::size_t header_row_ = 0;
  std::size_t header_width_ = 0;
  std::size_t run_ = 0;
  bool may_have_cutoffs_ = false;
  bool holds_validations_ = false;
  bool has_seen_patients_ = false;
  std::optional<InputError> unused_options_;  ///< Unless another file has patient rows.
  std::vector<StoredRow> rows_;  ///< Above the header until it is found, then below it.
  std::vector<StoredRow> above_;
  data::table::RowLog log_;
  std::vector<data::table::SourceRecords> sources_;
  std::vector<data::published::ValidationSource> published_;
  std::vector<Reading> readings_;
  std::set<std::string> ignored_;
  std::set<std::string> designs_;
  std::vector<std::string> notes_;
};

EvidenceReader::EvidenceReader(ReadOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
EvidenceReader::~EvidenceReader() = default;
std::size_t EvidenceReader::header_score(Cells cells) const { return state_->header_score(cells); }
void EvidenceReader::begin(std::string_view source, DecimalMark decimal) {
  state_->begin(source, decimal);
}
void EvidenceReader::row(std::size_t number, Cells cells) { state_->row(number, cells); }
void EvidenceReader::end() { state_->end(); }
bool EvidenceReader::wants_label(std::size_t column, std::string_view label) const {
  return state_->wants_label(column, label);
}
std::optional<std::size_t> EvidenceReader::row_limit(Cells names) const {
  return state_->row_limit(names);
}
void EvidenceReader::note(const std::string& remark) { state_->note(remark); }
void EvidenceReader::look_ahead(const HasMoreRows& has_more_rows) {
  state_->look_ahead(has_more_rows);
}
ColumnRoles EvidenceReader::columns() const { return state_->columns(); }
Evidence EvidenceReader::finish() { return state_->finish(); }

Evidence read_evidence(std::string_view text, const ReadOptions& options) {
  EvidenceReader reader(options);
  TextSplitter splitter(reader, "");
  splitter.feed(text);
  splitter.finish();
  return reader.finish();
}

}  // namespace metabenefit
