#pragma once

#include <string>
#include <vector>

#include "data/table/records.hpp"

namespace metabenefit::data::studies {

/// Looks at the columns whose values differ among the studies that one analysis pools.
class PoolingRule {
 public:
  /// Takes the rows of one test. Throws InputError if a column shows them to be of several.
  void check(const table::Entries& test, bool models_cutoffs = false);
  /// Names the columns that might be tests, cut-offs or designs, with their values.
  void report(std::vector<std::string>& notes) const;

 private:
  struct Pooled {
    table::Trait column;
    std::vector<std::string> values;  ///< In quotation marks.
  };

  void remember(const table::Trait& column, const std::vector<std::string_view>& levels);

  std::vector<Pooled> pooled_;
  bool has_tests_ = false;
};

}  // namespace metabenefit::data::studies
