#include <fmt/format.h>

#include "data/text.hpp"
#include "report/accuracy_words.hpp"
#include "report/phrases.hpp"

namespace metabenefit {
namespace {

std::string rate_phrase(const Rate& rate, Interval limits) {
  if (rate.is_exact()) return "exactly " + percent(limits.lower);
  const std::string range = fmt::format("{} to {}", percent(limits.lower), percent(limits.upper));
  if (!rate.is_counts()) return range;
  return fmt::format("{} ({} of {})", range, with_commas(rate.events()), with_commas(rate.total()));
}

std::string setting_sentence(const TailorResult& result) {
  const TailorOptions& options = result.options;
  std::string text = "Your setting has a positive rate of " +
                     rate_phrase(options.positive_rate.value(), result.region.positive_rate);
  if (options.prevalence) {
    text += " and a prevalence of " + rate_phrase(*options.prevalence, result.region.prevalence);
  }
  return text +
         ". The applicable region holds every sensitivity and specificity that could give this.";
}

Table decisions(const TailoredTable& tailored) {
  Table table{"", {"Study", "Sens.", "Spec.", "Compatibility", "Decision"}};
  const PooledAccuracy& all = tailored.conventional;
  for (std::size_t i = 0; i < tailored.studies.size(); ++i) {
    const Compatibility& study = tailored.studies[i];
    table.rows.push_back({all.table.studies[i].label, percent(all.studies[i].sensitivity.value),
                          percent(all.studies[i].specificity.value), p_value(study.score),
                          (study.included ? "kept: " : "excluded: ") + study.reason()});
  }
  return table;
}

void add_column(const std::string& title, const PooledAccuracy& fit, const Region& region,
                Table& table) {
  if (!fit.converged) return;
  std::vector<std::string> names = measure_names();
  std::vector<std::string> values = measures(fit);
  for (const Predictive& at : fit.predictive) {
    names.push_back("PPV at prevalence " + percent(at.prevalence));
    names.push_back("NPV at prevalence " + percent(at.prevalence));
    values.push_back(percent_with_interval(at.ppv));
    values.push_back(percent_with_interval(at.npv));
  }
  names.emplace_back("Summary lies in the region");
  values.emplace_back(region.side_of(fit.summary_point()) == Side::inside ? "yes" : "no");
  table.header.push_back(
      fmt::format("{} ({})", title, counted(fit.table.studies.size(), "study", "studies")));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (table.rows.size() == i) table.rows.push_back({names[i]});
    table.rows[i].push_back(values[i]);
  }
}

void describe_remainder(const TailoredTable& table, Document& document) {
  constexpr std::size_t kFew = 4;
  const std::size_t kept = table.kept();
  if (kept == 0) {
    document.emplace_back(Paragraph{
        "No study is compatible with your setting, so there is no tailored estimate, and the "
        "conventional one should not be applied there."});
  } else if (!table.tailored) {
    document.emplace_back(Paragraph{
        "The studies that remain report only one group, so there is no tailored estimate."});
  } else if (kept < kFew) {
    document.emplace_back(Paragraph{fmt::format(
        "Only {} compatible with your setting, so the tailored estimate rests on little evidence.",
        counted(kept, "study is", "studies are"))});
  }
}

}  // namespace

void describe(const TailorResult& result, Document& document) {
  for (const TailoredTable& table : result.tables) {
    const StudyTable& studies = table.conventional.table;
    document.emplace_back(
        Heading{fmt::format("Tailored accuracy{}: {}", of_table(studies), data_phrase(studies))});
    document.emplace_back(Paragraph{setting_sentence(result)});
    Table comparison{"", {"95% CI"}};
    add_column("Conventional", table.conventional, result.region, comparison);
    if (table.tailored) add_column("Tailored", *table.tailored, result.region, comparison);
    if (!comparison.rows.empty()) document.emplace_back(std::move(comparison));
    describe_remainder(table, document);
    describe_remarks(table.conventional, "Conventional: ", document);
    if (table.tailored) describe_remarks(*table.tailored, "Tailored: ", document);
    document.emplace_back(decisions(table));
  }
}

}  // namespace metabenefit
