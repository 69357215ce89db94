#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "data/cells/numbers.hpp"
#include "data/studies/plain_table.hpp"
#include "data/studies/reported_rates.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit::data::studies {

/// The counts of a row, and which groups it reports at all.
struct ReportedCounts {
  Counts counts;
  bool diseased = false;
  bool healthy = false;
  bool rebuilt = false;       ///< From a sensitivity, specificity or prevalence.
  bool marked = false;        ///< A count had a footnote mark or the like after it.
  bool rates_differ = false;  ///< From the sensitivity or specificity printed beside the counts.
  std::vector<std::string> ranges;  ///< "tp 280 to 284", where a rounded rate fits several counts.
};

/// The columns from which a test's four counts follow.
class CountColumns {
 public:
  /// Nothing if counts are lacking.
  static std::optional<CountColumns> of(const table::Header& header);
  /// What a header without counts lacks, for an error message.
  static std::string lacking(const table::Header& header);

  /// Those that a row cannot do without, and not those that only confirm its counts.
  [[nodiscard]] std::vector<std::size_t> columns() const;
  /// Learns the table's thousands marks and the unit of its rates.
  void study(const PlainTable& table, DecimalMark decimal);
  /// Throws InputError at the cell that is wrong, or that contradicts the others.
  [[nodiscard]] ReportedCounts read(const PlainTable& table, const cells::StoredRow& row) const;

 private:
  using Column = std::optional<std::size_t>;
  /// The diseased or the healthy. Any two of these give the counts.
  struct Group {
    Column right;  ///< True positives or true negatives.
    Column wrong;
    Column size;
    Column rate;
    RateColumn rates;

    [[nodiscard]] int cells() const { return (right ? 1 : 0) + (wrong ? 1 : 0); }
  };
  class RowReader;

  [[nodiscard]] bool has_size(std::size_t group) const;

  std::array<Group, 2> groups_;
  Column total_;
  Column prevalence_;
  RateColumn prevalences_;
  cells::CountParser parse_{{}, DecimalMark::point};
};

}  // namespace metabenefit::data::studies
