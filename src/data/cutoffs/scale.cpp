#include "data/cutoffs/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cutoffs {
namespace {

InputError with_ways_out(const table::Entry& entry, std::string_view cause) {
  const std::string& column = entry.source->cutoff_column;
  return entry.place(column).error(fmt::format(
      "{}. A model of several cut-offs needs each as a number, so number any grades in their "
      "order; or choose one cut-off, as in {}, or analyse each with {}",
      cause, text::option("where", column + "=" + entry.record->cutoff),
      text::option("by", column)));
}

cells::Cutoff cutoff_of(const table::Entry& entry) {
  const table::StudyRecord& record = *entry.record;
  const std::string& column = entry.source->cutoff_column;
  if (column.empty()) {
    throw entry.place().error(
        "this table has no column of cut-offs, but other rows of the test are at several; add one");
  }
  if (text::is_missing(record.cutoff)) {
    throw entry.place(column).error(fmt::format(
        "the cut-off is missing, but other rows of the test are at several; fill it in, or leave "
        "such rows out with {}",
        text::option("where", column + "!=missing")));
  }
  try {
    cells::Cutoff cutoff = cells::parse_cutoff(record.cutoff, record.decimal);
    if (cutoff.unit.empty()) cutoff.unit = record.unit;
    return cutoff;
  } catch (const InputError& cause) {
    throw with_ways_out(entry, cause.what());
  }
}

// Dipsticks and stains are graded up to 4+.
void refuse_grades(const CutoffRows& rows) {
  constexpr double kHighestGrade = 4;
  const auto has_plus = [](const CutoffRow& x) { return x.cutoff.ends_in_plus; };
  const auto first = std::find_if(rows.begin(), rows.end(), has_plus);
  if (first == rows.end() || std::any_of(first, rows.end(), [&](const CutoffRow& x) {
        return has_plus(x) && x.cutoff.value > kHighestGrade;
      }))
    return;
  throw with_ways_out(first->entry, first->quoted() + " looks like a grade, and not a number");
}

}  // namespace

CutoffRows read_cutoffs(const table::Entries& test) {
  CutoffRows rows;
  rows.reserve(test.size());
  for (const table::Entry& entry : test) rows.push_back({entry, cutoff_of(entry), entry.counts()});
  refuse_grades(rows);
  return rows;
}

std::string common_unit(const CutoffRows& rows, const std::string& about,
                        std::vector<std::string>& notes) {
  using Rows = std::vector<const CutoffRow*>;
  std::map<std::string_view, Rows> by_spelling;
  for (const CutoffRow& row : rows) by_spelling[row.cutoff.unit].push_back(&row);
  const auto bare = by_spelling.extract("");
  if (by_spelling.empty()) return {};
  const auto& [unit, usual] =
      *std::max_element(by_spelling.begin(), by_spelling.end(),
                        [](auto& a, auto& b) { return a.second.size() < b.second.size(); });
  for (const auto& [other, own] : by_spelling) {
    if (cells::unit_key(other) == cells::unit_key(unit)) continue;
    throw own[0]->error(
        fmt::format("the cut-offs are in {} in {}, but in {} in {}; convert them to one unit",
                    text::in_quotes(other), listed_rows(own, *own[0]), text::in_quotes(unit),
                    listed_rows(usual, *own[0])));
  }
  if (bare) {
    notes.push_back(fmt::format("{}Cut-offs with no unit are read as in {}, like the others: {}.",
                                about, text::in_quotes(unit), listed_rows(bare.mapped(), rows[0])));
  }
  return std::string(unit);
}

void check_strictness(const CutoffRows& rows, const std::string& about,
                      std::vector<std::string>& notes) {
  std::vector<const CutoffRow*> strict;
  std::vector<const CutoffRow*> inclusive;
  bool is_score = true;
  for (const CutoffRow& row : rows) {
    const cells::Cutoff& cutoff = row.cutoff;
    if (cutoff.sign != Relation::equal) (cutoff.is_strict() ? strict : inclusive).push_back(&row);
    is_score = is_score && cutoff.value == std::floor(cutoff.value) &&
               (cutoff.unit.empty() || cells::unit_key(cutoff.unit) == "points");
  }
  if (strict.empty()) return;
  const CutoffRow& first = *strict[0];
  if (is_score && !inclusive.empty()) {
    throw first.error(fmt::format(
        "a result at the cut-off is negative in {} ({}) and positive in {} ({}). On a scale of "
        "whole numbers >9 is >=10, so write all cut-offs with one sign; for a measurement, add "
        "its unit",
        listed_rows(strict, first), first.quoted(), listed_rows(inclusive, first),
        inclusive[0]->quoted()));
  }
  if (strict.size() == rows.size()) {
    notes.push_back(fmt::format("{}A result at the cut-off itself is negative, as in {}.", about,
                                first.quoted()));
    return;
  }
  notes.push_back(fmt::format(
      "{}Cut-offs such as {}, at which an equal result is negative, are read as the same number in "
      "other rows is: {}.{}",
      about, first.quoted(), listed_rows(strict, rows[0]),
      is_score ? " On a scale of whole numbers >9 is >=10, so check that the others mean the same."
               : ""));
}

}  // namespace metabenefit::data::cutoffs
