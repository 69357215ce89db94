#include "data/study_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/count_columns.hpp"
#include "data/details.hpp"
#include "data/filter.hpp"

namespace metabenefit {
namespace {

bool is_case_control(std::string_view design) {
  const std::string key = name_key(design);
  const auto has = [&](std::string_view part) { return key.find(part) != std::string::npos; };
  if (key.starts_with("no") || has("avoid")) return false;
  return has("casecontrol") || has("twogate") || has("2gate") || key == "cc";
}

class SheetReader {
 public:
  SheetReader(StudySheet sheet, std::vector<std::string>& notes)
      : sheet_(std::move(sheet)),
        sets_(CountColumns::of(sheet_.header)),
        details_(sheet_.header, sheet_.options, sheet_.place),
        notes_(&notes) {
    for (const CountColumns& set : sets_) {
      for (const std::size_t column : set.columns()) count_columns_.push_back(column);
    }
  }

  SourceRecords read() && {
    take_row_names();
    drop_text_rows();
    std::vector<std::string_view> counts;
    for (const StoredRow& row : sheet_.rows) {
      for (const std::size_t column : count_columns_) {
        if (!is_missing(row.at(column))) counts.push_back(row.at(column));
      }
    }
    const CountParser parse(counts, sheet_.decimal);
    RowFilter filter(sheet_.header, take_wide_tests(), sheet_.place);
    for (const StoredRow& row : sheet_.rows) read_row(row, parse, filter);

    const Place whole{sheet_.place.source};
    filter.report(whole, *notes_);
    if (!wide_tests_.empty() && result_.records.empty())
      throw whole.error("no test matches --where");
    for (const auto& [remark, rows] : remarks_) {
      notes_->push_back(whole.says(fmt::format("{}: {}.", remark, listed(rows, rows.size()))));
    }
    result_.source = sheet_.place.source;
    if (const auto cutoff = sheet_.header[Role::cutoff]) {
      result_.cutoff_column = sheet_.header.name(*cutoff);
    }
    return std::move(result_);
  }

 private:
  // R's write.table gives its row names no heading at all.
  void take_row_names() {
    const std::size_t width = sheet_.header.size();
    for (std::size_t i = 0; i < sheet_.rows.size(); ++i) {
      const StoredRow& row = sheet_.rows[i];
      const bool numbered = row.cells[0] == std::to_string(i + 1);
      const bool named = !sheet_.header[Role::study] && !looks_numeric(row.cells[0]);
      if (row.cells.size() != width + 1 || !(numbered || named)) return;
    }
    for (StoredRow& row : sheet_.rows)
      std::rotate(row.cells.begin(), row.cells.begin() + 1, row.cells.end());
    row_names_ = width;
  }

  [[nodiscard]] std::size_t numeric_counts(const StoredRow& row) const {
    return static_cast<std::size_t>(
        std::count_if(count_columns_.begin(), count_columns_.end(),
                      [&](std::size_t column) { return looks_numeric(row.at(column)); }));
  }

  // Footnotes, totals by name and repeated headers, whose cells need not be counts.
  void drop_text_rows() {
    std::size_t last_with_counts = 0;
    for (const StoredRow& row : sheet_.rows) {
      if (numeric_counts(row) > 1) last_with_counts = row.number;
    }
    std::erase_if(sheet_.rows, [&](const StoredRow& row) {
      const std::size_t numeric = numeric_counts(row);
      const std::string_view label = row.at(sheet_.header[Role::study]);
      const auto repeats_header = [&](std::size_t column) {
        return same_text(row.at(column), sheet_.header.name(column));
      };
      if (std::all_of(count_columns_.begin(), count_columns_.end(), repeats_header)) {
        remark("Left out as a repeated header", row, row.first_text());
      } else if (is_total_label(label) || (label.empty() && is_total_label(row.first_text()))) {
        remark("Left out as a total", row, row.first_text());
      } else if ((numeric < count_columns_.size() / sets_.size() &&
                  starts_a_remark(row.first_text())) ||
                 (numeric == 0 && row.number > last_with_counts && last_with_counts > 0)) {
        remark("Left out, with no counts", row, row.first_text());
      } else {
        return false;
      }
      return true;
    });
  }

  // A wide table has no one column for `--where test=NAME`. Returns the other conditions.
  std::vector<Assignment> take_wide_tests() {
    std::vector<Assignment> others;
    for (const Assignment& condition : sheet_.options.where) {
      if (sets_.size() > 1 && name_key(condition.name) == "test") {
        wide_tests_.insert(lower_case(condition.value));
      } else {
        others.push_back(condition);
      }
    }
    return others;
  }

  void read_row(const StoredRow& row, const CountParser& parse, RowFilter& filter) {
    if (row.cells.size() > sheet_.header.size() + (row_names_ ? 1 : 0)) {
      throw sheet_.header.too_many_cells(row.cells.size(), {sheet_.place.source, row.number});
    }
    const bool row_is_wanted = filter.keeps(row.views());
    for (const CountColumns& set : sets_) {
      StudyRecord record = describe(row, set.number());
      const bool wanted =
          row_is_wanted && (wide_tests_.empty() || wide_tests_.contains(lower_case(record.test)));
      ReportedCounts reported;
      try {
        reported = set.read(row, parse, sheet_.place.source);
      } catch (const InputError&) {
        if (wanted) throw;
      }
      record.study.counts = reported.counts;
      if (is_sum_of_rows_above(record)) {
        remark("Left out as a total, being the sum of the rows above", row, record.study.label);
      } else if (wanted) {
        keep(std::move(record), reported, row);
      }
    }
  }

