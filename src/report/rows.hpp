#pragma once

#include <functional>

#include "metabenefit/results.hpp"

namespace metabenefit {

/// Adds rows to the results table under keys that stay until they are changed.
struct RowWriter {
  const std::function<void(const Row&)>* visit;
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

void add_rows(const BenefitResult& result, const RowWriter& rows);
/// With other analyses in the table, its count of centres has a name of its own.
void add_rows(const ValidateResult& result, const RowWriter& rows, bool alone);
void add_rows(const Comparison& comparison, const RowWriter& rows);
void add_rows(const CovariateEffects& covariates, const RowWriter& rows);
void add_rows(const AccuracyRegressions& result, const RowWriter& rows);
void add_rows(const Influence& influence, const RowWriter& rows);
void add_local_rows(const BenefitResult& result, const RowWriter& rows);
void add_rows(const std::vector<Backtest>& backtests, const RowWriter& rows);
void add_rows(const AccuracyResult& result, const RowWriter& rows);
void add_rows(const TailorResult& result, const RowWriter& rows, bool with_conventional);

}  // namespace metabenefit
