#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/verdicts.hpp"
#include "report/benefit_words.hpp"
#include "report/phrases.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::string patients_sentence(const CurvePoint& point, const Counts& n) {
  const std::optional<double> threshold = point.per_threshold().risk_threshold;
  return fmt::format(
      "Of {} patients{}{}, about {} have the condition. The test finds {} of them and misses {}. "
      "Of "
      "the other {}, it raises a false alarm in {}.",
      with_commas(n.patients()),
      point.outlook->is_typical() ? " in a typical setting" : where_phrase(*point.outlook),
      threshold ? fmt::format(", with risks of {} or more counted as positive", *threshold) : "",
      with_commas(n.diseased()), with_commas(n.tp), with_commas(n.fn), with_commas(n.healthy()),
      with_commas(n.fp));
}

std::string threshold_sentence(const CurvePoint& point, std::int64_t patients, bool is_example) {
  const double threshold = point.threshold();
  const bool all_is_better = point.summary().treat_all.value > 0;
  const double gain = static_cast<double>(patients) *
                      (all_is_better ? point.summary().difference : point.summary().test).value;
  const std::string people = needless_per_case(threshold);
  return fmt::format(
      "The threshold is your choice: the risk above which you would treat. {} {}, you would treat "
      "{} {} needlessly to catch one case. There, testing is on average {} than treating {} by the "
      "worth of {} cases found per {} patients, and the chance that it is the best of the three "
      "policies is {}.",
      is_example ? "As an example only, at" : "At", threshold, people,
      people == "1" ? "person" : "people", gain < 0 ? "worse" : "better",
      all_is_better ? "everyone" : "no one", fixed(std::abs(gain), std::abs(gain) < 10 ? 1 : 0),
      with_commas(patients), chance(point.p_useful()));
}

void describe_answers(const BenefitResult& result, Document& document) {
  for (const TestCurves& test : curves_by_test(result)) {
    const std::string& name = test.table().test;
    const std::string subject = name.empty()            ? "The test"
                                : name.starts_with('[') ? "The test " + name
                                                        : in_quotes(name);
    for (const Curve& curve : test.asked()) {
      const CurvePoint point = point_near(curve, result.focus());
      const Counts n = whole_patients(point.outlook->summary);
      document.emplace_back(Heading{fmt::format("{}{}: {}", subject, where_phrase(*point.outlook),
                                                data_phrase(test.table()))});
      document.emplace_back(Paragraph{verdict_words(test, curve)});
      document.emplace_back(
          Paragraph{threshold_sentence(point, n.patients(), result.focus_is_example())});
      document.emplace_back(Paragraph{patients_sentence(point, n)});
    }
  }
}

void describe_winner(const Comparison& comparison, Document& document) {
  for (const ComparisonCurve& curve : comparison.curves) {
    if (curve.points.empty() || (!curve.known_prevalence && comparison.curves.size() > 1)) continue;
    document.emplace_back(Heading{"Head to head" + where_phrase({curve.known_prevalence})});
    document.emplace_back(Paragraph{comparison_verdict(comparison, curve)});
  }
}

void compare_priors(const TestCurves& used, const TestCurves& other,
                    const std::array<std::string, 2>& names, Document& document) {
  const std::string subject = used.table().test.empty() ? "" : in_quotes(used.table().test) + ": ";
  if (used.curves.empty() || other.curves.empty() || used.curves.size() != other.curves.size() ||
      !std::equal(used.curves.begin(), used.curves.end(), other.curves.begin(),
                  [](auto& a, auto& b) { return a.size() == b.size(); })) {
    document.emplace_back(Paragraph{
        subject + "Not every fit converged under both priors, so they are not compared."});
    return;
  }
  for (std::size_t c = 0; c < used.curves.size(); ++c) {
    const Curve& curve = used.curves[c];
    const Curve shown = landmarks(curve);
    const int decimals = benefit_decimals(curve[0].outlook->summary.prevalence.value);
    Table table{"", {"Threshold"}};
    for (const std::string& name : names) table.header.push_back("Net benefit, " + name);
    for (const std::string& name : names) table.header.push_back("P(useful), " + name);
    std::set<double> changed;
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const CurvePoint& a = curve[i];
      const CurvePoint& b = other.curves[c][i];
      if (verdicts_differ(a.new_setting().p_useful, b.new_setting().p_useful))
        changed.insert(a.threshold());
      if (std::none_of(shown.begin(), shown.end(),
                       [&](auto& x) { return x.threshold() == a.threshold(); }))
        continue;
      const auto useful = [](const CurvePoint& x) {
        return fmt::format("{} ({})", chance(x.p_useful()), verdict_name(verdict(x.p_useful())));
      };
      table.rows.push_back({fmt::to_string(a.threshold()),
                            with_interval(a.summary().test, decimals),
                            with_interval(b.summary().test, decimals), useful(a), useful(b)});
    }
    table.caption = fmt::format("{}Under the {} prior{}, the verdict {}.", subject, names[1],
                                where_phrase(*curve[0].outlook),
                                changed.empty() ? "is the same at every threshold"
                                                : "changes at " + thresholds_phrase(changed, used));
    document.emplace_back(std::move(table));
  }
}

}  // namespace

void describe_answer(const Results& results, Document& document) {
  if (const BenefitResult* asked = results.asked_benefit()) describe_answers(*asked, document);
  if (results.comparison) describe_winner(*results.comparison, document);
  if (results.benefit) return;
  if (results.command == "report") {
    for (const std::string& omission : results.omissions)
      document.emplace_back(Paragraph{omission});
  }
  for (const auto& [fit, given] : results.pooled()) {
    if (!fit->converged) continue;
    document.emplace_back(
        Paragraph{fmt::format("In {}{}, the test{} is positive in {} of patients with the "
                              "condition, and negative in {} of those without.",
                              counted(fit->table.studies.size(), "study", "studies"),
                              given.empty() ? "" : " compatible with your setting",
                              fit->table.test.empty() ? "" : " " + in_quotes(fit->table.test),
                              percent_with_interval(fit->sensitivity.rate),
                              percent_with_interval(fit->specificity.rate))});
  }
}

void describe_other_prior(const BenefitResult& used, const BenefitResult& other,
                          Document& document) {
  const std::vector<TestCurves> first = curves_by_test(used);
  const std::vector<TestCurves> second = curves_by_test(other);
  for (std::size_t i = 0; i < first.size(); ++i) {
    compare_priors(first[i], second[i],
                   {prior_name(used.options.prior), prior_name(other.options.prior)}, document);
  }
}

}  // namespace metabenefit
