#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "data/header.hpp"

namespace metabenefit {

/// The rows that `--where` selects.
class RowFilter {
 public:
  RowFilter(const Header& header, const std::vector<Assignment>& where, const Place& place);

  [[nodiscard]] bool keeps(Cells cells);
  /// Notes how many rows were dropped. Throws if all were.
  void report(const Place& place, std::vector<std::string>& notes) const;

 private:
  std::map<std::size_t, std::vector<std::string>> wanted_;
  std::set<std::size_t> quality_columns_;
  std::size_t kept_ = 0;
  std::size_t dropped_ = 0;
};

}  // namespace metabenefit
