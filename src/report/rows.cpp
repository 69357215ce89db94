#include "report/rows.hpp"

#include <fmt/format.h>

#include <cmath>

namespace metabenefit {

void RowWriter::add(std::string_view quantity, const Estimate& estimate) const {
  if (std::isnan(estimate.value)) return;
  Row row = keys;
  row.quantity = quantity;
  row.estimate = estimate;
  (*visit)(row);
}

RowWriter RowWriter::of_test(std::string_view test) const {
  RowWriter copy = *this;
  copy.keys.test = test;
  return copy;
}

RowWriter RowWriter::of_table(const StudyTable& table) const {
  return of_test(table.test).at(table.risk_threshold.value_or(kMissing));
}

RowWriter RowWriter::at(double threshold) const {
  RowWriter copy = *this;
  copy.keys.threshold = threshold;
  return copy;
}

RowWriter RowWriter::in(std::string_view scope) const {
  RowWriter copy = *this;
  copy.keys.scope = scope;
  return copy;
}

RowWriter RowWriter::of_study(std::string_view label) const {
  RowWriter copy = in("study");
  copy.keys.study = label;
  return copy;
}

RowWriter RowWriter::given(std::string_view condition) const {
  RowWriter copy = *this;
  copy.keys.given = condition;
  return copy;
}

std::string known_prevalence(double prevalence) { return fmt::format("prevalence={}", prevalence); }

void for_each_row(const Results& results, const std::function<void(const Row&)>& visit) {
  const RowWriter rows{&visit, {.scope = "summary"}};
  if (results.benefit) add_rows(*results.benefit, rows);
  if (results.accuracy) add_rows(*results.accuracy, rows);
  if (results.tailor) add_rows(*results.tailor, rows);
}

}  // namespace metabenefit
