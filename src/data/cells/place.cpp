#include "data/cells/place.hpp"

#include "text/text.hpp"

namespace metabenefit::data::cells {

std::string Place::says(std::string_view message) const {
  std::string text(source);
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (row > 0) add("row " + std::to_string(row));
  if (!column.empty()) add("column " + text::in_quotes(column));
  return text.append(text.empty() ? "" : ": ").append(message);
}

InputError Place::too_many_rows(std::size_t limit) const {
  return error("a table of counts may have at most " + text::counted(limit, "row", "rows"));
}

}  // namespace metabenefit::data::cells
