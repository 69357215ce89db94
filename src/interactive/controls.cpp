#include "interactive/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "text/spelling.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

// The options that get a control as they are declared, by their place on the page.
constexpr std::string_view kReadingKeys = "encoding where event risk-unit repeats";
constexpr std::string_view kMethodKeys = "prior compare";
// Those whose controls depend on the files.
constexpr std::string_view kFileKeys = "sheet design";

// Any name can be given to the program; these are the ones that old files usually need.
constexpr std::array<std::string_view, 8> kUsualEncodings{
    "UTF-8",        "UTF-16LE",  "Windows-1250", "Windows-1251",
    "Windows-1252", "Shift_JIS", "GB18030",      "EUC-KR"};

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

std::vector<Control::Choice> choices_of(std::string_view unset, const auto& words) {
  std::vector<Control::Choice> choices{{"", std::string(unset)}};
  for (const auto& word : words) choices.push_back({std::string(word), std::string(word)});
  return choices;
}

// Nothing if the page has no control for it.
std::string_view label_of(std::string_view key) {
  static const std::map<std::string_view, std::string_view> kInLayout{
      {"without", "Switch studies off"},
      {"thresholds", "Your threshold"},
      {"focus", "Your threshold"},
      {"positive-rate", "Positive tests"},
      {"prevalence", "Patients with the condition"}};
  if (const auto found = kInLayout.find(key); found != kInLayout.end()) return found->second;
  return is_reading_control(key) || text::is_one_of(key, kMethodKeys) ? option_named(key)->label
                                                                      : "";
}

Control control_for(std::string_view key, std::string_view place) {
  const OptionSpec& spec = *option_named(key);
  Control control{key, spec.label, spec.help, spec.placeholder, place};
  // In an empty box, an example says more than the program's placeholder.
  if (key == "where") control.placeholder = "cutoff=25";
  if (key == "event") control.placeholder = "dead";
  if (key == "encoding") control.choices = choices_of("as detected", kUsualEncodings);
  if (spec.choices.empty()) return control;
  // An option of reading has no default: without it, the file decides.
  control.choices = is_reading_control(key) ? choices_of("as read", spec.choices)
                                            : choices_of(spec.choices[0], spec.choices.subspan(1));
  return control;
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
  std::vector<Control> all;
  for (const std::string_view key : text::split(kReadingKeys, ' '))
    all.push_back(control_for(key, "reading"));
  for (const std::string_view key : text::split(kMethodKeys, ' '))
    all.push_back(control_for(key, "options"));
  if (sheets.size() > 1) {
    all.push_back(control_for("sheet", "files"));
    all.back().choices = choices_of("the one with a table", sheets);
  }
  return all;
}

std::vector<Control::Choice> design_choices() { return control_for("design", "reading").choices; }

std::span<const RoleChoice> role_choices() { return kRoleChoices; }

Argument role_argument(const std::string& column, const std::string& role) {
  const RoleChoice* choice = find_role(role);
  if (choice != nullptr && choice->has_own_option) return {role, column};
  return {"column", role + "=" + column};
}

bool is_reading_control(std::string_view key) {
  return text::is_one_of(key, kReadingKeys) || text::is_one_of(key, kFileKeys);
}

bool names_reading_control(std::string_view message) {
  const auto has = [&](std::string_view text) { return message.find(text) != std::string::npos; };
  const std::vector<OptionSpec>& options = command_named("check").options;
  return has("the role ") || std::any_of(options.begin(), options.end(), [&](const OptionSpec& x) {
           return is_reading_control(x.name) && has(fmt::format("“{}", x.label));
         });
}

}  // namespace metabenefit::interactive

namespace metabenefit::text {

std::string page_spelling(std::string_view key, std::string_view value) {
  if (std::string on_page = interactive::control_spelling(key, value); !on_page.empty())
    return on_page;
  return fmt::format("“{}{}{}” (in the program, not on this page)", key, value.empty() ? "" : ": ",
                     value);
}

}  // namespace metabenefit::text
