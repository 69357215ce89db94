#include "analyses/accuracy/words.hpp"

#include <fmt/format.h>

#include "analyses/benefit/basis.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/tailor/finding.hpp"
#include "analyses/tailor/selection.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::tailor {

using text::percent;

namespace {

constexpr std::string_view kWillis =
    "Willis BH, Hyde CJ. What is the test's accuracy in my practice population? Tailored "
    "meta-analysis provides a plausible estimate. J Clin Epidemiol 2015;68:847-854.";

std::string rate_phrase(const Rate& rate, Interval limits) {
  if (rate.is_exact()) return "exactly " + percent(limits.lower);
  std::string range = fmt::format("{} to {}", percent(limits.lower), percent(limits.upper));
  if (!rate.is_counts()) return range;
  return fmt::format("{} ({} of {})", range, text::with_commas(rate.events()),
                     text::with_commas(rate.total()));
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
                          percent(all.studies[i].specificity.value), text::p_value(study.score),
                          (study.included ? "kept: " : "excluded: ") + study.reason()});
  }
  return table;
}

Table comparison(const TailoredTable& tailored, const BenefitFit* local, const Region& region) {
  const PooledAccuracy& all = tailored.conventional;
  std::vector<std::string> names = accuracy::measure_names();
  names.pop_back();
  for (const char* name : {"PPV", "NPV"}) {
    names.push_back(all.predictive.empty() ? name
                                           : fmt::format("{} at prevalence {}", name,
                                                         percent(all.predictive[0].prevalence)));
  }
  names.emplace_back("Lies in the region");
  Table table{"", {"95% intervals"}};
  for (const std::string& name : names) table.rows.push_back({name});

  const auto add = [&](const std::string& title, const PooledAccuracy& fit) {
    if (!fit.converged) return;
    std::vector<std::string> values = accuracy::measures(fit);
    const Predictive at = fit.predictive.empty() ? Predictive() : fit.predictive[0];
    values.back() = text::percent_with_interval(at.ppv);
    values.push_back(text::percent_with_interval(at.npv));
    values.emplace_back(region.side_of(fit.summary_point()) == Side::inside ? "yes" : "no");
    table.header.push_back(
        fmt::format("{} ({})", title, text::counted(fit.table.studies.size(), "study", "studies")));
    for (std::size_t i = 0; i < values.size(); ++i) table.rows[i].push_back(values[i]);
  };
  add("Conventional", all);
  if (tailored.tailored) add("Tailored", *tailored.tailored);
  if (local != nullptr) {
    const Performance& x = local->outlooks.back().summary;
    PooledAccuracy shown{.table = local->table,
                         .converged = true,
                         .lr_positive = x.lr_positive,
                         .lr_negative = x.lr_negative};
    shown.sensitivity.rate = x.sensitivity;
    shown.specificity.rate = x.specificity;
    shown.predictive = {{x.prevalence.value, x.ppv, x.npv}};
    add("Local", shown);
    table.caption = fmt::format(
        "The conventional and tailored estimates are averages over studies. The local estimate is "
        "for your setting itself, from all studies and your numbers; it puts your prevalence at "
        "{}. "
        "Bear in mind that {}{}.",
        text::percent_with_interval(x.prevalence), benefit::kOwnMethod,
        local->outlooks.back().conflict_p < kConflictLevel
            ? fmt::format(", and that {}", benefit::kLocalConflict)
            : "");
  }
  return table;
}

void describe_remainder(const TailoredTable& table, bool has_sound_local, Document& document) {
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
        text::counted(kept, "study is", "studies are"))});
  }
  if (has_sound_local && (kept < kFew || !table.tailored))
    document.emplace_back(Paragraph{"Use the local estimate, which leaves no study out."});
}

}  // namespace

void TailorFinding::describe(output::document::Outline& outline) const {
  for (const auto& [fit, given] : own_fits())
    accuracy::describe_as_answer(*fit, given.empty() ? "" : " compatible with your setting",
                                 outline);
  Document& document = outline[kTailorTopic];
  for (const TailoredTable& table : result().tables) {
    const StudyTable& studies = table.conventional.table;
    document.emplace_back(Heading{fmt::format("Tailored accuracy{}: {}", common::of_table(studies),
                                              common::data_phrase(studies))});
    document.emplace_back(Paragraph{setting_sentence(result())});
    const BenefitFit* local = local_for(outline.results(), studies);
    document.emplace_back(comparison(table, local, result().region));
    describe_remainder(
        table, local != nullptr && local->outlooks.back().conflict_p >= kConflictLevel, document);
    accuracy::describe_remarks(table.conventional, "Conventional: ", document);
    if (table.tailored) accuracy::describe_remarks(*table.tailored, "Tailored: ", document);
    document.emplace_back(decisions(table));
  }
}

void TailorFinding::describe_methods(output::document::Methods& methods) const {
  const TailorOptions& options = result().options;
  if (!in_report_) accuracy::describe_bivariate_method(options.quadrature, methods);
  const std::string intervals =
      fmt::format(", with counts turned into {:g}% {} intervals{}", 100 * options.level,
                  options.method == IntervalMethod::wilson ? "Wilson" : "Clopper-Pearson",
                  options.bonferroni ? " (Bonferroni-corrected)" : "");
  methods.add(fmt::format(
      "For the tailored meta-analysis {}, an applicable region of ROC space was derived from the "
      "local test-positive rate{}{}. Studies whose compatibility with that region was below {} "
      "were excluded.",
      methods.cite(kWillis), options.prevalence ? " and prevalence" : "",
      has_counts(options) ? intervals : "", options.exclusion));
}

std::vector<std::string> TailorFinding::failures() const {
  std::vector<std::string> all;
  for (const auto& [fit, given] : own_fits()) {
    if (!fit->converged) all.push_back(accuracy::failure_sentence(fit->table));
  }
  return all;
}

void LocalFinding::describe_methods(output::document::Methods& methods) const {
  benefit::describe_local_method(methods);
}

}  // namespace metabenefit::analyses::tailor
