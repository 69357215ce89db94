#include "data/cautions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace metabenefit::data {
namespace {

/// True positives beyond those of guessing, with their variance (Mantel and Haenszel).
struct Excess {
  double value = 0;
  double variance = 0;

  void add(const Counts& n) {
    if (n.patients() < 2) return;
    const auto size = static_cast<double>(n.patients());
    const auto diseased = static_cast<double>(n.diseased());
    const double positive = static_cast<double>(n.tp + n.fp) / size;
    value += static_cast<double>(n.tp) - diseased * positive;
    variance += diseased * (size - diseased) * positive * (1 - positive) / (size - 1);
  }
  [[nodiscard]] double z() const { return variance > 0 ? value / std::sqrt(variance) : 0; }
};

double z_against_guessing(const StudyTable& table) {
  Excess excess;
  for (const Study& study : table.studies) excess.add(study.counts);
  return excess.z();
}

void note_reversed_table(const StudyTable& table, std::vector<std::string>& notes) {
  const std::string test = table.test.empty() ? "The test" : text::in_quotes(table.test);
  if (is_below_chance(table)) {
    notes.push_back(
        test +
        " does worse than guessing, which usually means reversed coding. Check that positive and "
        "negative results, or the two outcomes, are not swapped.");
    return;
  }
  // Among thousands of studies of a useless test, chance would give about one.
  constexpr double kLoneStudy = -3.5;
  std::vector<std::string> labels;
  for (const Study& study : table.studies) {
    if (z_against_guessing({.studies = {{"", study.counts}}}) < kLoneStudy)
      labels.push_back(text::in_quotes(study.label));
  }
  if (labels.empty()) return;
  notes.push_back(
      fmt::format("{} does far worse than guessing in {}. Check for reversed coding there.", test,
                  text::listed(labels)));
}

}  // namespace

void note_separation(const std::string& group, const Counts& total,
                     std::vector<std::string>& notes) {
  const auto check = [&](std::int64_t cell, std::int64_t size, const char* name, const char* rate) {
    if (cell > 0 || size == 0) return;
    notes.push_back(
        fmt::format("No study of {} has a {}, so its comparison in {} rests on separation: the "
                    "data cannot show how large the difference in logits is.",
                    group, name, rate));
  };
  check(total.fn, total.diseased(), "false negative", "sensitivity");
  check(total.tp, total.diseased(), "true positive", "sensitivity");
  check(total.fp, total.healthy(), "false positive", "specificity");
  check(total.tn, total.healthy(), "true negative", "specificity");
}

bool is_below_chance(const StudyTable& table) {
  constexpr double kOneSided5Percent = -1.645;
  return z_against_guessing(table) < kOneSided5Percent;
}

void note_reversed_coding(const Evidence& evidence, std::vector<std::string>& notes) {
  // A risk model is judged at the threshold that tells most.
  const auto tells_less = [](const StudyTable& a, const StudyTable& b) {
    return std::abs(z_against_guessing(a)) < std::abs(z_against_guessing(b));
  };
  for (auto first = evidence.tables.begin(); first != evidence.tables.end();) {
    const auto end =
        std::find_if(first, evidence.tables.end(), [&](auto& x) { return x.test != first->test; });
    note_reversed_table(*std::max_element(first, end, tells_less), notes);
    first = end;
  }
  for (const CutoffTable& table : evidence.cutoff_tables)
    note_reversed_table(
        {.test = table.test, .studies = {table.studies.begin(), table.studies.end()}}, notes);
}

void note_contradiction(Interval positive_rate, Interval prevalence,
                        std::vector<std::string>& notes) {
  if (prevalence.lower <= positive_rate.upper) return;
  notes.push_back(fmt::format(
      "Your two numbers pull against each other: more patients have the condition (at least "
      "{:.1f}%) than test positive (at most {:.1f}%), so sensitivity could be at most {:.0f}%. "
      "Check that both describe the same patients, and are not swapped.",
      100 * prevalence.lower, 100 * positive_rate.upper,
      100 * positive_rate.upper / prevalence.lower));
}

bool is_at_high_risk_of_bias(const Study& study) { return study.quality.find('h') < kBiasDomains; }

}  // namespace metabenefit::data
