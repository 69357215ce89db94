#pragma once

#include <string>
#include <vector>

#include "metabenefit/compare.hpp"
#include "metabenefit/figure.hpp"

// How each policy looks, in every figure of a comparison. Policies are places in `Contest::p_best`.
namespace metabenefit::analyses::compare {

/// More tests than this cannot all be told apart where their lines cross.
inline constexpr std::size_t kMostFeatured = 6;
inline constexpr Style kBackground{"#B4B4B4", 1};

/// For a line. Tests of one colour differ in both stroke and shape.
Style policy_style(const Comparison& comparison, std::size_t policy);
/// For a point that looks as large as a circle of this radius.
Style policy_mark(const Comparison& comparison, std::size_t policy, double radius);

/// Every policy's name, at most about `width` pixels wide, and no two alike.
std::vector<std::string> policy_labels(const Comparison& comparison, double width = 230);

/// All of a few tests, or those of many that come nearest to being the best at some threshold. They
/// are ranked as at the threshold in focus.
std::vector<std::size_t> featured_tests(const Comparison& comparison, const ComparisonCurve& curve);

/// "“A” and “B”" or "5 tests".
std::string rivals_phrase(const Comparison& comparison);
/// " at care=primary in your setting", as far as it applies.
std::string place_phrase(const Comparison& comparison, const Assumption& assumption);

}  // namespace metabenefit::analyses::compare
