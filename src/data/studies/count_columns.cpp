#include "data/studies/count_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::studies {

using cells::looks_numeric;
using cells::StoredRow;
using text::option;

namespace {

// "N" twice is the size of each group, or of something else; not the study's.
std::optional<std::size_t> only_column(const table::Header& header, table::Role role) {
  const std::optional<std::size_t> first = header[role];
  for (std::size_t column = 0; first && column < header.size(); ++column) {
    if (column != *first && header.meaning(column) == header.meaning(*first)) return {};
  }
  return first;
}

// As a proportion or a percentage, to two digits.
bool rounds_to(double rate, std::int64_t right, std::int64_t wrong) {
  const double share = static_cast<double>(right) / static_cast<double>(right + wrong);
  return right + wrong > 0 &&
         std::min(std::abs(rate - share), std::abs(rate / 100 - share)) < 0.00501;
}

// "fp and fn", or nothing.
std::string swap_that_gives(const Counts& n, double sensitivity, double specificity) {
  const std::array<std::pair<std::string_view, Counts>, 9> swaps{{
      {"fp and fn", {n.tp, n.fn, n.fp, n.tn}},
      {"fn and tn", {n.tp, n.fp, n.tn, n.fn}},
      {"fp and tn", {n.tp, n.tn, n.fn, n.fp}},
      {"tp and tn", {n.tn, n.fp, n.fn, n.tp}},
      {"tp and fp", {n.fp, n.tp, n.fn, n.tn}},
      {"tp and fn", {n.fn, n.fp, n.tp, n.tn}},
      {"positive and negative results", {n.fn, n.tn, n.tp, n.fp}},
      {"the diseased and the healthy", {n.fp, n.tp, n.tn, n.fn}},
      {"the two rates", {n.tn, n.fn, n.fp, n.tp}},
  }};
  for (const auto& [name, x] : swaps) {
    if (rounds_to(sensitivity, x.tp, x.fn) && rounds_to(specificity, x.tn, x.fp))
      return std::string(name);
  }
  return {};
}

}  // namespace

std::optional<CountColumns> CountColumns::of(const table::Header& header) {
  CountColumns set;
  set.groups_ = {
      Group{header[table::Role::tp], header[table::Role::fn],
            only_column(header, table::Role::diseased), header[table::Role::sensitivity]},
      Group{header[table::Role::tn], header[table::Role::fp],
            only_column(header, table::Role::healthy), header[table::Role::specificity]}};
  set.total_ = only_column(header, table::Role::total);
  set.prevalence_ = header[table::Role::prevalence];
  // A fraction such as 150/203 brings its own size.
  const bool only_rates = set.groups_[0].cells() + set.groups_[1].cells() == 0;
  for (std::size_t index = 0; index < 2; ++index) {
    const Group& group = set.groups_[index];
    const bool sized = set.has_size(index) && (group.cells() == 1 || group.rate);
    if (group.cells() < 2 && !sized && !(group.rate && only_rates)) return {};
  }
  return set;
}

bool CountColumns::has_size(std::size_t group) const {
  const Group& other = groups_[1 - group];
  return groups_[group].size || (total_ && (other.size || other.cells() == 2 || prevalence_));
}

std::string CountColumns::lacking(const table::Header& header) {
  std::vector<std::string> absent;
  for (const table::Role role : table::kCellRoles) {
    if (!header[role]) absent.emplace_back(table::role_name(role));
  }
  if (absent.empty()) return "the two rows of column names contradict each other; keep one";
  return fmt::format(
      "no column was found for {}; {}. A study table needs the counts tp, fp, fn and tn, or "
      "sensitivity and specificity with the sizes of the groups; name another column with {}",
      text::listed(absent), header.listing(),
      option("column", fmt::format("{}=NAME", absent.front())));
}

std::vector<std::size_t> CountColumns::columns() const {
  std::vector<std::size_t> all;
  for (const Group& group : groups_) {
    const Column size = group.size ? group.size : total_;
    for (const Column& column : {group.right, group.wrong, group.cells() < 2 ? size : Column(),
                                 group.cells() == 0 ? group.rate : Column()}) {
      if (column) all.push_back(*column);
    }
  }
  return all;
}

