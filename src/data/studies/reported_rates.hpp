#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "data/cells/numbers.hpp"

namespace metabenefit::data::studies {

/// The count that a printed rate stands for, and all those that round to the same rate.
struct RebuiltCount {
  std::int64_t count = 0;
  std::int64_t size = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
};

/// Reads a column of rates as papers print them: 73.9, 73.9%, 0.739 or 150/203, with or without
/// an interval in brackets. Its methods throw InputError, to which the caller adds the place.
class RateColumn {
 public:
  RateColumn() = default;
  /// A prevalence may well be below 1%; a sensitivity that seems to be is a proportion.
  RateColumn(const std::vector<std::string_view>& cells, std::string_view name, bool may_be_tiny);

  /// The denominator of 150/203.
  [[nodiscard]] static std::optional<std::int64_t> size_in(std::string_view cell,
                                                           const cells::CountParser& parse);
  [[nodiscard]] RebuiltCount rebuild(std::string_view cell, std::int64_t size,
                                     const cells::CountParser& parse) const;

 private:
  bool in_percent_ = false;
  bool may_be_tiny_ = false;
};

}  // namespace metabenefit::data::studies
