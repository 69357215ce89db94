#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/common/phrases.hpp"
#include "analyses/sensitivity/finding.hpp"
#include "output/table/rows.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::sensitivity {
namespace {

std::string label_of(const Variant& variant) {
  std::string label = variant.name + (variant.study.empty() ? "" : " (" + variant.study + ")");
  label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

std::string verdict_of(const Variant& variant, bool is_comparison) {
  return is_comparison ? variant.best_policy
                       : benefit::verdict_name(verdict(variant.p_useful.value));
}

Table variants_table(const SensitivityTable& own) {
  const std::string where = benefit::where_phrase(own.assumption);
  Table table{
      .header = {"Analysis", own.are_centres ? "Centres" : "Studies", "Sensitivity", "Specificity",
                 "Net benefit", own.is_comparison ? "P(best)" : "P(useful)",
                 own.is_comparison ? "Best choice" : "Verdict"},
      .title = fmt::format("Sensitivity analyses{} at threshold {}{}",
                           own.is_comparison ? " of the comparison" : common::of_test(own.test),
                           own.threshold, where),
      .notes = {"Summary estimates with 95% credible intervals."}};
  if (own.is_comparison)
    table.notes.push_back(
        fmt::format("They and P(best) are those of {}, which leads in the main analysis.",
                    text::in_quotes(own.test)));
  const int decimals = text::benefit_decimals(own.prevalence);
  std::vector<std::string> not_run;
  for (const Variant& x : own.variants) {
    if (!x.obstacle.empty()) {
      not_run.push_back(x.name + ", since " + x.obstacle);
      continue;
    }
    table.rows.push_back(
        {label_of(x), std::to_string(x.studies), text::percent_with_interval(x.sensitivity),
         text::percent_with_interval(x.specificity), text::with_interval(x.net_benefit, decimals),
         benefit::chance((own.is_comparison ? x.p_best : x.p_useful).value),
         verdict_of(x, own.is_comparison)});
  }
  // With the test's name, so that it is not taken for a repetition of another table's.
  if (!not_run.empty())
    table.notes.push_back(fmt::format("Not run{}: {}.",
                                      own.is_comparison ? "" : common::of_test(own.test, "for"),
                                      fmt::join(not_run, "; ")));
  return table;
}

std::string holding_sentence(const SensitivityTable& own) {
  std::vector<std::string> changes;
  std::size_t run = 0;
  for (const Variant& x : std::span(own.variants).subspan(1)) {
    run += x.obstacle.empty() ? 1 : 0;
    if (x.changes_verdict) changes.push_back(x.name);
  }
  if (run == 0) return "No sensitivity analysis could be run.";
  const Variant& main = own.variants[0];
  const std::string subject =
      fmt::format("At threshold {}{}, the verdict{} ({}{})", own.threshold,
                  benefit::where_phrase(own.assumption),
                  own.is_comparison ? "" : common::of_test(own.test, "on"),
                  own.is_comparison ? "best choice: " : "", verdict_of(main, own.is_comparison));
  if (!changes.empty())
    return fmt::format("{} does not hold: it changes {}{}.", subject,
                       own.is_comparison ? "in the choice or in its certainty " : "",
                       text::listed(changes));
  const bool is_borderline = std::ranges::any_of(own.variants, [&](const Variant& x) {
    return x.obstacle.empty() &&
           verdict_of(x, own.is_comparison) != verdict_of(main, own.is_comparison);
  });
  return fmt::format("{} holds in {} that could be run{}.", subject,
                     run == 1 ? "the one analysis" : fmt::format("all {} analyses", run),
                     is_borderline ? ", but only within Monte Carlo error: it is borderline" : "");
}

std::string elsewhere_sentence(const SensitivityTable& own) {
  if (own.thresholds.size() < 2) return {};
  std::vector<std::string> changes;
  for (const Variant& x : own.variants) {
    if (!x.changes_elsewhere.empty())
      changes.push_back(x.name + " at " + text::listed_runs(x.changes_elsewhere, own.thresholds));
  }
  if (changes.empty()) return " At no other threshold does it change.";
  return fmt::format(" At other thresholds it changes {}.", fmt::join(changes, "; "));
}

}  // namespace

void SensitivityFinding::describe(output::document::Outline& outline) const {
  const Evidence& evidence = outline.results().evidence;
  common::note_unused_covariates(evidence, outline[kSensitivityTopic]);
  for (const SensitivityTable& own : result()) {
    outline[kSensitivityTopic].emplace_back(
        Paragraph{holding_sentence(own) + elsewhere_sentence(own)});
    outline[kSensitivityTopic].emplace_back(variants_table(own));
    // A verdict that does not hold belongs on the first screen.
    if (std::ranges::any_of(own.variants, &Variant::changes_verdict))
      outline[output::document::kAnswer].emplace_back(Paragraph{
          .text = holding_sentence(own) +
                  (evidence.covariates.empty() ? "" : " That is of the model without covariates."),
          .caveat_from = 0});
  }
}

void SensitivityFinding::describe_methods(output::document::Methods& methods) const {
  std::vector<std::string> names;
  for (const SensitivityTable& own : result()) {
    for (const Variant& x : std::span(own.variants).subspan(1)) {
      if (x.obstacle.empty() && std::ranges::count(names, x.name) == 0) names.push_back(x.name);
    }
  }
  if (names.empty()) return;
  methods.add(fmt::format(
      "In sensitivity analyses, which the software chose, the model was fitted again {}.",
      text::listed(names)));
  if (std::ranges::any_of(result(), &SensitivityTable::influence_is_approximate)) {
    methods.add(
        "The most influential was taken to be the one whose shrunken prevalence, sensitivity or "
        "specificity lay furthest from the summary, relative to the summary's interval.");
  }
}

void SensitivityFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const SensitivityTable& own : result()) {
    const std::string setting = benefit::condition_of(own.assumption);
    for (const Variant& x : own.variants) {
      if (!x.obstacle.empty()) continue;
      const std::string condition = setting.empty() ? x.name : setting + ", " + x.name;
      const output::table::RowWriter at =
          rows.of_test(own.test).at(own.threshold).given(condition).named_apart("refit_");
      const output::table::RowWriter summary = own.assumption.local ? at.in("new") : at;
      at.add("studies", static_cast<double>(x.studies));
      summary.add("sensitivity", x.sensitivity);
      summary.add("specificity", x.specificity);
      summary.add("net_benefit", x.net_benefit);
      at.in("new").add("p_useful", x.p_useful);
      at.in("new").add("p_best", x.p_best);
      at.add("changes_verdict", x.changes_verdict ? 1 : 0);
    }
  }
}

}  // namespace metabenefit::analyses::sensitivity
