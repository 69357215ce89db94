#include <regex>
#include <set>

#include "cli/workspace.hpp"

namespace metabenefit::testing {
namespace {

std::set<std::string> flags_in(const std::string& text) {
  const std::regex flag("--[a-z][a-z-]*");
  return {std::sregex_token_iterator(text.begin(), text.end(), flag), {}};
}

// From the start of the command's row in the table of commands to its end.
std::string row_of(const std::string& command, const std::string& page) {
  const std::size_t start = page.find("\n| `" + command + "` |");
  return start == std::string::npos ? "" : page.substr(start, page.find('\n', start + 1) - start);
}

TEST_F(Program, TheDocumentationHasEveryOptionAndNoOther) {
  const std::string page = project_text("docs/commands.md");
  const std::set<std::string> documented = flags_in(page + project_text("docs/input.md"));
  std::set<std::string> offered;
  for (const CommandSpec& command : commands()) {
    const std::string name(command.name);
    const std::set<std::string> own = flags_in(shell("metabenefit " + name + " --help").out);
    offered.insert(own.begin(), own.end());
    for (const OptionSpec& spec : command.options)
      EXPECT_TRUE(own.contains("--" + std::string(spec.name))) << name << " " << spec.name;
    EXPECT_NE(row_of(name, page), "") << name;
    for (const std::string& flag : flags_in(row_of(name, page)))
      EXPECT_TRUE(own.contains(flag)) << name << " has no " << flag;
  }
  for (const std::string& flag : offered) EXPECT_TRUE(documented.contains(flag)) << flag;
  for (const std::string& flag : flags_in(page)) EXPECT_TRUE(offered.contains(flag)) << flag;
}

}  // namespace
}  // namespace metabenefit::testing
