#include "output/table/rows.hpp"

#include <cmath>

namespace metabenefit::output::table {

void RowWriter::add(std::string_view quantity, const Estimate& estimate) const {
  if (std::isnan(estimate.value)) return;
  Row row = keys;
  const std::string prefixed =
      prefix.empty() ? std::string() : std::string(prefix).append(quantity);
  row.quantity = prefix.empty() ? quantity : prefixed;
  row.estimate = estimate;
  (*visit)(row);
}

RowWriter RowWriter::named_apart(std::string_view by) const {
  RowWriter copy = *this;
  copy.prefix = by;
  return copy;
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

}  // namespace metabenefit::output::table
