#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "data/text.hpp"
#include "report/benefit_words.hpp"
#include "report/phrases.hpp"

namespace metabenefit {
namespace {

std::string thousand_sentence(const CurvePoint& point) {
  const Counts n = per_thousand(point.outlook->summary);
  const std::optional<double> threshold = point.per_threshold().risk_threshold;
  return fmt::format(
      "Of 1,000 patients{}{}, about {} have the condition. The test finds {} of them and misses "
      "{}. Of the other {}, it raises a false alarm in {}.",
      point.outlook->is_typical() ? " in a typical setting" : where_phrase(*point.outlook),
      threshold ? fmt::format(", with risks of {} or more counted as positive", *threshold) : "",
      n.diseased(), n.tp, n.fn, n.healthy(), n.fp);
}

std::string threshold_sentence(const CurvePoint& point) {
  const double threshold = point.threshold();
  const bool all_is_better = point.summary().treat_all.value > 0;
  const double gain =
      1000 * (all_is_better ? point.summary().difference : point.summary().test).value;
  return fmt::format(
      "The threshold is your choice: the risk above which you would treat. At {}, you would treat "
      "{} people needlessly to catch one case. There, testing is on average {} than treating {} by "
      "the worth of {} cases found per 1,000 patients, and the chance that it is the best of the "
      "three policies is {}.",
      threshold, needless_per_case(threshold), gain < 0 ? "worse" : "better",
      all_is_better ? "everyone" : "no one", fixed(std::abs(gain), std::abs(gain) < 10 ? 1 : 0),
      chance(point.p_useful()));
}

void describe_answer(const TestCurves& test, const BenefitOptions& options, Document& document) {
  if (test.curves.empty()) return;
  const Curve& curve = test.nearest_to_user();
  const CurvePoint point = focus(curve, options);
  document.emplace_back(Heading{
      fmt::format("{}{}: {}", test.table().test.empty() ? "The test" : in_quotes(test.table().test),
                  where_phrase(*point.outlook), data_phrase(test.table()))});
  document.emplace_back(Paragraph{verdict_words(test, curve)});
  document.emplace_back(Paragraph{threshold_sentence(point)});
  document.emplace_back(Paragraph{thousand_sentence(point)});
}

const char* verdict_name(double p_useful) {
  constexpr std::array kNames{"not advised", "depends", "recommended"};
  return kNames[static_cast<std::size_t>(verdict(p_useful))];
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
      if (verdict(a.p_useful()) != verdict(b.p_useful())) changed.insert(a.threshold());
      if (std::none_of(shown.begin(), shown.end(),
                       [&](auto& x) { return x.threshold() == a.threshold(); }))
        continue;
      const auto useful = [](const CurvePoint& x) {
        return fmt::format("{} ({})", chance(x.p_useful()), verdict_name(x.p_useful()));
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
  for (const TestCurves& test :
       results.benefit ? curves_by_test(*results.benefit) : std::vector<TestCurves>()) {
    describe_answer(test, results.benefit->options, document);
  }
  if (results.comparison && !results.comparison->curves[0].points.empty()) {
    document.emplace_back(Heading{"Head to head"});
    document.emplace_back(
        Paragraph{comparison_verdict(*results.comparison, results.comparison->curves[0])});
  }
  if (results.benefit) return;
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
