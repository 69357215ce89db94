#pragma once

#include <span>
#include <vector>

#include "analyses/benefit/setting.hpp"
#include "metabenefit/compare.hpp"

namespace metabenefit::analyses::compare::contest {

/// Every test in the same drawn settings, in the order of `Comparison::tests`.
using Field = std::span<const benefit::SettingDraws>;

/// One for each threshold of the tests' own summaries, which are of these very draws. Where pairs
/// and thresholds are many, the pairs' intervals and chances rest on fewer draws, but at least on
/// `fewest`.
std::vector<Contest> contests(Field tests, std::span<const Performance> own,
                              std::span<const RivalPair> pairs, benefit::Scope scope,
                              std::size_t fewest, numeric::Runner& runner);

/// By pair. The ratios are geometric means.
std::vector<AccuracyContrast> accuracy_contrasts(Field tests, std::span<const RivalPair> pairs,
                                                 numeric::Runner& runner);

/// For new settings that all have this prevalence.
std::vector<BestChoice> best_choices(Field tests, double prevalence,
                                     std::span<const double> thresholds);

/// By falling expected net benefit. It goes by the pairs' differences where there are any, since
/// paired models' are more precise than their own net benefits.
std::vector<std::size_t> ranked_tests(const Contest& contest);

/// The first of the highest expected net benefits, as a place in `Contest::p_best`. A test that is
/// no better than treating all or none gives way to that.
std::size_t best_policy(const Contest& contest);

}  // namespace metabenefit::analyses::compare::contest
