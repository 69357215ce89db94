#pragma once

#include <functional>

#include "metabenefit/results.hpp"

namespace metabenefit::output::table {

/// Adds rows to the results table under keys that stay until they are changed.
struct RowWriter {
  const std::function<void(const Row&)>* visit;
  const Evidence* evidence;
  Row keys;
  std::string_view prefix;

  /// A missing estimate gives no row.
  void add(std::string_view quantity, const Estimate& estimate) const;
  void add(std::string_view quantity, double value) const { add(quantity, Estimate{value}); }

  /// Prefixes each quantity, where two analyses in one table would give the same one.
  [[nodiscard]] RowWriter named_apart(std::string_view by) const;
  [[nodiscard]] RowWriter of_test(std::string_view test) const;
  /// With the table's test and, if it has one, its risk threshold.
  [[nodiscard]] RowWriter of_table(const StudyTable& table) const;
  [[nodiscard]] RowWriter at(double threshold) const;
  [[nodiscard]] RowWriter in(std::string_view scope) const;
  [[nodiscard]] RowWriter of_study(std::string_view label) const;
  [[nodiscard]] RowWriter given(std::string_view condition) const;
};

}  // namespace metabenefit::output::table
