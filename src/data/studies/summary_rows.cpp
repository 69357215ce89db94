#include "data/studies/summary_rows.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "text/cells.hpp"
#include "text/names.hpp"

namespace metabenefit::data::studies {
namespace {

std::array<std::int64_t, 4> four_counts(const Counts& n) { return {n.tp, n.fp, n.fn, n.tn}; }

/// Of some of the rows above.
struct RowSum {
  Counts counts;
  std::int64_t rows = 0;
  std::array<std::int64_t, 4> least{};
  std::array<std::int64_t, 4> most{};

  void add(const Counts& row) {
    const std::array<std::int64_t, 4> cells = four_counts(row);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      least[i] = rows == 0 ? cells[i] : std::min(least[i], cells[i]);
      most[i] = std::max(most[i], cells[i]);
    }
    counts += row;
    ++rows;
  }
  [[nodiscard]] bool has_mean(const Counts& row) const {
    const std::array<std::int64_t, 4> cells = four_counts(row);
    const std::array<std::int64_t, 4> sums = four_counts(counts);
    return rows > 1 && std::equal(cells.begin(), cells.end(), sums.begin(), [&](auto x, auto sum) {
             return std::abs(x * rows - sum) < rows;
           });
  }
};

constexpr std::string_view kTotalWords =
    "total totals subtotal overall pooled all sum summary combined gesamt summe totaal totale";
constexpr std::string_view kSummedThings =
    "result results estimate estimates patients participants sample study studies data cohort "
    "population number numbers count counts value values of the for across weighted";

bool hints_at_total(const std::string& label) { return text::NameWords(label).any_of(kTotalWords); }

bool names_statistic(std::string_view label) {
  constexpr std::string_view kMeans =
      "mean average median mittelwert durchschnitt moyenne promedio gemiddelde";
  return text::is_statistic_label(label) ||
         (text::NameWords(label).any_of(kMeans) && !text::looks_like_citation(label));
}

InputError study_or_summary(const cells::Place& place, std::string_view label) {
  return place.error(text::in_quotes(label) +
                     " may be a summary of other rows, or a study; remove the row, or add the "
                     "study's year to its name");
}

class SummaryFinder {
 public:
  SummaryFinder(const std::vector<StudyRow>& rows, const PlainTable& table,
                const std::vector<std::size_t>& count_columns)
      : rows_(&rows), table_(&table), count_columns_(&count_columns) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (numbers_in(rows[i]) < 2) continue;
      last_with_counts_ = i;
      if (!text::is_total_label(name_of(i)) && !names_statistic(name_of(i))) last_study_ = i;
    }
  }

  /// Why the row is no study, or nothing. Rows must come in order.
  std::string_view reason(std::size_t index) {
    const StudyRow& row = (*rows_)[index];
    const std::string_view why = judge(index);
    after_summary_ = !why.empty();
    if (after_summary_) {
      if (why != kNoCounts) since_summary_ = {};
    } else if (row.counts().patients() > 0) {
      for (RowSum* sum : sums_for(row)) sum->add(row.counts());
    }
    return why;
  }

  /// Once all rows have been judged: whether this one is the sum of all the others.
  [[nodiscard]] bool is_leading_total(const StudyRow& row) const {
    Counts twice = row.counts();
    twice += row.counts();
    return whole_.rows > 2 && twice == whole_.counts && is_suspect(row);
  }

 private:
  static constexpr std::string_view kNoCounts = "with no counts";

  [[nodiscard]] std::size_t numbers_in(const StudyRow& row) const {
    const table::Header& header = table_->header;
    if (cells::looks_numeric(row.cells->at(header[table::Role::sensitivity])) &&
        cells::looks_numeric(row.cells->at(header[table::Role::specificity])))
      return count_columns_->size();
    return static_cast<std::size_t>(
        std::count_if(count_columns_->begin(), count_columns_->end(), [&](std::size_t column) {
          return cells::looks_numeric(row.cells->at(column)) ||
                 text::is_error_value(row.cells->at(column));
        }));
  }

  // A row with no label goes by its first text, unless that is a subgroup's, as in the next row.
  [[nodiscard]] std::string_view name_of(std::size_t index) const {
    const StudyRow& row = (*rows_)[index];
    if (!row.label.empty()) return row.label;
    const std::string_view first = row.cells->first_text();
    const auto shares = [&](std::size_t other) {
      return other < rows_->size() && (*rows_)[other].cells->first_text() == first;
    };
    return !table_->header[table::Role::study] && (shares(index - 1) || shares(index + 1)) ? ""
                                                                                           : first;
  }

  [[nodiscard]] bool is_suspect(const StudyRow& row) const {
    return row.label.empty() ? table_->header[table::Role::study].has_value()
                             : hints_at_total(row.label);
  }

  std::array<RowSum*, 3> sums_for(const StudyRow& row) {
    return {&whole_, &since_summary_,
            &by_test_[text::label_key(row.cells->at(table_->header[table::Role::test]))]};
  }

  template <class Test>
  bool any_sum(const StudyRow& row, const Test& test) {
    const std::array<RowSum*, 3> sums = sums_for(row);
    return std::any_of(sums.begin(), sums.end(), [&](const RowSum* sum) { return test(*sum); });
  }

  std::string_view judge(std::size_t index) {
    const StudyRow& row = (*rows_)[index];
    const std::size_t numbers = numbers_in(row);
    if (text::is_total_label(name_of(index))) return "as a total";
    if ((numbers < count_columns_->size() && text::starts_a_remark(row.cells->first_text())) ||
        (numbers == 0 && last_with_counts_ && index > *last_with_counts_))
      return kNoCounts;
    if (table_->header[table::Role::risk_threshold]) return {};
    if (is_statistic(index)) return "as a summary of other rows";
    return is_sum(index) ? "as a total, being the sum of the rows above" : "";
  }

  // A total may be unlabelled or in any language. Small studies can add up by chance, so a row
  // with an ordinary label counts as one only below three or more others, and if large or last.
  bool is_sum(std::size_t index) {
    constexpr std::int64_t kBeyondChance = 200;
    const StudyRow& row = (*rows_)[index];
    const bool last = index == last_with_counts_;
    const bool suspect = is_suspect(row) || (row.label.empty() && last);
    return row.counts().patients() > 0 &&
           (suspect || last || row.counts().patients() >= kBeyondChance) &&
           any_sum(row, [&](const RowSum& sum) {
             return sum.counts == row.counts() && sum.rows >= (suspect ? 2 : 3);
           });
  }

  bool is_statistic(std::size_t index) {
    const StudyRow& row = (*rows_)[index];
    const auto is_mean = [&] {
      return any_sum(row, [&](const RowSum& sum) { return sum.has_mean(row.counts()); });
    };
    const std::string_view name = name_of(index);
    if (!names_statistic(name) ||
        !text::is_missing(row.cells->at(table_->header[table::Role::year]))) {
      return row.label.empty() && table_->header[table::Role::study] &&
             index == last_with_counts_ && whole_.rows > 2 && is_mean();
    }
    const std::array<std::int64_t, 4> cells = four_counts(row.counts());
    if (any_sum(row, [&](auto& x) { return x.rows > 1 && (x.least == cells || x.most == cells); }))
      return true;
    if (text::is_one_of(text::name_key(name), "min max")) return after_summary_;
    if (row.fault || after_summary_ || index > last_study_ || row.counts().patients() == 0 ||
        is_mean())
      return true;
    throw study_or_summary({table_->place.source, row.cells->number}, name);
  }

  const std::vector<StudyRow>* rows_;
  const PlainTable* table_;
  const std::vector<std::size_t>* count_columns_;
  std::optional<std::size_t> last_with_counts_;
  std::size_t last_study_ = 0;
  bool after_summary_ = false;
  RowSum whole_;
  RowSum since_summary_;
  std::map<std::string, RowSum> by_test_;
};

}  // namespace

