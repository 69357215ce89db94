#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/studies/plain_table.hpp"

namespace metabenefit::data::studies {

/// Which columns of a table are about which of its tests.
struct WideColumns {
  struct Owned {
    std::size_t test = 0;
    std::string stem;  ///< The column's name without the test's.
  };
  /// A set of counts that is not a test of its own.
  struct AtCutoff {
    std::string test;                   ///< If its heading names one too.
    std::string cutoff;                 ///< As its heading has it.
    std::optional<std::size_t> column;  ///< Of its cut-offs, if they differ by row.
  };
  std::vector<std::string> tests;  ///< A name, a number or nothing each. None if it is not wide.
  std::vector<std::optional<Owned>> columns;  ///< Nothing for one that all tests share.
  bool side_by_side = false;                  ///< Each test has study labels of its own.
  std::vector<AtCutoff> cutoffs;              ///< One for each of `tests`, if those are cut-offs.
};

/// From names such as "tp1", "CT TP" and "TP (MRI)".
WideColumns wide_by_names(const table::Header& header);

/// From counts that are named several times, with the tests' names in the rows above.
WideColumns wide_by_repetition(const table::Header& header,
                               std::span<const cells::StoredRow> above);

/// Whether a column holds counts or rates, of one test or of several.
bool names_counts(std::string_view name);

}  // namespace metabenefit::data::studies
