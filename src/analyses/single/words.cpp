#include <fmt/format.h>

#include <set>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/single/finding.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::single {

using text::in_quotes;
using text::percent_with_interval;
using text::with_interval;

namespace {

constexpr std::string_view kVickers =
    "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction "
    "models. Med Decis Making 2006;26:565-574.";

template <class Point>
std::vector<Point> landmarks_of(const std::vector<Point>& points, double prevalence) {
  std::vector<double> thresholds;
  thresholds.reserve(points.size());
  for (const Point& point : points) thresholds.push_back(point.threshold);
  std::vector<Point> shown;
  for (const std::size_t i :
       benefit::landmark_places(thresholds, prevalence < data::patients::kRareCondition))
    shown.push_back(points[i]);
  return shown;
}

// Where an interval lies wholly above 0, and wholly below.
template <class Point, class Gain>
std::string sides_sentence(const std::vector<Point>& points, const Gain& gain,
                           const std::string& above, const std::string& below) {
  std::set<double> all;
  std::array<std::set<double>, 2> sides;
  for (const Point& point : points) {
    all.insert(point.threshold);
    const Interval interval = gain(point);
    if (interval.lower > 0) sides[0].insert(point.threshold);
    if (interval.upper < 0) sides[1].insert(point.threshold);
  }
  std::vector<std::string> parts;
  for (std::size_t side = 0; side < 2; ++side) {
    if (sides[side].empty()) continue;
    parts.push_back(fmt::format("{} at {} {}", side == 0 ? above : below,
                                sides[side].size() > 1 ? "thresholds" : "threshold",
                                text::listed_runs(sides[side], all)));
  }
  if (parts.empty()) return "In this setting, no threshold shows a difference beyond chance.";
  return fmt::format("In this setting, {}, judged by the 95% interval at each threshold.{}",
                     fmt::join(parts, "; and "),
                     sides[0].size() + sides[1].size() < all.size()
                         ? " At the others, chance could explain the difference."
                         : "");
}

std::string caveat_of(const CentreCurve& curve, bool is_alone) {
  std::string words = fmt::format(
      "This is one {}, {}, so it tells nothing of other settings, where the test may do better or "
      "worse.",
      curve.per_threshold ? "centre" : "study", in_quotes(curve.centre.label));
  if (is_alone && curve.per_threshold) {
    words += fmt::format(" If the patients come from several centres, name that column with {}.",
                         text::option("centre"));
  }
  return words;
}

std::string curve_sentences(const CentreCurve& curve) {
  return sides_sentence(
      curve.points,
      [](const ObservedBenefit& x) {
        return Interval{std::min(x.test.lower, x.difference.lower),
                        std::min(x.test.upper, x.difference.upper)};
      },
      "testing beat both treating all and treating none",
      "testing did worse than treating all or none");
}

std::string doubts_of(const CentreCurve& curve) {
  std::string words;
  if (curve.centre.case_control)
    words += " It is a case-control study, so accuracy is likely to be overstated.";
  if (curve.known_prevalence)
    words += " Its sensitivity and specificity are assumed to hold at this prevalence.";
  return words;
}

Heading heading_of(const CentreCurve& curve) {
  return {fmt::format(
      "Net benefit{}{}: {}", common::of_test(curve.test),
      benefit::where_phrase({curve.known_prevalence}),
      common::data_phrase(
          {curve.test,
           curve.per_threshold ? std::optional(curve.points[0].threshold) : std::nullopt,
           {curve.centre}}))};
}

void describe_curve(const CentreCurve& curve, const BenefitOptions& options, Document& document) {
  if (const double harm = options.harm_of(curve.test); harm > 0) {
    document.emplace_back(Paragraph{
        fmt::format("A harm of {} per patient tested is taken off the test's net benefit.", harm)});
  }
  const int decimals = text::benefit_decimals(curve.prevalence.value);
  Table rates{curve.known_prevalence
                  ? ""
                  : "The prevalence is " + percent_with_interval(curve.prevalence) + ".",
              {"Threshold", "Sensitivity (95% CI)", "Specificity (95% CI)"}};
  Table benefits{
      "Net benefit is true positives per patient, less weighted false positives. Relative utility "
      "is the share that the test gives of what a perfect one would gain.",
      {"Threshold", "Test (95% CI)", "Treat all", "Relative utility (95% CI)"}};
  for (const ObservedBenefit& x : landmarks_of(curve.points, curve.prevalence.value)) {
    if (curve.per_threshold || rates.rows.empty()) {
      rates.rows.push_back({curve.per_threshold ? fmt::to_string(x.threshold) : "any",
                            percent_with_interval(x.sensitivity),
                            percent_with_interval(x.specificity)});
    }
    benefits.rows.push_back({fmt::to_string(x.threshold), with_interval(x.test, decimals),
                             text::fixed(x.treat_all.value, decimals),
                             with_interval(x.relative_utility, 2)});
  }
  document.emplace_back(std::move(rates));
  document.emplace_back(std::move(benefits));
}

Heading heading_of(const CentreContrast& contrast) {
  return {fmt::format("{} minus {}{}, in the same patients", in_quotes(contrast.tests[0]),
                      in_quotes(contrast.tests[1]),
                      benefit::where_phrase({contrast.known_prevalence}))};
}

Paragraph contrast_sentences(const CentreContrast& contrast) {
  const auto higher = [&](std::size_t i) {
    return in_quotes(contrast.tests[i]) + " had the higher net benefit";
  };
  return {sides_sentence(
              contrast.points,
              [](const CentreContrast::Point& x) {
                return Interval{x.net_benefit.lower, x.net_benefit.upper};
              },
              higher(0), higher(1)) +
          " This tells nothing of other settings."};
}

Table contrast_table(const CentreContrast& contrast, double prevalence) {
  Table table{"Differences, with 95% intervals:",
              {"Threshold", "Net benefit", "Sensitivity", "Specificity"}};
  for (const CentreContrast::Point& x : landmarks_of(contrast.points, prevalence)) {
    table.rows.push_back({fmt::to_string(x.threshold),
                          with_interval(x.net_benefit, text::benefit_decimals(prevalence)),
                          with_interval(x.sensitivity, 2), with_interval(x.specificity, 2)});
  }
  return table;
}

}  // namespace

