// What the analysis can say on each GRADE domain. It judges none of them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/grade/finding.hpp"
#include "text/format.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::grade {
namespace {

// Deeks' test has little power with fewer.
constexpr std::size_t kStudiesForFunnel = 10;

std::string studies_phrase(std::size_t studies) {
  return text::counted(studies, "study", "studies");
}

std::string ratings_evidence(const Ratings& ratings, const TestSummary& test,
                             std::string_view high) {
  if (ratings.unrated.studies == test.table.studies.size()) return "Not rated in the data.";
  const auto& [all, diseased, healthy] = ratings.high.patients;
  std::string text = ratings.high.studies == 0
                         ? fmt::format("There is no study {}.", high)
                         : fmt::format(
                               "{} of patients are in {} {}: {} of those with the condition, and "
                               "{} of those without.",
                               text::percent(all), studies_phrase(ratings.high.studies), high,
                               text::percent(diseased), text::percent(healthy));
  for (const auto& [share, what] :
       {std::pair(&ratings.unclear, "Unclear"), {&ratings.unrated, "Not rated"}}) {
    if (share->studies > 0)
      text += fmt::format(" {}: {} of patients, in {}.", what, text::percent(share->patients[0]),
                          studies_phrase(share->studies));
  }
  return text;
}

std::string bias_evidence(const TestSummary& test) {
  const auto designs =
      static_cast<std::size_t>(std::ranges::count_if(test.table.studies, &Study::case_control));
  return ratings_evidence(test.ratings[0], test, "at high risk of bias") +
         (designs > 0 ? " A case-control design was used in " + studies_phrase(designs) + "." : "");
}

std::string setting_name(const Column& column) {
  if (column.known_prevalence)
    return fmt::format("at a prevalence of {:g}%", 100 * *column.known_prevalence);
  return column.local ? "in your setting" : "in a typical setting";
}

// To the digits that the tables have.
std::string range_of(const Estimate& rate) {
  const int decimals = text::percent_decimals(rate.value);
  return fmt::format("{}% to {}%", text::fixed(100 * rate.lower, decimals),
                     text::fixed(100 * rate.upper, decimals));
}

std::string inconsistency_evidence(const Column& overall) {
  return fmt::format(
      "The 95% prediction intervals {} are {} for sensitivity and {} for specificity.",
      overall.is_typical() ? "for a new setting" : setting_name(overall),
      range_of(overall.new_setting.sensitivity), range_of(overall.new_setting.specificity));
}

// The test is the best policy where its net benefit is above both 0 and that of treating all.
std::string imprecision_evidence(const TestSummary& test) {
  constexpr std::array kPhrases{"lies wholly in favour of testing", "crosses the decision to test",
                                "lies wholly against testing"};
  std::array<std::vector<std::string>, kPhrases.size()> settings;
  for (const Column& column : test.columns) {
    const Benefit& x = column.summary.curve[0];
    const bool helps = x.test.lower > 0 && x.difference.lower > 0;
    const bool harms = x.test.upper <= 0 || x.difference.upper <= 0;
    settings[helps ? 0 : harms ? 2 : 1].push_back(setting_name(column));
  }
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (settings[i].size() == test.columns.size() && settings[i].size() > 1)
      settings[i] = {"in every column"};
    if (!settings[i].empty())
      parts.push_back(fmt::format("{} {}", kPhrases[i], text::listed(settings[i])));
  }
  return fmt::format(
      "Sensitivity is {} and specificity {}. At threshold {}, the 95% credible interval of the "
      "gain "
      "over treating all or none {}.",
      text::percent_with_interval(test.overall.summary.sensitivity),
      text::percent_with_interval(test.overall.summary.specificity), test.threshold,
      fmt::join(parts, "; it "));
}

std::string funnel_evidence(const TestSummary& test) {
  if (std::isnan(test.funnel_p))
    return "Funnel-plot asymmetry was not tested: too few studies have a full table, or they are "
           "all of one size.";
  return fmt::format(
      "Deeks' test for funnel-plot asymmetry: p {}, in {}{}.", text::p_phrase(test.funnel_p),
      studies_phrase(test.funnel_studies),
      test.funnel_studies < kStudiesForFunnel ? ", which are too few to exclude it" : "");
}

}  // namespace

Table domains_table(const TestSummary& test) {
  return {.header = {"Domain", "Evidence"},
          .rows = {{"Risk of bias", bias_evidence(test)},
                   {"Indirectness", ratings_evidence(test.ratings[1], test,
                                                     "with high concern about applicability")},
                   {"Inconsistency", inconsistency_evidence(test.overall)},
                   {"Imprecision", imprecision_evidence(test)},
                   {"Publication bias",
                    test.are_centres
                        ? "Centres are not published apart, so funnel plots say nothing of it."
                        : funnel_evidence(test)}},
          .title = "Evidence on each GRADE domain" + subject_phrase(test)};
}

}  // namespace metabenefit::analyses::grade
