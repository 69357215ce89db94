#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "metabenefit/front.hpp"
#include "text/join.hpp"
#include "text/spelling.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

// The name that all the items share. Those of a table's four cells, which differ, name no test.
std::string test_named_in(const Keyword& keyword) {
  std::set<std::string> names;
  for (const auto& [name, value] : keyword.items) names.insert(name);
  return names.size() == 1 ? *names.begin() : "";
}

void add_keyword(const OptionSpec& option, const Keyword& keyword,
                 std::vector<Argument>& arguments) {
  std::vector<std::string> words;
  for (const auto& [name, value] : keyword.items) {
    const bool is_named = option.kind == OptionKind::assignment && !name.empty();
    words.push_back(is_named ? fmt::format("{}={}", name, value) : value);
  }
  if (!option.repeats) words = {fmt::format("{}", fmt::join(words, ","))};
  if (option.kind == OptionKind::of_test && !test_named_in(keyword).empty())
    words[0].insert(0, test_named_in(keyword) + "=");
  for (std::string& word : words) {
    if (option.kind == OptionKind::flag) word = text::lower_case(word);
    if (option.kind != OptionKind::flag || word != "false")
      arguments.push_back({std::string(option.name), std::move(word)});
  }
}

}  // namespace

std::string keyword_of(const OptionSpec& option) { return text::as_keyword(option.name); }

Analysis Analysis::of_keywords(std::string command, const std::vector<Keyword>& keywords) {
  const std::vector<OptionSpec> options = front_options(command_named(command));
  std::vector<Argument> arguments;
  for (const Keyword& keyword : keywords) {
    std::string key = keyword.name;
    std::replace(key.begin(), key.end(), '_', '-');
    const auto known =
        std::find_if(options.begin(), options.end(), [&](auto& x) { return x.name == key; });
    // One that is not known goes on, to be refused.
    add_keyword(known != options.end() ? *known : OptionSpec{key}, keyword, arguments);
  }
  Analysis analysis(std::move(command), arguments);
  if (analysis.request_.product != Product::data) analysis.request_.prepare_figures();
  return analysis;
}

}  // namespace metabenefit
