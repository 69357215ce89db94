#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/command.hpp"

// The options that the page offers, and what it calls them.
namespace metabenefit::interactive {

/// What the user can set. An empty value gives no option.
struct Control {
  enum class Kind {
    one,   ///< A list to choose from or, if it has no choices, a box for text.
    flag,  ///< A switch.
    some,  ///< A switch for each choice. Unless all are on, each that is on gives a value.
    each,  ///< A box for each choice, which gives CHOICE=TEXT.
  };
  struct Choice {
    std::string value;
    std::string label;
  };

  std::string_view key;
  std::string_view label;
  std::string_view help;
  std::string_view placeholder;
  std::string_view place;  ///< "files", "reading", "positives", "cutoffs", "tests" or "options".
  std::vector<Choice> choices;
  Kind kind = Kind::one;
};

/// What the open files have, which decides the controls that apply to them.
struct Features {
  std::vector<std::string> sheets;
  bool direction = false;           ///< It may have to be said which results are positive.
  bool marker = false;              ///< Patient rows with a measurement.
  bool cutoffs = false;             ///< A test has several, if only one in each study.
  bool modelled_cutoffs = false;    ///< They are fitted in one model, without being asked.
  bool risk_curve = false;          ///< Risk models alone, at several thresholds.
  std::vector<std::string> rivals;  ///< The tests, if there are several to compare.
};

/// The key of the control that says whose positives were counted. No option has it.
inline constexpr std::string_view kAudited = "audited";

std::vector<Control> page_controls(const Features& features);

/// What a value of the design column can be said to mean.
std::vector<Control::Choice> design_choices();

/// A role that the user can give a column.
struct RoleChoice {
  std::string_view role;
  std::string_view label;
  bool has_own_option = false;  ///< Otherwise `column` gives it.
  bool of_several = false;      ///< Several columns can have it at once.
  std::string_view rival;       ///< A role that no column can have beside this one.
};

std::span<const RoleChoice> role_choices();
Argument role_argument(const std::string& column, const std::string& role);

/// A control's value as the option takes it.
Argument control_argument(Argument typed);

bool is_reading_control(std::string_view key);
/// Whether a message names a control of reading, which the page should then bring into view.
bool names_reading_control(std::string_view message);

inline constexpr std::string_view kQuickAnswerCaveat =
    "The answer above is a quick simulation, good to about a percentage point. Quote the report.";

}  // namespace metabenefit::interactive
