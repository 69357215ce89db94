#include "interactive/r_code.hpp"

#include <fmt/format.h>

#include <set>

#include "text/join.hpp"
#include "text/spelling.hpp"

namespace metabenefit::interactive {
namespace {

std::string r_vector(const std::vector<std::string>& literals) {
  return literals.size() == 1 ? literals[0] : fmt::format("c({})", fmt::join(literals, ", "));
}

}  // namespace

std::string r_report_call(const std::vector<Source>& sources,
                          const std::vector<Argument>& arguments) {
  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const Source& source : sources) names.push_back(text::as_string_literal(source.name));
  std::string call = fmt::format("metabenefit::report(\n  {}, \"report.html\"", r_vector(names));
  std::set<std::string_view> written;
  for (const Argument& first : arguments) {
    if (!written.insert(first.name).second) continue;
    std::vector<std::string> values;
    for (const auto& [name, value] : arguments) {
      if (name != first.name) continue;
      const bool is_on = option_named(name)->kind == OptionKind::flag && value == "true";
      values.push_back(is_on ? "TRUE" : text::as_string_literal(value));
    }
    call += fmt::format(",\n  {} = {}", text::as_keyword(first.name), r_vector(values));
  }
  return call + "\n)";
}

}  // namespace metabenefit::interactive
