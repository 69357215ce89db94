#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/basis.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/common/sampled.hpp"
#include "metabenefit/compare.hpp"
#include "metabenefit/cutoffs.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::benefit {

using text::fixed;
using text::percent_with_interval;

namespace {

Table local_rates_table(const Performance& x) {
  return {"",
          {"", "Estimate (95% CrI)"},
          {{"Prevalence", percent_with_interval(x.prevalence)},
           {"Sensitivity", percent_with_interval(x.sensitivity)},
           {"Specificity", percent_with_interval(x.specificity)},
           {"Positive predictive value", percent_with_interval(x.ppv)},
           {"Negative predictive value", percent_with_interval(x.npv)},
           {"Positive likelihood ratio", text::ratio_with_interval(x.lr_positive)},
           {"Negative likelihood ratio", text::ratio_with_interval(x.lr_negative)}}};
}

Table rates_table(const Outlook& outlook) {
  if (outlook.local) return local_rates_table(outlook.summary);
  Table table{"", {"", "On average (95% CrI)", "In a new setting (95% PI)"}};
  const auto add = [&](const char* name, Estimate Performance::*rate) {
    table.rows.push_back({name, percent_with_interval(outlook.summary.*rate),
                          percent_with_interval(outlook.new_setting.*rate)});
  };
  if (!outlook.known_prevalence) add("Prevalence", &Performance::prevalence);
  add("Sensitivity", &Performance::sensitivity);
  add("Specificity", &Performance::specificity);
  return table;
}

Table rates_by_threshold(const Curve& curve) {
  Table table{"", {"Threshold", "Sensitivity (95% CrI)", "Specificity (95% CrI)"}};
  for (const CurvePoint& point : landmarks(curve)) {
    const Performance& summary = point.outlook->summary;
    table.rows.push_back({fmt::to_string(point.threshold()),
                          percent_with_interval(summary.sensitivity),
                          percent_with_interval(summary.specificity)});
  }
  return table;
}

Table benefit_table(const Curve& curve) {
  Table table{
      "Net benefit is true positives per patient, less weighted false positives. To treat from a "
      "risk threshold of 0.1 is to treat 9 needlessly per case found.",
      {"Threshold", "Test (95% CrI)", "Treat all", "New setting (95% PI)", "P(useful)"}};
  const int decimals = text::benefit_decimals(curve[0].outlook->summary.prevalence.value);
  for (const CurvePoint& point : landmarks(curve)) {
    const Estimate& next = point.new_setting().test;
    table.rows.push_back(
        {fmt::to_string(point.threshold()), text::with_interval(point.summary().test, decimals),
         fixed(point.summary().treat_all.value, decimals),
         fmt::format("{} to {}", fixed(next.lower, decimals), fixed(next.upper, decimals)),
         point.fit->same_as == SameAs::neither ? chance(point.p_useful()) : "0%"});
  }
  const Outlook& outlook = *curve[0].outlook;
  if (!outlook.is_typical()) table.caption.clear();
  if (outlook.local) table.drop_column(3);
  return table;
}

void describe_test(const TestCurves& test, const BenefitResult& result, Document& document) {
  document.emplace_back(Heading{fmt::format("Net benefit{}: {}", common::of_test(test.table().test),
                                            data_phrase(test.table(), result.options))});
  if (result.options.reference.is_imperfect()) {
    document.emplace_back(Paragraph{
        "These results are for the true condition, allowing for the reference's errors."});
  }
  if (const double harm = result.options.harm_of(test.table().test); harm > 0) {
    document.emplace_back(Paragraph{
        fmt::format("A harm of {} per patient tested is taken off the test's net benefit.", harm)});
  }
  for (const Curve& curve : test.curves) {
    if (const std::optional<double> known = curve[0].outlook->known_prevalence) {
      document.emplace_back(Heading{"Where the prevalence is " + text::percent(*known)});
    }
    if (curve[0].outlook->local) document.emplace_back(Heading{"In your setting"});
    const std::string subject =
        common::of_test(test.table().test) + where_phrase(*curve[0].outlook);
    Table rates = test.fits.size() > 1 ? rates_by_threshold(curve) : rates_table(*curve[0].outlook);
    rates.title = "Accuracy" + subject + ", from the model of net benefit";
    document.emplace_back(std::move(rates));
    Table benefits = benefit_table(curve);
    benefits.title = "Net benefit" + subject + " by risk threshold";
    document.emplace_back(std::move(benefits));
    // The default text fits one screen, so at an example threshold this is left to the answer.
    if (!result.focus_is_example())
      document.emplace_back(utility_words(point_near(curve, result.focus())));
    document.emplace_back(verdict_words(test, curve));
  }
  // Predictions for cut-offs share one fit, which is described once.
  if (test.fits[0]->cutoff) return;
  std::vector<output::SampledFit> fits;
  for (const BenefitFit* fit : test.fits) fits.push_back(sampled(*fit));
  common::describe_convergence(fits, document);
}

}  // namespace

