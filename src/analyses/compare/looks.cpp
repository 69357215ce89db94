#include "analyses/compare/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analyses/benefit/curve.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "analyses/compare/league.hpp"
#include "output/figure/kit.hpp"
#include "output/figure/layout.hpp"
#include "output/figure/lettering.hpp"

namespace metabenefit::analyses::compare {
namespace {

namespace colour = output::figure::colour;

// Mostly from the palettes of Okabe and Ito, and of Paul Tol. Vermilion and black are the
// defaults'.
constexpr std::array kTestColours{colour::kBlue, colour::kGreen, colour::kPurple, "#E69F00",
                                  "#332288",     "#56B4E9",      "#8C510A",       "#999933",
                                  "#117733",     "#CC6677"};
constexpr std::array kTestShapes{Shape::circle, Shape::square, Shape::diamond, Shape::ring,
                                 Shape::triangle};
constexpr std::array kTestStrokes{Stroke::solid, Stroke::dotted, Stroke::dashed};

std::string shortened(std::string_view name, double width) {
  return output::figure::elided(name, output::figure::font::kSmall, width);
}

// Its first word, and then from the word in which it differs from the most similar name.
std::string without_shared_words(const std::string& name, const std::vector<std::string>& all) {
  std::size_t shared = 0;
  for (const std::string& other : all) {
    const auto end = std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first;
    if (other != name) shared = std::max(shared, static_cast<std::size_t>(end - name.begin()));
  }
  const std::size_t first = name.find(' ');
  const std::size_t last = name.rfind(' ', shared);
  if (last == std::string::npos || last == first) return name;
  return name.substr(0, first) + "…" + name.substr(last + 1);
}

}  // namespace

Style policy_style(const Comparison& comparison, std::size_t policy) {
  const std::size_t tests = comparison.tests.size();
  if (policy == tests) return {colour::kVermilion, 2, 1, Stroke::dashed, Shape::triangle};
  if (policy > tests) return {colour::kInk, 1.2, 1, Stroke::solid, Shape::ring};
  const std::size_t round = policy / kTestColours.size();
  return {kTestColours[policy % kTestColours.size()], 2.2, 1,
          kTestStrokes[policy % kTestStrokes.size()],
          kTestShapes[(policy + 2 * round) % kTestShapes.size()]};
}

Style policy_mark(const Comparison& comparison, std::size_t policy, double radius) {
  Style style = policy_style(comparison, policy);
  style.size = radius * (style.shape == Shape::diamond  ? 1.4
                         : style.shape == Shape::square ? 0.88
                                                        : 1);
  return style;
}

std::vector<std::string> policy_labels(const Comparison& comparison, double width) {
  const std::size_t tests = comparison.tests.size();
  std::vector<std::string> labels;
  for (std::size_t policy = 0; policy < tests + 2; ++policy)
    labels.push_back(shortened(policy_name(comparison, policy), width));
  const auto clashing = [&] {
    std::vector<std::size_t> found;
    for (std::size_t test = 0; test < tests; ++test) {
      if (std::count(labels.begin(), labels.end(), labels[test]) > 1) found.push_back(test);
    }
    return found;
  };
  for (const std::size_t test : clashing())
    labels[test] = shortened(without_shared_words(comparison.tests[test], comparison.tests), width);
  for (const std::size_t test : clashing()) labels[test] += fmt::format(" (test {})", test + 1);
  return labels;
}

std::vector<std::size_t> featured_tests(const Comparison& comparison,
                                        const ComparisonCurve& curve) {
  std::vector<std::size_t> ranked = ranking(focus_point(comparison, curve));
  if (ranked.size() <= kMostFeatured) return ranked;
  // Being the best choice somewhere counts for more than any chance.
  std::vector<double> claims(ranked.size());
  claims[ranked[0]] = 3;
  for (const ComparisonPoint& point : curve.points) {
    const std::size_t best = contest::best_policy(point.new_setting);
    for (const std::size_t test : ranked) {
      claims[test] =
          std::max(claims[test], point.new_setting.p_best[test].value + (test == best ? 1 : 0));
    }
  }
  std::vector<std::size_t> by_claim = ranked;
  std::stable_sort(by_claim.begin(), by_claim.end(),
                   [&](auto a, auto b) { return claims[a] > claims[b]; });
  by_claim.resize(kMostFeatured - 1);
  std::vector<std::size_t> featured = ranked;
  std::erase_if(featured, [&](std::size_t test) {
    return std::count(by_claim.begin(), by_claim.end(), test) == 0;
  });
  return featured;
}

std::string rivals_phrase(const Comparison& comparison) {
  const std::size_t tests = comparison.tests.size();
  if (tests > 2)
    return fmt::format("{} {}", tests, comparison.settings.risk_threshold ? "models" : "tests");
  const std::vector<std::string> labels = policy_labels(comparison);
  return fmt::format("“{}” and “{}”", labels[0], labels[1]);
}

std::string place_phrase(const Comparison& comparison, const Assumption& assumption) {
  return (comparison.at.empty() ? "" : " at " + comparison.at) + benefit::where_phrase(assumption);
}

}  // namespace metabenefit::analyses::compare
