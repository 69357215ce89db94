#include "data/study_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "data/design_columns.hpp"
#include "data/details.hpp"
#include "data/filter.hpp"
#include "data/label_column.hpp"
#include "data/merged_cells.hpp"
#include "data/patient_values.hpp"
#include "data/quality.hpp"
#include "data/summary_rows.hpp"
#include "data/wide_columns.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit {
namespace {

// A semicolon usually goes with a decimal comma, but the table's own fractions know better.
DecimalMark decimal_mark_of(const PlainTable& table, DecimalMark usual) {
  std::map<DecimalMark, std::size_t> seen;
  for (const StoredRow& row : table.rows) {
    for (const std::string& cell : row.cells) {
      if (looks_numeric(cell) && !all_digits(cell)) ++seen[decimal_mark_in(cell)];
    }
  }
  const bool point = seen[DecimalMark::point] > 0;
  if (point == (seen[DecimalMark::comma] > 0)) return usual;
  return point ? DecimalMark::point : DecimalMark::comma;
}

class SourceReader {
 public:
  SourceReader(DecimalMark decimal, const ReadOptions& options, RowLog& log)
      : decimal_(decimal), options_(&options), log_(&log), filter_(options.where, log) {}

  void read(PlainTable& table) {
    table_ = &table;
    const Header& header = table.header;
    std::optional<CountColumns> columns = CountColumns::of(header);
    if (!columns) throw table.place.error(CountColumns::lacking(header));
    refuse_far_too_many();
    columns->study(table, decimal_);
    std::vector<StudyRow> rows = rows_with_counts(*columns);
    describe_columns(*columns);
    if (const auto test = header[Role::test]; test && looks_merged(rows, *test)) {
      fill_down(rows, *test);
      log_->note("Rows that name no test are read as of the test above, as merged cells.");
    }
    drop_summary_rows(rows, table, columns->columns(), *log_);
    fill_merged_studies(rows, header, *log_);

    const DecimalMark decimal = options_->decimal == DecimalMark::unknown
                                    ? decimal_mark_of(table, decimal_)
                                    : options_->decimal;
    filter_.bind(header, table.place, decimal);
    DetailColumns details(header, *options_, table.place, decimal);
    const DesignColumns designs(table, rows, *options_, *log_);
    find_traits(rows, designs);
    std::string above;
    if (result_.records.empty()) result_.records.reserve(rows.size());
    for (StudyRow& row : rows) {
      if (!row.label.empty()) above = full_label(row);
      for (TraitColumn& trait : traits_) {
        if (!row.cells->at(trait.column).empty()) trait.head = row.cells->at(trait.column);
      }
      if (!filter_.keeps(row.cells->number, row.cells->views())) continue;
      if (row.fault) throw InputError(*row.fault);
      keep(row, above, details, designs);
    }
  }

  SourceRecords finish() && {
    filter_.report();
    result_.source = log_->reading.source;
    log_->reading.rows_used = result_.records.size();
    return std::move(result_);
  }

 private:
  // The exact limit is checked once totals and empty rows are gone, which would take seconds here.
  void refuse_far_too_many() const {
    const Header& header = table_->header;
    if (header[Role::risk_threshold] || !options_->where.empty() || !options_->by.empty()) return;
    std::map<std::string_view, std::size_t> rows;
    for (const StoredRow& row : table_->rows) {
      const std::string_view test = row.at(header[Role::test]);
      if (row.filled() > 2 && (!test.empty() || !header[Role::test]) &&
          ++rows[test] > 2 * limits::kSettings)
        check_study_limit(rows[test]);
    }
  }

  [[nodiscard]] std::vector<StudyRow> rows_with_counts(const CountColumns& columns) const {
    std::vector<StudyRow> rows;
    rows.reserve(table_->rows.size());
    std::size_t faults = 0;
    for (StoredRow& cells : table_->rows) {
      StudyRow& row =
          rows.emplace_back(StudyRow{&cells, clean_label(cells.at(table_->header[Role::study]))});
      try {
        row.reported = columns.read(*table_, cells);
      } catch (const InputError& fault) {
        row.fault = fault;
        // So many are no footnotes.
        constexpr std::size_t kMostFaults = 5'000;
        if (++faults == kMostFaults && options_->where.empty()) throw;
      }
    }
    return rows;
  }