void CountColumns::study(const PlainTable& table, DecimalMark decimal) {
  std::vector<std::string_view> counts;
  for (const std::size_t column : columns()) {
    if (column == groups_[0].rate || column == groups_[1].rate) continue;
    for (const StoredRow& row : table.rows) {
      const std::string_view first = row.first_text();
      if (text::is_missing(row.at(column))) continue;
      if (text::all_digits(row.at(column)) ||
          !(text::is_total_label(first) || text::is_statistic_label(first)))
        counts.push_back(row.at(column));
    }
  }
  parse_ = cells::CountParser(counts, decimal);
  for (Group& group : groups_) {
    if (group.rate) group.rates = {table.values(*group.rate), "", false};
  }
  if (prevalence_)
    prevalences_ = {table.values(*prevalence_), table.header.name(*prevalence_), true};
}

class CountColumns::RowReader {
 public:
  RowReader(const CountColumns& columns, const PlainTable& table, const StoredRow& row)
      : columns_(&columns), table_(&table), row_(&row) {}

  ReportedCounts read() && {
    Counts& counts = result_.counts;
    result_.diseased = read_group(0, counts.tp, counts.fn);
    result_.healthy = read_group(1, counts.tn, counts.fp);
    if (result_.diseased) confirm(columns_->groups_[0].size, counts.diseased(), "tp + fn");
    if (result_.healthy) confirm(columns_->groups_[1].size, counts.healthy(), "fp + tn");
    if (result_.diseased && result_.healthy)
      confirm(columns_->total_, counts.patients(), "tp + fp + fn + tn");
    if (result_.rates_differ) refuse_swapped_counts();
    return std::move(result_);
  }

 private:
  using Value = std::optional<std::int64_t>;

  [[nodiscard]] cells::Place at(Column column) const {
    return table_->at(*row_, column.value_or(0));
  }

  Value value(Column column) {
    const std::string_view cell = row_->at(column);
    if (text::is_missing(cell)) return {};
    const std::int64_t count = at(column).locate([&] { return columns_->parse_(cell); });
    result_.marked |= !text::is_digit(cell.back()) || cell.find('^') != std::string::npos;
    return count;
  }

  // A rate beside columns of counts is often a formula, which fails where the counts are empty.
  [[nodiscard]] bool has_rate(const Group& group) const {
    const std::string_view cell = row_->at(group.rate);
    return group.cells() == 0 ? !text::is_missing(cell) : looks_numeric(cell);
  }

  Value size_in_rate(const Group& group) {
    if (!has_rate(group)) return {};
    return at(group.rate).locate([&] {
      return RateColumn::size_in(row_->at(group.rate), columns_->parse_);
    });
  }

  Value stated_size(const Group& group) {
    const bool needed = group.cells() < 2 || looks_numeric(row_->at(group.size));
    return needed ? value(group.size) : std::nullopt;
  }

  RebuiltCount rebuild(const RateColumn& rates, Column column, std::int64_t size,
                       std::string_view what) {
    const RebuiltCount fit =
        at(column).locate([&] { return rates.rebuild(row_->at(column), size, columns_->parse_); });
    result_.rebuilt = true;
    std::string range = fmt::format("{} {} to {}", what, fit.least, fit.most);
    if (fit.least < fit.most &&
        std::find(result_.ranges.begin(), result_.ranges.end(), range) == result_.ranges.end())
      result_.ranges.push_back(std::move(range));
    return fit;
  }

  // From the group's own column, or else from the total with the other group or the prevalence.
  Value size_of(std::size_t index) {
    const Group& group = columns_->groups_[index];
    const Group& other = columns_->groups_[1 - index];
    if (const Value size = stated_size(group)) return size;
    if (!looks_numeric(row_->at(columns_->total_)) && (group.cells() == 2 || group.size)) return {};
    const Value total = value(columns_->total_);
    if (!total) return {};
    const Value right = value(other.right);
    const Value wrong = value(other.wrong);
    Value rest = right && wrong ? Value(*right + *wrong) : stated_size(other);
    if (!rest) rest = size_in_rate(other);
    if (!rest && looks_numeric(row_->at(columns_->prevalence_))) {
      const std::int64_t diseased =
          rebuild(columns_->prevalences_, columns_->prevalence_, *total, "diseased").count;
      return index == 0 ? diseased : *total - diseased;
    }
    if (!rest && (right || wrong || has_rate(other))) return {};
    if (rest > total) {
      throw at(columns_->total_)
          .error(fmt::format("{} is less than the {} patients of one group", *total, *rest));
    }
    return *total - rest.value_or(0);
  }

