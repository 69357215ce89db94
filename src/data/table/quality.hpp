#pragma once

#include <string>
#include <string_view>

namespace metabenefit::data::table {

/// Whether a column is a QUADAS-2 domain in MetaDTA's layout, such as rob_PS.
bool is_quality_column(std::string_view name);

/// "low", "high" or "unclear" for those words and for MetaDTA's 1, 2 and 3; otherwise the cell.
std::string quality_level(std::string_view cell);

}  // namespace metabenefit::data::table