  void describe_columns(const CountColumns& counts) {
    const Header& header = table_->header;
    log_->add_columns(header, *options_);
    const std::vector<std::size_t> needed = counts.columns();
    const bool from_rates = !header[Role::tp] && !header[Role::fn];
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::optional<Role> role = header.role(column);
      const bool spare = role >= Role::sensitivity && !from_rates;
      const bool words = is_about_counts(role) &&
                         std::find(needed.begin(), needed.end(), column) == needed.end() &&
                         are_words(table_->values(column));
      if (role && !spare && !words) log_->set_role(header.name(column), role_name(*role));
      if (is_quality_column(header.meaning(column))) log_->set_role(header.name(column), "QUADAS");
    }
    const bool by_threshold = header[Role::risk_threshold].has_value();
    log_->reading.shape = by_threshold ? "counts by threshold" : "study table";
    log_->reading.fields = {"study", "test", by_threshold ? "risk_threshold" : "design", "tp", "fp",
                            "fn",    "tn"};
    if (const auto cutoff = header[Role::cutoff]) result_.cutoff_column = header.name(*cutoff);
    result_.names_tests |= header[Role::test].has_value();
    result_.names_studies &= names_its_studies(*table_);
  }

  void find_traits(const std::vector<StudyRow>& rows, const DesignColumns& designs) {
    const Header& header = table_->header;
    traits_.clear();
    analysis_ = header.named("analysis number");
    if (!analysis_) analysis_ = header.named("analysis name");
    for (std::size_t column = 0; column < header.size(); ++column) {
      const bool merged = looks_merged(rows, column);
      if (merged && table_->is_asked_for(column, *options_)) refuse_merged(rows, column);
      const std::string_view name = header.meaning(column);
      const std::optional<Role> role = header.role(column);
      if (!header.names()[column].active || header[Role::risk_threshold] ||
          is_quality_column(name) ||
          (role != Role::design && role != Role::cutoff && role && !is_about_counts(role)) ||
          (names_counts(name) && !are_words(table_->values(column))))
        continue;
      Trait trait = trait_at(column, designs);
      const auto [place, is_new] = trait_places_.emplace(trait.name, trait_places_.size());
      if (is_new) result_.traits.push_back(std::move(trait));
      traits_.push_back({column, place->second, merged});
    }
  }

  [[nodiscard]] Trait trait_at(std::size_t column, const DesignColumns& designs) const {
    const Header& header = table_->header;
    const std::string& name = header.name(column);
    if (name.empty()) return {fmt::format("column {}", column + 1), Trait::Kind::unnamed};
    const auto is_it = [&](const std::string& asked) { return header.find(asked) == column; };
    const bool lists_again = header[Role::test] && analysis_ && NameWords(name).any_of("analysis");
    if (designs.has(column) || lists_again ||
        std::any_of(options_->covariates.begin(), options_->covariates.end(), is_it))
      return {name, Trait::Kind::explained};
    if (header.role(column) == Role::cutoff) return {name, Trait::Kind::cutoff};
    return {name,
            table_->is_asked_for(column, *options_) ? Trait::Kind::filtered : Trait::Kind::unused};
  }

