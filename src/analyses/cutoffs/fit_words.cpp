// Observed against fitted counts, and whatever else qualifies a fit.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analyses/common/phrases.hpp"
#include "analyses/cutoffs/finding.hpp"
#include "analyses/cutoffs/fit_check.hpp"
#include "analyses/cutoffs/words.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

std::string whole_number(double count) { return text::with_commas(std::llround(count)); }

std::string gap_phrase(const CutoffFit& fit, const Gap& gap) {
  const FittedCount& count = gap.count();
  return fmt::format("at {} {}, {} of {} {} the condition were positive, against {} fitted",
                     cutoff_word(fit), gap.row->cutoff, whole_number(count.observed),
                     whole_number(count.size), gap.group == 0 ? "with" : "without",
                     whole_number(count.fitted));
}

std::vector<std::string> gap_row(std::string label, const std::vector<FittedRow>& rows) {
  const Gap gap = widest_gap(rows);
  return {
      std::move(label),
      std::to_string(rows.size()),
      fmt::to_string(gap.row->cutoff),
      fmt::format("{} {} it", whole_number(gap.count().size), gap.group == 0 ? "with" : "without"),
      whole_number(gap.count().observed),
      text::fixed(gap.count().fitted, 1),
      gap.count().fails ? "no" : "yes"};
}

std::vector<std::string> notes_of(const CutoffFit& fit, const CutoffOptions& options) {
  std::vector<std::string> notes = fit.notes;
  notes.insert(notes.end(), fit.featured.notes.begin(), fit.featured.notes.end());
  const Scale scale(fit.table, fit.is_joint_curve);
  std::vector<double> named = options.at;
  if (options.audit) named.push_back(*options.audit);
  for (const double cutoff : distinct(named)) {
    if (scale.covers(cutoff)) continue;
    notes.push_back(
        fmt::format("Cut-off {} is outside the range of the studies ({} to {}), so the results for "
                    "it are an extrapolation.",
                    cutoff, scale.range().lower, scale.range().upper));
  }
  if (scale.is_skewed_from_zero()) {
    notes.push_back(
        fmt::format("A cut-off of 0 has no logarithm, so the model takes all cut-offs as they are, "
                    "which seldom suits so wide a range. {} leaves it out; or give it the least "
                    "value that counts as positive.",
                    fit.table.is_from_marker ? text::option("cutoffs")
                                             : text::option("where", fit.table.column + ">0")));
  }
  const std::vector<CutoffStudy>& studies = fit.table.studies;
  if (std::all_of(studies.begin(), studies.end(),
                  [](const CutoffStudy& study) { return study.rows.size() == 1; })) {
    notes.emplace_back(
        "No study has two cut-offs, so how accuracy changes with the cut-off is learnt only from "
        "differences between studies, which may have other causes.");
  }
  if (std::string warning = shape_warning(fit); !warning.empty())
    notes.push_back(std::move(warning));
  return notes;
}

std::vector<std::string> all_notes(const CutoffResult& result) {
  std::vector<std::string> all = result.notes;
  for (const CutoffFit& fit : result.fits) {
    const std::string subject =
        result.fits.size() > 1 ? fmt::format("Test {}: ", text::in_quotes(fit.table.test)) : "";
    for (const std::string& note : notes_of(fit, result.options)) all.push_back(subject + note);
  }
  return all;
}

}  // namespace

std::string shape_warning(const CutoffFit& fit) {
  if (!shape_fails(fit)) return {};
  std::vector<std::string> failed;
  Gap widest;
  for (std::size_t i = 0; i < fit.fitted.size(); ++i) {
    if (!any_fails(fit.fitted[i])) continue;
    failed.push_back(text::in_quotes(fit.table.studies[i].label));
    if (const Gap gap = widest_gap(fit.fitted[i]);
        widest.row == nullptr || gap.width() > widest.width()) {
      widest = gap;
      std::swap(failed.front(), failed.back());
    }
  }
  std::vector<std::string> misfits;
  if (!failed.empty()) {
    constexpr std::size_t kMostNamed = 5;
    misfits.push_back(fmt::format("the counts of {}{} {}", text::listed(failed, kMostNamed),
                                  failed.size() > 1 ? ". In the first," : ":",
                                  gap_phrase(fit, widest)));
  }
  const bool is_located = !failed.empty() || any_fails(fit.fitted_totals);
  if (any_fails(fit.fitted_totals) || failed.empty()) widest = widest_gap(fit.fitted_totals);
  if (any_fails(fit.fitted_totals))
    misfits.push_back(fmt::format("the counts summed over all who report a {}: {}",
                                  cutoff_word(fit), gap_phrase(fit, widest)));
  for (std::size_t g = 0; g < fit.departures.size(); ++g) {
    if (!fit.departures[g].fails) continue;
    misfits.push_back(fmt::format("a bend that the observed {} curves share (p {})",
                                  g == 0 ? "sensitivity" : "specificity",
                                  text::p_phrase(fit.departures[g].p)));
  }
  const std::string text = fmt::format("The shape of the model's curves does not fit {}.",
                                       fmt::join(misfits, ". Nor does it fit "));
  if (fit.is_joint_curve)
    return fmt::format("{} The results may be wrong; compare them with {}.", text,
                       text::option("curve", "separate"));
  if (fit.table.is_from_marker) return text + " The results may be wrong.";
  return fmt::format(
      "{} The results may be wrong; check the rows, and compare with {}.", text,
      text::option("where", fmt::format("{}={}", fit.table.column,
                                        is_located ? widest.row->cutoff
                                                   : most_reported(fit.table).value_or(
                                                         widest.row->cutoff))));
}

void describe_fit_check(const CutoffFit& fit, Document& document) {
  constexpr std::size_t kMostRows = 100;
  const std::string warning = shape_warning(fit);
  if (!fit.table.test.empty())
    document.emplace_back(Heading{"The curves" + common::of_test(fit.table.test)});
  document.emplace_back(Paragraph{
      warning.empty() ? "No clear gap was found between the counts and the fitted curves. Small "
                        "studies, and those with few cut-offs, can hide a wrong shape."
                      : warning});
  std::vector<std::size_t> order(fit.fitted.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return any_fails(fit.fitted[i]); });
  Table table{
      fmt::format("Where each one's positives lie furthest from its own fitted curves{}. The "
                  "results table has every count.",
                  order.size() > kMostRows ? fmt::format(", for the first {}", kMostRows) : ""),
      {fit.table.is_from_marker ? "Centre" : "Study", "Rows",
       fmt::format("At {}", cutoff_word(fit)), "Of patients", "Observed", "Fitted", "Fits"},
      {gap_row("All, summed", fit.fitted_totals)}};
  order.resize(std::min(order.size(), kMostRows));
  for (const std::size_t i : order)
    table.rows.push_back(gap_row(fit.table.studies[i].label, fit.fitted[i]));
  document.emplace_back(std::move(table));
}

std::vector<std::string> CutoffFinding::notes() const { return all_notes(result()); }

std::vector<std::string> LocalAtCutoffFinding::notes() const {
  std::vector<std::string> all = all_notes(result());
  for (const CutoffFit& fit : result().fits) {
    if (std::string failure = sampled(fit).failure; !failure.empty())
      all.push_back(std::move(failure));
  }
  return all;
}

}  // namespace metabenefit::analyses::cutoffs
