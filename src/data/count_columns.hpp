#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/header.hpp"
#include "data/numbers.hpp"
#include "data/stored_row.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit {

/// The counts of a row, and which groups it reports at all.
struct ReportedCounts {
  Counts counts;
  bool diseased = false;
  bool healthy = false;
};

/// The columns from which one test's four counts follow.
class CountColumns {
 public:
  /// One set for an ordinary table, one per test for a wide one, and none if counts are lacking.
  static std::vector<CountColumns> of(const Header& header);
  /// What a header without counts lacks, for an error message.
  static std::string lacking(const Header& header);

  /// The number of the test in a wide table, or 0.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::vector<std::size_t> columns() const;
  /// Throws InputError at the cell that is wrong.
  [[nodiscard]] ReportedCounts read(const StoredRow& row, const CountParser& parse,
                                    std::string_view source) const;

 private:
  using Column = std::optional<std::size_t>;
  /// Any two of these give the third.
  struct Group {
    Column positive;
    Column negative;
    Column size;
    [[nodiscard]] int known() const {
      return (positive ? 1 : 0) + (negative ? 1 : 0) + (size ? 1 : 0);
    }
  };
  class RowReader;

  const Header* header_ = nullptr;
  std::size_t number_ = 0;
  Group diseased_;
  Group healthy_;
  Column total_;  ///< Set only if it is needed for the size of one group.
};

}  // namespace metabenefit
