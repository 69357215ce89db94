#pragma once

#include <string>

#include "files/memory_file.hpp"
#include "interactive/inspection.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

inline interactive::HeldFiles holding(const std::string& text) {
  return {{{"data.csv"}, [text] { return std::make_unique<MemoryFile>(text); }}};
}

inline interactive::HeldFiles holding_example(const std::string& name) {
  return holding(project_text("examples/" + name + ".csv"));
}

/// As the page asks it once the files are read, with any corrections to their reading.
inline interactive::Question first_question(const interactive::HeldFiles& held,
                                            interactive::Question question = {}) {
  question.scale = interactive::inspect(held, question).scale;
  return question;
}

}  // namespace metabenefit::testing