std::string chance(double probability) {
  if (probability < 0.005) return "<1%";
  if (probability >= 0.995) return ">99%";
  const double points = 100 * probability;
  if (verdict(std::round(points) / 100) == verdict(probability)) return fixed(points, 0) + "%";
  return fixed((points > 50 ? std::floor(10 * points) : std::ceil(10 * points)) / 10, 1) + "%";
}

Paragraph utility_words(const CurvePoint& point) {
  const Estimate& next = point.new_setting().relative_utility;
  return {
      fmt::format("Relative utility at threshold {} is {}{}. At 1 the test would be perfect, and "
                  "at 0 no better "
                  "than the better of treating all and treating none.",
                  point.threshold(), text::with_interval(point.summary().relative_utility, 2),
                  point.outlook->local ? ""
                                       : fmt::format(", and in a new setting {} to {}",
                                                     fixed(next.lower, 2), fixed(next.upper, 2))),
      Paragraph::Kind::detail};
}

std::string data_phrase(const StudyTable& table, const BenefitOptions& options) {
  return common::data_phrase(table) + (options.reference.is_imperfect() ? " by the reference" : "");
}

std::string verdict_name(Verdict verdict) {
  if (verdict == Verdict::depends) return "depends on the setting";
  return verdict == Verdict::recommend ? "likely to help" : "unlikely to help";
}

std::string chance_with_verdict(double p_useful) {
  return fmt::format("{} ({})", chance(p_useful), verdict_name(verdict(p_useful)));
}

std::string thresholds_phrase(const std::set<double>& some, const TestCurves& test) {
  return fmt::format("{} {}", some.size() > 1 ? "thresholds" : "threshold",
                     text::listed_runs(some, test.thresholds));
}

Paragraph with_caveat(const std::string& verdict, const std::string& caveat) {
  return {.text = verdict + " " + caveat, .caveat_from = verdict.size() + 1};
}

Paragraph verdict_words(const TestCurves& test, const Curve& curve) {
  const std::set<double> useful = TestCurves::where(curve, Verdict::recommend);
  const std::set<double> useless = TestCurves::where(curve, Verdict::advise_against);
  const std::set<double> open = TestCurves::where(curve, Verdict::depends);
  std::vector<std::string> sentences;
  const Outlook& outlook = *curve[0].outlook;
  const std::string chance_that = fmt::format(
      "the chance that testing beats both treating all and treating none in {} setting, P(useful),",
      outlook.local ? "your" : "a new");
  const bool reaches_cut = std::any_of(curve.begin(), curve.end(), [](const CurvePoint& point) {
    return verdict(point.p_useful()) == Verdict::recommend;
  });
  if (!useful.empty()) {
    sentences.push_back(fmt::format("Likely to help at {}: {} is 90% or more.",
                                    thresholds_phrase(useful, test), chance_that));
  } else {
    sentences.push_back(fmt::format(
        "At no {}threshold {} {} 90%.", test.thresholds.size() > 10 ? "" : "given ",
        reaches_cut ? "is" : "does", chance_that + (reaches_cut ? " clearly above" : " reach")));
  }
  if (!useless.empty()) {
    sentences.push_back(fmt::format("Unlikely to help at {}: it is 10% or less.",
                                    thresholds_phrase(useless, test)));
  }
  if (!open.empty()) {
    sentences.push_back(fmt::format("At {} it {}.", thresholds_phrase(open, test),
                                    outlook.local ? "is uncertain" : "depends on the setting"));
  }
  // A risk model's middle threshold shows its coding better than its lowest does.
  const BenefitFit& fit = *curve[curve.size() / 2].fit;
  return with_caveat(fmt::format("{}", fmt::join(sentences, " ")),
                     basis_sentence(fit.table, outlook, fit.doubts, fit.references));
}

void describe_benefit(const BenefitResult& result, Document& document) {
  for (const TestCurves& test : curves_by_test(result)) describe_test(test, result, document);
}

void BenefitFinding::describe(output::document::Outline& outline) const {
  if (answers_) describe_answers(result(), outline[output::document::kAnswer]);
  // Beside a comparison that answers, the separate fits are only for the record.
  const Results& all = outline.results();
  if (!answers_ && all.find<Comparison>() != nullptr && all.find<CutoffResult>() == nullptr) {
    outline.open({kBenefitTopic.name, "Net benefit of each test, fitted alone", kBenefitTopic.place,
                  kBenefitTopic.shown, true});
  }
  describe_benefit(result(), outline[kBenefitTopic]);
  describe_where_useful(result(), outline[kWhereTopic]);
  outline.open(kPriorsTopic);
}

}  // namespace metabenefit::analyses::benefit
