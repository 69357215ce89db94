#include "analyses/influence/finding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "output/table/rows.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::influence {
namespace {

void describe_left_out(const Influence& influence, Document& document) {
  constexpr std::size_t kShown = 5;
  const bool of_benefit = !std::isnan(influence.all.p_useful.value);
  Table table{
      fmt::format("The studies that move the results{}{} most when left out:",
                  common::of_table({influence.test, influence.threshold}),
                  of_benefit && influence.where.empty() ? ", with nothing known of the setting,"
                                                        : influence.where),
      {"Without", "Sensitivity", "Specificity"}};
  if (of_benefit) table.header.insert(table.header.end(), {"Net benefit", "P(useful)"});
  const auto add = [&](const std::string& label, const LeftOut& x) {
    table.rows.push_back(
        {label, text::percent(x.sensitivity.value), text::percent(x.specificity.value)});
    if (!of_benefit) return;
    table.rows.back().push_back(text::fixed(
        x.net_benefit.value, text::benefit_decimals(influence.all.net_benefit.upper) + 1));
    table.rows.back().push_back(std::isnan(x.p_useful.value) ? "-"
                                                             : benefit::chance(x.p_useful.value));
  };
  add("(none)", influence.all);
  std::vector<std::string> decisive;
  for (std::size_t i = 0; i < influence.studies.size(); ++i) {
    const LeftOut& study = influence.studies[i];
    if (i < kShown) add(study.label, study);
    if (study.changes_verdict) decisive.push_back(text::in_quotes(study.label));
  }
  document.emplace_back(std::move(table));
  if (!of_benefit) return;
  document.emplace_back(Paragraph{decisive.empty()
                                      ? "No single study changes the verdict there."
                                      : fmt::format("The verdict there changes without {}{}.",
                                                    decisive.size() > 1 ? "any one of " : "",
                                                    text::listed(decisive))});
}

void add_left_out(const Influence& influence, const output::table::RowWriter& rows) {
  for (const LeftOut& x : influence.studies) {
    const output::table::RowWriter own = rows.of_test(influence.test)
                                             .at(influence.threshold.value_or(kMissing))
                                             .of_study(x.label)
                                             .given("left out");
    own.add("sensitivity", x.sensitivity);
    own.add("specificity", x.specificity);
    own.add("net_benefit", x.net_benefit);
    own.add("p_useful", x.p_useful);
    if (!std::isnan(x.p_useful.value)) own.add("changes_verdict", x.changes_verdict ? 1 : 0);
  }
}

}  // namespace

void InfluenceFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const Influence& influence : result()) add_left_out(influence, rows);
}

void InfluenceFinding::describe(output::document::Outline& outline) const {
  for (const Influence& influence : result())
    describe_left_out(influence, outline[common::kHeterogeneity]);
}

void InfluenceFinding::describe_methods(output::document::Methods& methods) const {
  methods.add("Influence was examined by leaving out each study in turn.");
  if (std::ranges::any_of(result(), &Influence::is_reweighted))
    methods.add(
        "Where a study moved the posterior little, it was left out by importance weighting, and "
        "otherwise by refitting.");
}

}  // namespace metabenefit::analyses::influence
