#include "data/usable.hpp"

#include <fmt/format.h>

#include <set>

#include "data/text.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {

std::string missing_group(const StudyTable& table) {
  if (table.total().diseased() == 0) return "no patient has the condition";
  return table.total().healthy() == 0 ? "every patient has the condition" : "";
}

std::vector<const StudyTable*> usable_tables(const Evidence& evidence,
                                             std::string (*obstacle)(const StudyTable&),
                                             std::vector<std::string>& notes) {
  std::vector<const StudyTable*> usable;
  std::string refusal = "there are no studies";
  std::set<std::string_view> refused;
  for (const StudyTable& table : evidence.tables) {
    table.validate();
    const std::string cause = obstacle(table);
    if (cause.empty()) {
      usable.push_back(&table);
    } else if (refused.insert(table.test).second) {
      refusal =
          table.test.empty() ? cause : fmt::format("test {}: {}", in_quotes(table.test), cause);
      notes.push_back("Left out " + refusal + ".");
    }
  }
  if (usable.empty()) throw InputError(refusal);
  return usable;
}

}  // namespace metabenefit
