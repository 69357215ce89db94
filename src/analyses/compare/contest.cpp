#include "analyses/compare/contest.hpp"

#include <algorithm>

#include "analyses/benefit/formulas.hpp"

namespace metabenefit::analyses::compare {

using mcmc::Series;

Contest contest(const std::array<benefit::SettingDraws, 2>& tests, double threshold,
                benefit::Scope scope, mcmc::Summariser& summarise) {
  const std::size_t count = tests[0].tp.size();
  std::array<Series, 2> benefit;
  std::array<Series, 2> over_all;
  Contest result;
  for (std::size_t test = 0; test < 2; ++test) {
    result.tests[test] = summarise(tests[test].net_benefit(threshold, benefit[test]));
    tests[test].gain_over_treating_all(threshold, over_all[test]);
  }
  result.treat_all = benefit::treat_all_benefit(summarise(tests[0].prevalence), threshold);
  Series values(count);
  std::transform(benefit[0].begin(), benefit[0].end(), benefit[1].begin(), values.begin(),
                 std::minus());
  result.difference = summarise(values);
  if (scope == benefit::Scope::summary) return result;

  const auto chance = [&](const auto& event) {
    for (std::size_t i = 0; i < count; ++i) values[i] = event(i);
    return summarise.mean(values);
  };
  const auto useful = [&](std::size_t test, std::size_t i) {
    return benefit[test][i] > 0 && over_all[test][i] > 0;
  };
  for (std::size_t test = 0; test < 2; ++test) {
    const Series& own = benefit[test];
    const Series& other = benefit[1 - test];
    result.p_better[test] =
        chance([&](std::size_t i) { return useful(test, i) && own[i] > other[i] ? 1.0 : 0.0; });
    result.p_best[test] = chance([&](std::size_t i) {
      return useful(test, i) && own[i] >= other[i] ? (own[i] == other[i] ? 0.5 : 1.0) : 0.0;
    });
  }
  for (const bool all : {true, false}) {
    result.p_best[all ? 2 : 3] = chance([&](std::size_t i) {
      return !useful(0, i) && !useful(1, i) && (tests[0].prevalence[i] > threshold) == all ? 1.0
                                                                                           : 0.0;
    });
  }
  return result;
}

Contest mirrored(Contest contest) {
  std::swap(contest.tests[0], contest.tests[1]);
  std::swap(contest.p_better[0], contest.p_better[1]);
  std::swap(contest.p_best[0], contest.p_best[1]);
  const Estimate& x = contest.difference;
  contest.difference = {-x.value, -x.upper, -x.lower, x.mcse};
  return contest;
}

}  // namespace metabenefit::analyses::compare
