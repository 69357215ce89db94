#pragma once

#include <string>
#include <vector>

#include "data/header.hpp"

namespace metabenefit {

/// The columns that describe a setting: covariates, its subgroup and its quality.
class DetailColumns {
 public:
  DetailColumns(const Header& header, const ReadOptions& options, const Place& place);

  [[nodiscard]] std::vector<std::string> covariates(Cells cells) const;
  /// "design=cohort", or nothing if no subgroups were asked for.
  [[nodiscard]] std::string group(Cells cells) const;
  [[nodiscard]] std::string quality(Cells cells) const;

 private:
  [[nodiscard]] std::string value(Cells cells, std::size_t column) const;

  const Header* header_;
  std::vector<std::size_t> covariates_;
  std::optional<std::size_t> by_;
  std::vector<std::optional<std::size_t>> quality_;
};

}  // namespace metabenefit
