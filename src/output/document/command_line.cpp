#include "metabenefit/results.hpp"

namespace metabenefit {
namespace {

std::string for_shell(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/%=";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string command_line(const Results& results) {
  std::string line = "metabenefit " + results.command;
  for (const Source& source : results.sources) {
    if (!source.is_prior) line += " " + for_shell(source.name);
  }
  for (const Argument& argument : results.arguments) {
    line +=
        " --" + argument.name +
        (argument.value == "true" && argument.name != "event" ? ""
                                                              : " " + for_shell(argument.value));
  }
  return results.product == Product::report ? line + " -o report.html" : line;
}

}  // namespace metabenefit
