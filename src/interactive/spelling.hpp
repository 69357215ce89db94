#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace metabenefit::interactive {

/// Stands for the lists of roles, above the table's columns.
inline constexpr std::string_view kRoleLists = "roles";

/// The keys of the controls that a message names, which the page should bring into view.
std::vector<std::string_view> controls_named_in(std::string_view message);
/// The columns to which it suggests giving a role.
std::vector<std::string> columns_named_in(std::string_view message);

}  // namespace metabenefit::interactive