  [[nodiscard]] StudyRecord describe(const StoredRow& row, std::size_t test_number) const {
    const Header& header = sheet_.header;
    StudyRecord record;
    record.row = row.number;
    record.study.label =
        clean_label(row.at(header[Role::study] ? header[Role::study] : row_names_));
    record.labelled = !record.study.label.empty();
    if (!is_missing(row.at(header[Role::year]))) record.year = row.at(header[Role::year]);
    if (record.labelled && header.labelled_by_author() && !record.year.empty() &&
        record.study.label.find(record.year) == std::string::npos) {
      record.study.label += " " + record.year;
    }
    record.cutoff = row.at(header[Role::cutoff]);
    record.test = clean_label(row.at(test_column(test_number)));
    if (test_number > 0 && !test_column(test_number))
      record.test = fmt::format("test {}", test_number);
    return record;
  }

  [[nodiscard]] std::optional<std::size_t> test_column(std::size_t test_number) const {
    return test_number > 0 ? sheet_.header.numbered(Role::test, test_number)
                           : sheet_.header[Role::test];
  }

  // A total may be unlabelled or in any language. Small studies can add up by chance, so a row
  // with an ordinary label counts as one only at the very end, below three or more others.
  bool is_sum_of_rows_above(const StudyRecord& record) {
    if (record.study.counts.patients() == 0 || sheet_.header[Role::risk_threshold]) return false;
    const bool last = record.row == sheet_.rows.back().number;
    const std::string word = name_key(split(record.study.label, ' ')[0]);
    const bool suspect = (!record.labelled && (last || sheet_.header[Role::study])) ||
                         is_total_label(word) || is_one_of(word, "all sum summary combined");
    Sum& of_test = sums_[record.test];
    for (const Sum* sum : {&sum_, &of_test}) {
      if (sum->counts == record.study.counts && sum->rows >= (suspect ? 2U : 3U) &&
          (suspect || last)) {
        return true;
      }
    }
    for (Sum* sum : {&sum_, &of_test}) {
      sum->counts += record.study.counts;
      ++sum->rows;
    }
    return false;
  }

  void keep(StudyRecord record, const ReportedCounts& reported, const StoredRow& row) {
    Study& study = record.study;
    if (study.counts.patients() == 0) {
      const std::string test = sets_.size() > 1 ? " for " + in_quotes(record.test) : "";
      return remark("Left out, with no patients" + test, row, study.label);
    }
    if (!reported.diseased || !reported.healthy) {
      remark("Used for accuracy and not prevalence, with one group only", row, study.label);
      study.informs_prevalence = false;
    } else if (is_case_control(row.at(sheet_.header[Role::design]))) {
      remark("Used for accuracy and not prevalence, as case-control", row, study.label);
      study.informs_prevalence = false;
    }
    if (!record.labelled && sheet_.header[Role::study] && !record.cutoff.empty()) {
      throw Place{sheet_.place.source, row.number, sheet_.header.name(*sheet_.header[Role::study])}
          .error(
              "the study is not named, so this row may be another cut-off of the one above; name "
              "the study in every row");
    }
    if (const auto column = sheet_.header[Role::risk_threshold]) {
      record.risk_threshold = parse_share(row.at(column));
      if (!(record.risk_threshold > 0 && record.risk_threshold < 1)) {
        throw Place{sheet_.place.source, row.number, sheet_.header.name(*column)}.error(
            in_quotes(row.at(column)) + " is not a risk threshold strictly between 0 and 1");
      }
    }
    const std::vector<std::string_view> cells = row.views();
    study.covariates = details_.covariates(cells);
    study.quality = details_.quality(cells);
    if (const std::string group = details_.group(cells); !group.empty())
      record.test = with_group(record.test, group);
    result_.records.push_back(std::move(record));
  }

  void remark(const std::string& what, const StoredRow& row, std::string_view label) {
    remarks_[what].push_back(label.empty()
                                 ? fmt::format("row {}", row.number)
                                 : fmt::format("row {} ({})", row.number, in_quotes(label)));
  }

  struct Sum {
    Counts counts;
    std::size_t rows = 0;
  };

  StudySheet sheet_;
  std::vector<CountColumns> sets_;
  std::vector<std::size_t> count_columns_;
  std::optional<std::size_t> row_names_;
  std::set<std::string> wide_tests_;
  DetailColumns details_;
  Sum sum_;
  std::map<std::string, Sum> sums_;
  std::map<std::string, std::vector<std::string>> remarks_;
  std::vector<std::string>* notes_;
  SourceRecords result_;
};

}  // namespace

SourceRecords read_studies(StudySheet sheet, std::vector<std::string>& notes) {
  return SheetReader(std::move(sheet), notes).read();
}

}  // namespace metabenefit
