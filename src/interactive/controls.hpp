#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interactive/offers.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// An offer, with the words and choices that the open files give it.
struct Control : Offer {
  struct Choice {
    std::string value;
    std::string label;
  };

  std::string label;
  std::string_view help;
  std::vector<Choice> choices;
  std::vector<Choice> values;  ///< If each choice has a list in place of a box.
  bool is_shown = true;        ///< Otherwise it waits for a message that names it.

  /// What the question's entries of it give, as options. One for a choice that it lacks gives none.
  [[nodiscard]] std::vector<Argument> arguments(const Question& question) const;
};

/// Those that apply, and all those of reading. Until the files can be read, there are no others.
std::vector<Control> page_controls(const Situation& situation);

/// The options that say how the files are read. They keep every study, so that each gets a switch.
std::vector<Argument> reading_arguments(const Question& question);

}  // namespace metabenefit::interactive
