#include "data/details.hpp"

#include <algorithm>

#include "data/quality.hpp"
#include "data/text.hpp"

namespace metabenefit {

DetailColumns::DetailColumns(const Header& header, const ReadOptions& options, const Place& place)
    : header_(&header) {
  for (const std::string& name : options.covariates)
    covariates_.push_back(header.require(name, place));
  if (!options.by.empty()) by_ = header.require(options.by, place);
  for (const std::string_view domain : kQualityDomains) quality_.push_back(header.named(domain));
  if (std::none_of(quality_.begin(), quality_.end(),
                   [](auto column) { return column.has_value(); }))
    quality_.clear();
}

std::string DetailColumns::value(Cells cells, std::size_t column) const {
  const std::string cell = column < cells.size() ? clean_label(cells[column]) : "";
  return is_quality_column(header_->name(column)) ? quality_level(cell) : cell;
}

std::vector<std::string> DetailColumns::covariates(Cells cells) const {
  std::vector<std::string> values;
  for (const std::size_t column : covariates_) values.push_back(value(cells, column));
  return values;
}

std::string DetailColumns::group(Cells cells) const {
  if (!by_) return {};
  const std::string level = value(cells, *by_);
  return header_->name(*by_) + "=" + (is_missing(level) ? "missing" : level);
}

std::string DetailColumns::quality(Cells cells) const {
  std::string levels;
  for (const std::optional<std::size_t> column : quality_) {
    const std::string level = column ? value(cells, *column) : "";
    levels += is_one_of(level, "low high unclear") ? level[0] : ' ';
  }
  return levels;
}

}  // namespace metabenefit
