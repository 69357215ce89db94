#include "metabenefit/results.hpp"
#include "text/spelling.hpp"

namespace metabenefit {

std::string command_line(const Results& results) {
  std::string line = "metabenefit " + results.command;
  for (const Source& source : results.sources) {
    if (!source.is_prior) line += " " + text::as_shell_word(source.name);
  }
  for (const auto& [name, value] : results.arguments) {
    const auto flag = results.flags.find(name);
    if (flag == results.flags.end()) {
      line += " " + text::program_spelling(name, value);
    } else if (flag->second) {
      line += " " + text::program_spelling(name, "");
    }
  }
  return results.product == Product::report ? line + " -o report.html" : line;
}

}  // namespace metabenefit
