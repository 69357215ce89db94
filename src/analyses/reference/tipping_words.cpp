#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/benefit/verdicts.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/reference/finding.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::reference {
namespace {

constexpr std::array<std::string_view, 2> kAxisNames{"sensitivity", "specificity"};

// To the nearest point, or to one significant digit of a smaller error.
std::string about_percent(double share) {
  const double errors = std::max(100 * (1 - share), 1e-3);
  return text::fixed(100 * share, std::max(0, -static_cast<int>(std::floor(std::log10(errors))))) +
         "%";
}

std::string verdict_in(const Tipping& grid, Verdict found) {
  return text::in_quotes(
      found == Verdict::depends && grid.setting.local ? "uncertain" : benefit::verdict_name(found));
}

bool has_gaps(const Tipping& grid, std::size_t threshold) {
  return std::any_of(grid.p_useful[threshold].begin(), grid.p_useful[threshold].end(),
                     [](const Estimate& x) { return std::isnan(x.value); });
}

std::string change_words(const Tipping& grid, std::size_t threshold) {
  std::vector<std::string> changes;
  for (const std::size_t axis : {0U, 1U}) {
    if (const std::optional<TippingPoint> point = grid.along(axis, threshold)) {
      changes.push_back(fmt::format("{} if the reference's {} is below about {}",
                                    verdict_in(grid, point->verdict), kAxisNames[axis],
                                    about_percent(point->accuracy[axis])));
    }
  }
  if (!changes.empty())
    return fmt::format("It becomes {}, with no other errors.", fmt::join(changes, ", or "));
  if (const std::optional<TippingPoint> point = grid.nearest(threshold)) {
    return fmt::format(
        "It takes both kinds of error to change that: with a reference of sensitivity {} and "
        "specificity {}, it becomes {}.",
        plain_percent(point->accuracy[0]), plain_percent(point->accuracy[1]),
        verdict_in(grid, point->verdict));
  }
  if (has_gaps(grid, threshold))
    return "No reference that could be fitted changes it, but some in the table could not be.";
  return fmt::format(
      "No reference changes it, down to a sensitivity of {} and a specificity of {}.",
      plain_percent(grid.axes[0].levels.back()), plain_percent(grid.axes[1].levels.back()));
}

// The ordinary fit has other priors for the means, which can tip a verdict that is on its border.
const Estimate* ordinary_chance(const Tipping& grid, std::size_t threshold,
                                const Results& results) {
  const BenefitResult& ordinary = *results.find<BenefitResult>();
  if (ordinary.options.reference.is_imperfect()) return nullptr;
  for (const benefit::TestCurves& test : benefit::curves_by_test(ordinary)) {
    if (test.table().test != grid.subject.test || test.curves.empty()) continue;
    return &benefit::point_near(test.asked()[0], grid.thresholds[threshold]).new_setting().p_useful;
  }
  return nullptr;
}

std::string tipping_words(const Tipping& grid, std::size_t threshold, const Results& results) {
  const double perfect = grid.at(threshold, {0, 0}).value;
  const std::string start = fmt::format(
      "At threshold {} and with a perfect reference, the verdict{}{}", grid.thresholds[threshold],
      common::of_test(grid.subject.test), benefit::where_phrase(grid.setting));
  if (std::isnan(perfect)) return start + " could not be found, so there is no tipping point.";
  const Estimate* ordinary = ordinary_chance(grid, threshold, results);
  if (ordinary != nullptr && verdict(ordinary->value) != verdict(perfect)) {
    return fmt::format(
        "{} is on its border already: P(useful) is {}, and {} under the priors of the model that "
        "allows for errors. Any error of the reference could tip it.",
        start, benefit::chance(ordinary->value), benefit::chance(perfect));
  }
  return fmt::format("{} is {}. {}", start, verdict_in(grid, verdict(perfect)),
                     change_words(grid, threshold));
}

Table tipping_table(const Tipping& grid, std::size_t threshold) {
  const Rate& dependence = grid.dependence;
  Table table{
      fmt::format(
          "P(useful) at threshold {}, by the reference's sensitivity (down) and specificity "
          "(across), with {}. Each is good to about two points{}.",
          grid.thresholds[threshold],
          dependence.range().upper == 0 ? "errors that are independent of the test's"
                                        : "a dependence of " + dependence.text(),
          has_gaps(grid, threshold) ? "; a dash marks a fit that gave no verdict" : ""),
      {""}};
  for (const double level : grid.axes[1].levels) table.header.push_back(plain_percent(level));
  for (std::size_t i = 0; i < grid.axes[0].levels.size(); ++i) {
    table.rows.push_back({plain_percent(grid.axes[0].levels[i])});
    for (std::size_t j = 0; j < grid.axes[1].levels.size(); ++j) {
      const double chance = grid.at(threshold, {i, j}).value;
      table.rows.back().push_back(std::isnan(chance) ? "-" : benefit::chance(chance));
    }
  }
  return table;
}

// Where the curve has more thresholds than tables.
std::string curve_words(const Tipping& grid) {
  if (grid.shown.size() == grid.thresholds.size() || has_gaps(grid, 0)) return {};
  const std::set<double> all(grid.thresholds.begin(), grid.thresholds.end());
  std::vector<std::string> parts;
  for (const Verdict wanted : {Verdict::recommend, Verdict::advise_against}) {
    benefit::Chances worst;
    for (std::size_t t = 0; t < grid.thresholds.size(); ++t) {
      const auto [least, most] =
          std::minmax_element(grid.p_useful[t].begin(), grid.p_useful[t].end(),
                              [](auto& a, auto& b) { return a.value < b.value; });
      worst.emplace_back(grid.thresholds[t], wanted == Verdict::recommend ? *least : *most);
    }
    const std::set<double> places = benefit::places_with(wanted, worst);
    parts.push_back(fmt::format(
        "{} at {}", benefit::verdict_name(wanted),
        places.empty()
            ? "no threshold"
            : (places.size() > 1 ? "thresholds " : "threshold ") + text::listed_runs(places, all)));
  }
  return fmt::format("Under every reference that was tried, the test is {}. It is {}.", parts[0],
                     parts[1]);
}

std::string limit_words(const Tipping& grid) {
  std::vector<std::string> limits;
  for (const std::size_t axis : {0U, 1U}) {
    const TippingAxis& x = grid.axes[axis];
    if (x.ruled_out) {
      limits.push_back(fmt::format("a {} of {} or less (above all, study {})", kAxisNames[axis],
                                   plain_percent(*x.ruled_out), text::in_quotes(x.ruling_study)));
    }
  }
  if (limits.empty()) return {};
  return fmt::format(
      "Test and reference agree too well for the reference to have {}, unless they err together "
      "more; {} allows for that.",
      fmt::join(limits, ", or "), text::option("dependence"));
}

}  // namespace

void TippingFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[kTippingTopic];
  for (const Tipping& grid : result()) {
    const Heading heading{fmt::format("The tipping point{}{}", common::of_test(grid.subject.test),
                                      benefit::where_phrase(grid.setting))};
    document.emplace_back(heading);
    for (const std::size_t t : grid.shown) {
      document.emplace_back(tipping_table(grid, t));
      document.emplace_back(Paragraph{tipping_words(grid, t, outline.results())});
    }
    Document& answer = outline[output::document::kAnswer];
    answer.emplace_back(heading);
    answer.emplace_back(Paragraph{tipping_words(grid, grid.focus, outline.results())});
    for (const std::string& more : {curve_words(grid), limit_words(grid)}) {
      if (more.empty()) continue;
      document.emplace_back(Paragraph{more});
      answer.emplace_back(Paragraph{more});
    }
  }
}

void TippingFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "To find how poor the reference standard would have to be to change the verdict, a latent "
      "class form of the model, with standard logistic priors for the means, was fitted over a "
      "grid "
      "of fixed sensitivities and specificities of the reference. Values were left out where exact "
      "binomial tests showed, at the 1% level, that test and reference agreed too well for them.");
}

}  // namespace metabenefit::analyses::reference