  // Empty cells may as well be values that were not reported, so they are not filled.
  void refuse_merged(const std::vector<StudyRow>& rows, std::size_t column) const {
    const auto empty = [&](const StudyRow& row) { return row.cells->at(column).empty(); };
    const auto blanks = static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), empty));
    if (rows.size() - blanks < 2 || 2 * blanks < rows.size()) return;
    throw table_->at(*std::find_if(rows.begin(), rows.end(), empty)->cells, column)
        .error(
            "each value stands once above empty cells, as merged cells leave them; fill in every "
            "row, with NA where the value is not known");
  }

  [[nodiscard]] std::string year_of(const StudyRow& row) const {
    const std::string_view year = row.cells->at(table_->header[Role::year]);
    return is_missing(year) ? "" : clean_label(without_footnote_marks(year));
  }

  [[nodiscard]] std::string full_label(const StudyRow& row) const {
    if (row.label.empty() || !table_->header.labelled_by_author()) return row.label;
    const std::string year = year_of(row);
    return row.label.find(year) == std::string::npos ? row.label + " " + year : row.label;
  }

  void check_cells(const StoredRow& row) const {
    for (const Role role : {Role::study, Role::year, Role::test, Role::cutoff}) {
      const std::optional<std::size_t> column = table_->header[role];
      if (!column || (role == Role::year && !table_->header.labelled_by_author())) continue;
      table_->at(row, *column).locate([&] {
        refuse_error_value(row.at(column));
        if (role != Role::year && role != Role::cutoff && row.at(column) == "#N/A")
          throw InputError("\"#N/A\" is a spreadsheet's error, not a name; mend the cell");
      });
    }
  }

  void keep(const StudyRow& row, const std::string& above, DetailColumns& details,
            const DesignColumns& designs) {
    const Header& header = table_->header;
    const StoredRow& stored = *row.cells;
    StudyRecord record{.study = {full_label(row), row.counts()},
                       .test = clean_label(stored.at(header[Role::test])),
                       .year = year_of(row),
                       .cutoff = std::string(stored.at(header[Role::cutoff])),
                       .identity = above,
                       .listing = stored.listing,
                       .labelled = !row.label.empty(),
                       .row = stored.number};
    Study& study = record.study;
    if (study.counts.patients() == 0) {
      const bool wide = stored.listing > 0 && !record.test.empty();
      return log_->leave_out("with no patients" + (wide ? " for " + in_quotes(record.test) : ""),
                             stored.number, study.label);
    }
    check_cells(stored);
    designs.read(stored, study);
    study.informs_prevalence = row.reported.diseased && row.reported.healthy && !study.case_control;
    remark_on(row, study);
    if (const auto label = header[Role::study]; label && !record.labelled) {
      if (!record.cutoff.empty()) {
        throw table_->at(stored, *label)
            .error(
                "the study is not named, so this row may be another cut-off of the one above; "
                "name the study in every row");
      }
      log_->remark("Kept as a study of its own, with no label", stored.number, "");
    }
    if (const auto column = header[Role::risk_threshold]) {
      record.risk_threshold = parse_share(stored.at(column));
      if (!(record.risk_threshold > 0 && record.risk_threshold < 1)) {
        throw table_->at(stored, *column)
            .error(in_quotes(stored.at(column)) +
                   " is not a risk threshold strictly between 0 and 1");
      }
    }
    add_traits(stored, record);
    const std::vector<std::string_view> cells = stored.views();
    study.covariates = details.covariates(stored.number, cells);
    study.quality = details.quality(stored.number, cells);
    if (const std::string group = details.group(stored.number, cells); !group.empty())
      record.test = with_group(record.test, group);
    result_.records.push_back(std::move(record));
  }

  void add_traits(const StoredRow& row, StudyRecord& record) {
    record.traits.resize(traits_.empty() ? 0 : result_.traits.size());
    for (const TraitColumn& trait : traits_) {
      record.traits[trait.place] = trait.merged ? trait.head : row.at(trait.column);
    }
    // RevMan lists a study again for each analysis that it is in.
    if (analysis_)
      record.listing = analyses_.emplace(row.at(analysis_), analyses_.size() + 1).first->second;
  }

  void remark_on(const StudyRow& row, const Study& study) {
    const ReportedCounts& reported = row.reported;
    const auto remark = [&](const std::string& what, const std::string& detail = "") {
      log_->remark(what, row.cells->number, study.label, detail);
    };
    if (study.case_control) {
      remark("Used for accuracy and not prevalence, as case-control");
    } else if (!study.informs_prevalence) {
      remark("Used for accuracy and not prevalence, with one group only");
    }
    if (reported.marked) remark("Read without the mark that follows a count");
    if (reported.rates_differ)
      remark("The counts are used, although they do not give the rates beside them");
    if (reported.rebuilt) log_->note("Counts are rebuilt from the rates that the table gives.");
    if (!reported.ranges.empty())
      remark("A rounded rate fits several counts, of which the nearest is used",
             listed(reported.ranges));
  }

  struct TraitColumn {
    std::size_t column = 0;
    std::size_t place = 0;  ///< Among the source's traits.
    bool merged = false;
    std::string_view head;  ///< The last value above, for which a merged cell stands.
  };

  DecimalMark decimal_;
  const ReadOptions* options_;
  RowLog* log_;
  RowFilter filter_;
  PlainTable* table_ = nullptr;
  std::vector<TraitColumn> traits_;
  std::map<std::string, std::size_t> trait_places_;
  std::optional<std::size_t> analysis_;
  std::map<std::string, std::size_t, std::less<>> analyses_;
  SourceRecords result_;
};

std::string design_in_words(const Study& study) {
  if (!study.design_doubt.empty()) return "not known";
  if (study.case_control) return "case-control";
  return study.informs_prevalence ? "cohort" : "one group";
}

void describe_first_rows(const std::vector<StudyRecord>& records, Reading& reading) {
  std::vector<const StudyRecord*> first;
  for (const StudyRecord& record : records) first.push_back(&record);
  std::stable_sort(first.begin(), first.end(), [](auto* a, auto* b) { return a->row < b->row; });
  first.resize(std::min(first.size(), Reading::kShownRows));
  for (const StudyRecord* record : first) {
    const Study& study = record->study;
    Reading::Row row{record->row,
                     {study.label, record->test,
                      record->risk_threshold ? fmt::to_string(*record->risk_threshold)
                                             : design_in_words(study)}};
    const Counts& n = study.counts;
    for (const std::int64_t count : {n.tp, n.fp, n.fn, n.tn})
      row.cells.push_back(std::to_string(count));
    reading.first_rows.push_back(std::move(row));
  }
}

}  // namespace

SourceRecords read_studies(std::vector<PlainTable> tables, DecimalMark decimal,
                           const ReadOptions& options, RowLog& log) {
  SourceReader reader(decimal, options, log);
  for (PlainTable& table : tables) reader.read(table);
  SourceRecords source = std::move(reader).finish();
  if (options.describe) describe_first_rows(source.records, log.reading);
  return source;
}

}  // namespace metabenefit