void SingleCentreFinding::describe(output::document::Outline& outline) const {
  Document& details = outline[benefit::kBenefitTopic];
  const auto answer = [&](const std::initializer_list<Block>& blocks) {
    if (!answers_) return;
    Document& document = outline[output::document::kAnswer];
    document.insert(document.end(), blocks);
  };
  for (const CentreCurve& curve : result().curves) {
    const Paragraph caveat{caveat_of(curve, is_alone_) + doubts_of(curve)};
    const Paragraph finding{curve_sentences(curve)};
    answer({heading_of(curve), caveat, finding});
    details.insert(details.end(), {heading_of(curve), caveat});
    describe_curve(curve, result().options, details);
    details.emplace_back(finding);
  }
  for (const CentreContrast& contrast : result().contrasts) {
    const double prevalence =
        contrast.known_prevalence.value_or(result().curves[0].prevalence.value);
    answer({heading_of(contrast), contrast_sentences(contrast)});
    details.insert(details.end(), {heading_of(contrast), contrast_table(contrast, prevalence),
                                   contrast_sentences(contrast)});
  }
}

void SingleCentreFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(fmt::format(
      "For a test with a single study or centre, net benefit was that observed there {}, which "
      "tells nothing of other settings. Its 95% intervals came from Jeffreys's beta posteriors of "
      "prevalence, sensitivity and specificity{}.",
      methods.cite(kVickers),
      result().contrasts.empty() ? ""
                                 : ", and those of paired differences from Dirichlet posteriors of "
                                   "the patients on whom two "
                                   "models disagreed"));
  methods.add(benefit::relative_utility_sentence(methods));
}

}  // namespace metabenefit::analyses::single