  // By more than rounding or a continuity correction explains. "se" alone may be a standard error.
  [[nodiscard]] bool rate_differs(const Group& group, std::int64_t right, std::int64_t size) const {
    if (size == 0 || !columns_->groups_[0].rate || !columns_->groups_[1].rate) return false;
    const std::optional<double> rate = cells::parse_share(row_->at(group.rate));
    const double share = static_cast<double>(right) / static_cast<double>(size);
    return rate && std::min(std::abs(*rate - share), std::abs(*rate / 100 - share)) >
                       0.02 + 0.5 / static_cast<double>(size);
  }

  // Rates that other places of the same four numbers give exactly are no slip of the paper's.
  void refuse_swapped_counts() const {
    const auto& [diseased, healthy] = columns_->groups_;
    const std::optional<double> sensitivity = cells::parse_share(row_->at(diseased.rate));
    const std::optional<double> specificity = cells::parse_share(row_->at(healthy.rate));
    if (!sensitivity || !specificity || diseased.cells() + healthy.cells() < 4) return;
    const std::string swapped = swap_that_gives(result_.counts, *sensitivity, *specificity);
    if (swapped.empty()) return;
    throw cells::Place{table_->place.source, row_->number}.error(fmt::format(
        "the counts do not give sensitivity {} and specificity {}, but would with {} swapped; mend "
        "the row or the column names, or add {} if the counts are right",
        row_->at(diseased.rate), row_->at(healthy.rate), swapped,
        option("ignore", at(diseased.rate).column)));
  }

  // False if the row leaves the group empty.
  bool read_group(std::size_t index, std::int64_t& right, std::int64_t& wrong) {
    const Group& group = columns_->groups_[index];
    const Value a = value(group.right);
    const Value b = value(group.wrong);
    right = a.value_or(0);
    wrong = b.value_or(0);
    if (a && b) {
      result_.rates_differ |= rate_differs(group, right, right + wrong);
      return true;
    }
    if (!a && !b) return read_rate(index, right, wrong);
    const Column given = a ? group.right : group.wrong;
    const Value size = group.cells() == 2 ? stated_size(group) : size_of(index);
    if (!size) {
      const Column other = a ? group.wrong : group.right;
      throw missing(other ? other : (group.size ? group.size : columns_->total_), given);
    }
    if (right + wrong > *size) {
      throw at(given).error(
          fmt::format("{} is more than the {} patients that column {} allows", right + wrong, *size,
                      text::in_quotes(at(group.size ? group.size : columns_->total_).column)));
    }
    (a ? wrong : right) = *size - right - wrong;
    return true;
  }

  bool read_rate(std::size_t index, std::int64_t& right, std::int64_t& wrong) {
    const Group& group = columns_->groups_[index];
    if (!has_rate(group)) {
      if (group.cells() != 1 || size_of(index).value_or(0) == 0) return false;
      throw missing(group.right ? group.right : group.wrong,
                    group.size ? group.size : columns_->total_);
    }
    Value size = size_in_rate(group);
    if (!size) size = size_of(index);
    if (!size && group.cells() == 0) {
      throw at(group.rate)
          .error(fmt::format(
              "a rate gives counts only with the size of its group; write it as a fraction such as "
              "150/203, or give the size in a column that {} names",
              option("column", fmt::format("{}=NAME", index == 0 ? "diseased" : "healthy"))));
    }
    if (!size || *size == 0) return false;
    right = rebuild(group.rates, group.rate, *size, index == 0 ? "tp" : "tn").count;
    wrong = *size - right;
    return true;
  }

  [[nodiscard]] InputError missing(Column column, Column given) const {
    return at(column).error(
        fmt::format("the count is missing although {} is given; write 0 if there were none, or "
                    "leave both empty if the study did not report this group",
                    text::in_quotes(at(given).column)));
  }

  // A column such as "patients" may hold words or shares, which contradict nothing.
  void confirm(Column column, std::int64_t sum, std::string_view terms) const {
    const std::string_view cell = row_->at(column);
    if (!looks_numeric(cell)) return;
    try {
      if (columns_->parse_(cell) == sum) return;
    } catch (const InputError&) {
      return;
    }
    throw at(column).error(
        fmt::format("{} disagrees with the counts, where {} is {}; mend the row, or add {} if the "
                    "column counts something else",
                    cell, terms, sum, option("ignore", at(column).column)));
  }

  const CountColumns* columns_;
  const PlainTable* table_;
  const StoredRow* row_;
  ReportedCounts result_;
};

ReportedCounts CountColumns::read(const PlainTable& table, const StoredRow& row) const {
  return RowReader(*this, table, row).read();
}

}  // namespace metabenefit::data::studies
