#pragma once

#include <algorithm>
#include <string>

#include "files/memory_file.hpp"
#include "interactive/session.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

inline interactive::HeldFile held_file(const std::string& name, const std::string& text) {
  return {{name}, [text] { return std::make_unique<MemoryFile>(text); }};
}

inline interactive::HeldFiles holding(const std::string& text) {
  return {{held_file("data.csv", text)}};
}

inline interactive::HeldFiles holding_example(const std::string& name) {
  return holding(project_text("examples/" + name + ".csv"));
}

inline interactive::Form form_of(const interactive::HeldFiles& held,
                                 const interactive::Question& question = {}) {
  return interactive::form_for(interactive::inspect(held, question), question);
}

/// Nothing unless the page shows it.
inline std::optional<interactive::Control> control_in(const interactive::Form& form,
                                                      std::string_view key) {
  for (const interactive::Control& control : form.controls) {
    if (control.key == key && control.is_shown) return control;
  }
  return std::nullopt;
}

inline std::size_t choices_in(const interactive::Form& form, std::string_view key) {
  const std::optional<interactive::Control> control = control_in(form, key);
  return control ? control->choices.size() : 0;
}

inline bool has_note_with(const interactive::AnswerView& view, std::string_view words) {
  return std::ranges::any_of(view.notes,
                             [&](auto& x) { return x.find(words) != std::string::npos; });
}

}  // namespace metabenefit::testing
