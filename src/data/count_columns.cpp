#include "data/count_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/text.hpp"

namespace metabenefit {

std::vector<CountColumns> CountColumns::of(const Header& header) {
  CountColumns set;
  set.header_ = &header;
  set.diseased_ = {header[Role::tp], header[Role::fn], header[Role::diseased]};
  set.healthy_ = {header[Role::fp], header[Role::tn], header[Role::healthy]};
  for (Group* group : {&set.diseased_, &set.healthy_}) {
    if (group->known() == 3) group->size.reset();
  }
  const int known = set.diseased_.known() + set.healthy_.known();
  const Group& partial = set.diseased_.known() < 2 ? set.diseased_ : set.healthy_;
  if (known == 3 && !partial.size) set.total_ = header[Role::total];
  if (known == 4 || set.total_) return {set};

  std::vector<CountColumns> sets;
  for (set.number_ = 1;; ++set.number_) {
    const auto column = [&](Role role) { return header.numbered(role, set.number_); };
    set.diseased_ = {column(Role::tp), column(Role::fn)};
    set.healthy_ = {column(Role::fp), column(Role::tn)};
    const int found = set.diseased_.known() + set.healthy_.known();
    if (found == 0) return sets;
    if (found < 4) return {};
    sets.push_back(set);
  }
}

std::string CountColumns::lacking(const Header& header) {
  std::size_t number = 0;
  const auto complete = [&](std::size_t n) {
    return std::all_of(kCellRoles.begin(), kCellRoles.end(),
                       [&](Role role) { return header.numbered(role, n).has_value(); });
  };
  if (header.numbered(Role::tp, 1)) {
    for (number = 1; complete(number);) ++number;
  }
  std::vector<std::string> absent;
  for (const Role role : kCellRoles) {
    if (number > 0 ? header.numbered(role, number) : header[role]) continue;
    absent.push_back(std::string(role_name(role)) + (number > 0 ? std::to_string(number) : ""));
  }
  return fmt::format(
      "no column was found for {}; {}. A study table needs the counts tp, fp, fn and tn; name "
      "another column with --column {}=NAME",
      listed(absent), header.listing(), absent.front());
}

std::vector<std::size_t> CountColumns::columns() const {
  std::vector<std::size_t> all;
  for (const Column& column : {diseased_.positive, diseased_.negative, diseased_.size,
                               healthy_.positive, healthy_.negative, healthy_.size, total_}) {
    if (column) all.push_back(*column);
  }
  return all;
}

class CountColumns::RowReader {
 public:
  using Value = std::optional<std::int64_t>;
  struct Results {
    std::int64_t positive;
    std::int64_t negative;
  };

  RowReader(const Header& header, const StoredRow& row, const CountParser& parse,
            std::string_view source)
      : header_(&header), row_(&row), parse_(&parse), source_(source) {}

  [[nodiscard]] Value value(Column column) const {
    if (is_missing(row_->at(column))) return {};
    try {
      return (*parse_)(row_->at(column));
    } catch (const InputError& cause) {
      throw at(column).error(cause.what());
    }
  }

  // Nothing if the row leaves the group empty. `counted_elsewhere` comes off its size column.
  [[nodiscard]] std::optional<Results> group(const Group& group,
                                             std::int64_t counted_elsewhere = 0) const {
    const Column first = group.positive ? group.positive : group.negative;
    const Column second = group.size ? group.size : group.negative;
    const Value a = value(first);
    const Value b = value(second);
    if (!a && (!b || (group.size && *b == counted_elsewhere))) return {};
    if (!a || !b) {
      throw at(a ? second : first)
          .error(fmt::format("the count is missing although {} is given; write 0 if there were "
                             "none, or leave both empty if the study did not report this group",
                             in_quotes(at(a ? first : second).column)));
    }
    const std::int64_t other = group.size ? *b - counted_elsewhere - *a : *b;
    if (other < 0) {
      throw at(first).error(fmt::format("{} is more than the {} patients that column {} allows", *a,
                                        *b - counted_elsewhere, in_quotes(at(second).column)));
    }
    return group.positive ? Results{*a, other} : Results{other, *a};
  }

 private:
  [[nodiscard]] Place at(Column column) const {
    return {source_, row_->number, header_->name(column.value_or(0))};
  }

  const Header* header_;
  const StoredRow* row_;
  const CountParser* parse_;
  std::string_view source_;
};

ReportedCounts CountColumns::read(const StoredRow& row, const CountParser& parse,
                                  std::string_view source) const {
  const RowReader reader(*header_, row, parse, source);
  const auto read_group = [&](Group group, const Group& other) {
    if (group.known() == 2) return reader.group(group);
    group.size = total_;
    const RowReader::Results rest = reader.group(other).value_or(RowReader::Results{0, 0});
    return reader.group(group, rest.positive + rest.negative);
  };
  ReportedCounts reported;
  if (const auto diseased = read_group(diseased_, healthy_)) {
    reported.diseased = true;
    reported.counts.tp = diseased->positive;
    reported.counts.fn = diseased->negative;
  }
  if (const auto healthy = read_group(healthy_, diseased_)) {
    reported.healthy = true;
    reported.counts.fp = healthy->positive;
    reported.counts.tn = healthy->negative;
  }
  return reported;
}

}  // namespace metabenefit
