#include "data/table/quality.hpp"

#include <algorithm>

#include "metabenefit/evidence.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {

bool is_quality_column(std::string_view name) {
  if (name.size() < 4 || name.size() > 8) return false;
  return std::any_of(kQualityDomains.begin(), kQualityDomains.end(),
                     [&](auto domain) { return text::name_key(domain) == text::name_key(name); });
}

std::string quality_level(std::string_view cell) {
  const std::string key = text::name_key(text::clean_label(cell));
  if (text::is_one_of(key, "1 low l lowrisk")) return "low";
  if (text::is_one_of(key, "2 high h highrisk")) return "high";
  return std::string(text::is_one_of(key, "3 unclear u unclearrisk") ? "unclear" : cell);
}

}  // namespace metabenefit::data::table
