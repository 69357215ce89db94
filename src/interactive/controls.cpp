#include "interactive/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "text/spelling.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

constexpr std::string_view kReadingKeys = "sheet encoding where event risk-unit repeats design";

constexpr std::array<RoleChoice, 18> kRoleChoices{{
    {"", "not used"},
    {"study", "study"},
    {"tp", "true positives"},
    {"fp", "false positives"},
    {"fn", "false negatives"},
    {"tn", "true negatives"},
    {"diseased", "all with the condition"},
    {"healthy", "all without it"},
    {"total", "all patients"},
    {"sensitivity", "sensitivity"},
    {"specificity", "specificity"},
    {"test", "name of the test"},
    {"cutoff", "the test's cut-off"},
    {"design", "design"},
    {"centre", "patient's centre", true},
    {"outcome", "patient's outcome", true},
    {"risk", "patient's risk", true, true},
    {"ignore", "ignore", true, true},
}};

const RoleChoice* find_role(std::string_view role) {
  for (const RoleChoice& choice : kRoleChoices) {
    if (choice.role == role) return &choice;
  }
  return nullptr;
}

std::vector<Control::Choice> choices_of(const char* unset, const std::vector<std::string>& words) {
  std::vector<Control::Choice> choices{{"", unset}};
  for (const std::string& word : words) choices.push_back({word, word});
  return choices;
}

const OptionSpec* declared(std::string_view key) {
  for (const CommandSpec& command : commands()) {
    for (const OptionSpec& spec : command.options) {
      if (spec.name == key) return &spec;
    }
  }
  return nullptr;
}

std::string_view label_of(std::string_view key) {
  static const std::map<std::string_view, std::string_view> kLabels{
      {"sheet", "Sheet"},
      {"encoding", "Encoding"},
      {"where", "Keep rows"},
      {"event", "The event"},
      {"risk-unit", "Risk unit"},
      {"repeats", "Repeated labels"},
      {"design", "Design"},
      {"prior", "Prior"},
      {"compare", "Compare"},
      // The parts of the page that have labels of their own.
      {"without", "Switch studies off"},
      {"thresholds", "Your threshold"},
      {"focus", "Your threshold"},
      {"positive-rate", "Positive tests"},
      {"prevalence", "Patients with the condition"}};
  const auto found = kLabels.find(key);
  return found == kLabels.end() ? "" : found->second;
}

Control control_for(std::string_view key, std::string_view place,
                    std::vector<Control::Choice> choices = {}) {
  const OptionSpec* spec = declared(key);
  return {key,
          label_of(key),
          spec != nullptr ? spec->help : "",
          spec != nullptr ? spec->placeholder : "",
          place,
          std::move(choices)};
}

// Roles are chosen in the list above each column.
std::string role_spelling(std::string_view role, std::string_view column) {
  const RoleChoice* choice = find_role(role);
  if (choice == nullptr) return {};
  const bool is_named = !column.empty() && column != "NAME";
  return fmt::format("the role “{}”{}", choice->label,
                     is_named ? fmt::format(" for column \"{}\"", column) : "");
}

// Nothing if the page cannot give this option.
std::string control_spelling(std::string_view key, std::string_view value) {
  if (const std::string_view label = label_of(key); !label.empty())
    return fmt::format("“{}{}{}”", label, value.empty() ? "" : ": ", value);
  if (key == "column" && value.empty()) return "the role of a column";
  // A sheet's headings become a column only later, so they have no list above them.
  if (value == "heading" || value.ends_with("=heading")) return {};
  if (key != "column") return role_spelling(key, value);
  const std::size_t sign = value.find('=');
  return role_spelling(value.substr(0, sign), value.substr(sign + 1));
}

}  // namespace

std::vector<Control> page_controls(const std::vector<std::string>& sheets) {
  std::vector<Control> all{
      control_for("encoding", "reading",
                  choices_of("as detected", {"UTF-8", "UTF-16LE", "Windows-1250", "Windows-1251",
                                             "Windows-1252", "Shift_JIS", "GB18030", "EUC-KR"})),
      control_for("where", "reading"),
      control_for("event", "reading"),
      control_for("risk-unit", "reading", choices_of("as read", {"percent", "probability"})),
      control_for("repeats", "reading", choices_of("as read", {"separate"})),
      control_for("prior", "options", choices_of("weak", {"wishart"})),
      control_for("compare", "options")};
  if (sheets.size() > 1)
    all.push_back(control_for("sheet", "files", choices_of("the one with a table", sheets)));
  return all;
}

std::vector<Control::Choice> design_choices() {
  return choices_of("as read", {"cohort", "case-control"});
}

std::span<const RoleChoice> role_choices() { return kRoleChoices; }

Argument role_argument(const std::string& column, const std::string& role) {
  const RoleChoice* choice = find_role(role);
  if (choice != nullptr && choice->has_own_option) return {role, column};
  return {"column", role + "=" + column};
}

bool is_reading_control(std::string_view key) { return is_one_of(key, kReadingKeys); }

bool names_reading_control(std::string_view message) {
  const auto has = [&](std::string_view text) { return message.find(text) != std::string::npos; };
  const std::vector<std::string_view> keys = split(kReadingKeys, ' ');
  return has("the role ") || std::any_of(keys.begin(), keys.end(), [&](std::string_view key) {
           return has(fmt::format("“{}", label_of(key)));
         });
}

std::string page_spelling(std::string_view key, std::string_view value) {
  if (std::string on_page = control_spelling(key, value); !on_page.empty()) return on_page;
  return fmt::format("“{}{}{}” (in the program, not on this page)", key, value.empty() ? "" : ": ",
                     value);
}

}  // namespace metabenefit
