#include "data/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "data/cautions.hpp"
#include "metabenefit/error.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data {
namespace {

const std::string& patients_label(const Study& study) {
  return study.shared_label.empty() ? study.label : study.shared_label;
}

std::map<std::string, std::set<std::size_t>> tests_by_study(const Evidence& evidence,
                                                            std::span<const std::string> tests) {
  std::map<std::string, std::set<std::size_t>> ran;
  for (const StudyTable& table : evidence.tables) {
    const auto test = std::find(tests.begin(), tests.end(), table.test);
    if (test == tests.end()) continue;
    for (const Study& study : table.studies)
      ran[patients_label(study)].insert(test - tests.begin());
  }
  return ran;
}

}  // namespace

Links link_tests(const Evidence& evidence, std::span<const std::string> tests) {
  const std::vector<std::size_t> zeros(tests.size());
  Links links{{tests.size(), zeros}, zeros};
  std::iota(links.group.begin(), links.group.end(), 0);
  for (const auto& [label, ran] : tests_by_study(evidence, tests)) {
    ++links.studies;
    links.with_several += ran.size() > 1 ? 1 : 0;
    for (const std::size_t a : ran) {
      for (const std::size_t b : ran) ++links.together[a][b];
      const auto [kept, merged] = std::minmax({links.group[a], links.group[*ran.begin()]});
      std::replace(links.group.begin(), links.group.end(), merged, kept);
    }
  }
  return links;
}

std::string unlinked_note(const Links& links, std::span<const std::string> tests) {
  std::map<std::size_t, std::vector<std::string>> groups;
  for (std::size_t test = 0; test < tests.size(); ++test)
    groups[links.group[test]].push_back(text::in_quotes(tests[test]));
  if (groups.size() == 1) return {};
  if (tests.size() == 2) return std::string(kIndirectComparison);
  groups.erase(std::max_element(groups.begin(), groups.end(), [](auto& a, auto& b) {
    return a.second.size() < b.second.size();
  }));
  std::vector<std::string> apart;
  for (const auto& [first, names] : groups) {
    const std::string list = text::listed(names, names.size());
    apart.push_back(names.size() > 1 ? "the group of " + list : list);
  }
  return fmt::format(
      "No chain of studies links {} to the other tests, so those comparisons are indirect: "
      "differences between the studies may pass for differences between the tests.",
      fmt::join(apart, ", or "));
}

void keep_head_to_head(std::vector<std::string>& tests, Evidence& evidence) {
  const std::map<std::string, std::set<std::size_t>> ran = tests_by_study(evidence, tests);
  const auto alone = static_cast<std::size_t>(
      std::count_if(ran.begin(), ran.end(), [](auto& x) { return x.second.size() == 1; }));
  if (alone == 0) return;
  if (alone == ran.size())
    throw InputError(text::option("direct") + ": no study ran two of these tests");
  std::vector<std::string> lost;
  for (StudyTable& table : evidence.tables) {
    if (std::find(tests.begin(), tests.end(), table.test) == tests.end()) continue;
    std::erase_if(table.studies,
                  [&](const Study& x) { return ran.at(patients_label(x)).size() == 1; });
    if (table.studies.empty() && std::erase(tests, table.test) > 0) lost.push_back(table.test);
  }
  std::erase_if(evidence.tables, [&](const StudyTable& x) {
    return std::count(lost.begin(), lost.end(), x.test) > 0;
  });
  std::transform(lost.begin(), lost.end(), lost.begin(), text::in_quotes);
  evidence.notes.push_back(fmt::format(
      "Only head-to-head studies are used: {} of {} ran just one of the tests{}.", alone,
      text::counted(ran.size(), "study", "studies"),
      lost.empty() ? "" : ", which leaves none for " + text::listed(lost, lost.size())));
}

}  // namespace metabenefit::data
