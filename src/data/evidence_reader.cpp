#include <algorithm>
#include <optional>

#include "data/count_columns.hpp"
#include "data/joining.hpp"
#include "data/patient_rows.hpp"
#include "data/usable.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {

class EvidenceReader::State {
 public:
  explicit State(ReadOptions options) : options_(std::move(options)) {}

  [[nodiscard]] std::size_t header_score(Cells cells) const {
    const Header header(cells, options_);
    return std::max(header.score(), PatientColumns(header, options_.patients).score());
  }

  void begin(std::string_view source, DecimalMark decimal) {
    source_ = source;
    decimal_ = options_.decimal == DecimalMark::unknown ? decimal : options_.decimal;
    patients_.reset();
    header_.reset();
    rows_.clear();
  }

  void row(std::size_t number, Cells cells) {
    if (patients_) return patients_->add(number, cells);
    StoredRow row(number, cells);
    if (row.cells.empty()) return;
    if (!header_) return seek_header(std::move(row));
    if (rows_.size() == limits::kTableRows) {
      throw Place{source_, number}.error("a table of counts may have at most " +
                                         with_commas(limits::kTableRows) + " rows");
    }
    rows_.push_back(std::move(row));
  }

  void end() {
    has_more_rows_ = nullptr;
    if (!header_) throw no_header();
    sources_.push_back(
        patients_
            ? patients_->finish(notes_)
            : read_studies({*header_, std::move(rows_), {source_, header_row_}, decimal_, options_},
                           notes_));
    if (sources_.back().records.empty()) {
      throw Place{source_}.error("there is no complete row below the column names");
    }
  }

  [[nodiscard]] bool wants_label(std::size_t column, std::string_view label) const {
    if (patients_) return patients_->wants_label(column, label);
    const std::vector<CountColumns> sets =
        header_ ? CountColumns::of(*header_) : std::vector<CountColumns>();
    return std::none_of(sets.begin(), sets.end(), [&](const CountColumns& set) {
      const std::vector<std::size_t> columns = set.columns();
      return std::find(columns.begin(), columns.end(), column) != columns.end();
    });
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
    if (const PatientColumns patients(header, options_.patients);
        meant_as_patients(header, patients)) {
      assign(patients.centre, "centre");
      assign(patients.outcome, "outcome");
      for (const std::size_t column : patients.risks) assign(column, "risk");
      return result;
    }
    for (std::size_t role = 0; role < kRoles; ++role)
      assign(header[static_cast<Role>(role)], role_name(static_cast<Role>(role)));
    return result;
  }

  Evidence finish() {
    Patients patients = join_patients(sources_);
    std::vector<StudyTable> tables = join_records(std::move(sources_), notes_);
    Evidence evidence{std::move(tables), std::move(notes_), std::move(patients),
                      options_.covariates};
    leave_out(options_.without, evidence);
    return evidence;
  }

 private:
  void seek_header(StoredRow row) {
    Header header(row.views(), options_);
    const Place place{source_, row.number};
    const bool has_counts = !CountColumns::of(header).empty();
    if (!has_counts &&
        (count_roles(header) > 1 || !PatientColumns(header, options_.patients).complete())) {
      rows_.push_back(std::move(row));
      if (rows_.size() > limits::kRowsAboveHeader) throw no_header();
      return;
    }
    if (has_counts && options_.patients != PatientOptions()) {
      throw place.error(
          "this is a table of counts, and --centre, --outcome, --risk, --event, --risk-unit and "
          "--centre-name apply only to patient rows");
    }
    header.check(options_, place);
    note_rows_above();
    header_ = std::move(header);
    header_row_ = row.number;
    if (has_counts) return;
    patients_.emplace(*header_, options_, place);
    if (has_more_rows_ && options_.where.empty()) patients_->check_length(has_more_rows_);
  }

  static std::ptrdiff_t count_roles(const Header& header) {
    return std::count_if(kCellRoles.begin(), kCellRoles.end(),
                         [&](Role role) { return header[role] || header.numbered(role, 1); });
  }

  void note_rows_above() {
    if (rows_.empty()) return;
    notes_.push_back(Place{source_}.says("Skipped " + counted(rows_.size(), "row", "rows") +
                                         " above the column names, from " +
                                         in_quotes(rows_[0].first_text()) + "."));
    rows_.clear();
  }

  // The one that comes closest to being a header.
  [[nodiscard]] const StoredRow& closest_row() const {
    return *std::max_element(rows_.begin(), rows_.end(), [&](auto& a, auto& b) {
      return header_score(a.views()) < header_score(b.views());
    });
  }

  [[nodiscard]] bool meant_as_patients(const Header& header, const PatientColumns& patients) const {
    return count_roles(header) == 0 &&
           (options_.patients != PatientOptions() || patients.outcome || !patients.risks.empty());
  }

  [[nodiscard]] InputError no_header() const {
    if (rows_.empty()) return Place{source_}.error("the table is empty");
    const Header header(closest_row().views(), options_);
    const Place place{source_, closest_row().number};
    header.check(options_, place);
    if (const PatientColumns patients(header, options_.patients);
        meant_as_patients(header, patients))
      patients.check(place);
    return place.error(CountColumns::lacking(header));
  }

  ReadOptions options_;
  std::string source_;
  HasMoreRows has_more_rows_;
  DecimalMark decimal_ = DecimalMark::unknown;
  std::optional<Header> header_;
  std::optional<PatientRows> patients_;
  std::size_t header_row_ = 0;
  std::vector<StoredRow> rows_;  ///< Above the header until it is found, then below it.
  std::vector<SourceRecords> sources_;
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
