// How messages name the page's controls.
#include "interactive/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "interactive/offers.hpp"
#include "interactive/roles.hpp"
#include "text/spelling.hpp"

namespace metabenefit::interactive {
namespace {

constexpr std::string_view kForColumn = "” for column \"";

std::string role_spelling(std::string_view role, std::string_view column) {
  const RoleChoice* choice = find_role(role);
  if (choice == nullptr) return "the role of a column";
  if (column.empty() || column == "NAME") return fmt::format("the role “{}”", choice->label);
  return fmt::format("the role “{}{}{}\"", choice->label, kForColumn, column);
}

std::string control_spelling(std::string_view key, std::string_view value) {
  if (key == "save-priors") return "“Posterior as a prior file”";
  if (key == "where" && value == "test=NAME") return fmt::format("“{}”", label_of(kPicked));
  if (key == "at" && value.starts_with("cutoff=")) value.remove_prefix(value.find('=') + 1);
  if (const std::string_view label = label_of(key); !label.empty())
    return fmt::format("“{}{}{}”", label, value.empty() ? "" : ": ", value);
  if (key != "column") return role_spelling(key, value);
  const std::size_t sign = value.find('=');
  return role_spelling(value.substr(0, sign), value.substr(sign + 1));
}

}  // namespace

std::vector<std::string_view> controls_named_in(std::string_view message) {
  const auto has = [&](const std::string& words) {
    return message.find(words) != std::string::npos;
  };
  std::vector<std::string_view> keys;
  if (has("the role ")) keys.push_back(kRoleLists);
  for (const Offer& offer : offers()) {
    const std::string opening = fmt::format("“{}", label_of(offer.key));
    if ((has(opening + "”") || has(opening + ":")) && std::ranges::count(keys, offer.key) == 0)
      keys.push_back(offer.key);
  }
  return keys;
}

std::vector<std::string> columns_named_in(std::string_view message) {
  std::vector<std::string> columns;
  for (std::size_t at = message.find(kForColumn); at != std::string::npos;
       at = message.find(kForColumn, at)) {
    at += kForColumn.size();
    columns.emplace_back(message.substr(at, message.find('"', at) - at));
  }
  return columns;
}

}  // namespace metabenefit::interactive

namespace metabenefit::text {

std::string page_spelling(std::string_view key, std::string_view value) {
  return interactive::control_spelling(key, value);
}

}  // namespace metabenefit::text