void drop_summary_rows(std::vector<StudyRow>& rows, const PlainTable& table,
                       const std::vector<std::size_t>& count_columns, table::RowLog& log) {
  SummaryFinder finder(rows, table, count_columns);
  std::vector<std::string_view> reasons;
  for (std::size_t i = 0; i < rows.size(); ++i) reasons.push_back(finder.reason(i));
  if (!rows.empty() && reasons[0].empty() && finder.is_leading_total(rows[0]))
    reasons[0] = "as a total, being the sum of the rows below";
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const cells::StoredRow& cells = *rows[i].cells;
    if (!reasons[i].empty()) {
      log.leave_out(reasons[i], cells.number,
                    rows[i].label.empty() ? cells.first_text() : rows[i].label);
      continue;
    }
    const std::string& label = rows[i].label;
    if (rows.size() > 2 && !table.header[table::Role::risk_threshold] &&
        rows[i].counts().patients() > 0 && hints_at_total(label) &&
        text::NameWords(label).only(kTotalWords, kSummedThings) &&
        !text::looks_like_citation(label) &&
        text::is_missing(cells.at(table.header[table::Role::year])))
      throw study_or_summary({table.place.source, cells.number}, label);
    if (kept++ != i) rows[kept - 1] = std::move(rows[i]);
  }
  rows.resize(kept);
}

}  // namespace metabenefit::data::studies
