#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interactive/question.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// A role that the user can give a column.
struct RoleChoice {
  std::string_view role;
  std::string_view label;
  bool has_own_option = false;  ///< Otherwise `column` gives it.
  bool of_several = false;      ///< Several columns can have it at once.
  std::string_view rival;       ///< A role that no column can have beside this one.
};

std::vector<RoleChoice> role_choices(bool with_published);
/// Null if there is none.
const RoleChoice* find_role(std::string_view role);
Argument role_argument(const ChosenRole& chosen);

}  // namespace metabenefit::interactive
