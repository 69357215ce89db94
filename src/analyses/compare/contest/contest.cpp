#include "analyses/compare/contest/contest.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::compare::contest {

using benefit::Scope;
using benefit::SettingDraws;
using mcmc::Series;

namespace {

// Of all pairs' summaries together, in draws.
constexpr std::size_t kPairBudget = 15'000'000;
constexpr double kRounding = 1e-12;

/// Each test's net benefit at one threshold, and where it beats treating all and treating none.
struct Standing {
  void assign(Field tests, double threshold, Scope scope) {
    benefit.resize(tests.size());
    useful.resize(tests.size());
    for (std::size_t test = 0; test < tests.size(); ++test) {
      tests[test].net_benefit(threshold, benefit[test]);
      if (scope != Scope::summary) tests[test].is_useful(threshold, useful[test]);
    }
  }

  std::vector<Series> benefit;
  std::vector<Series> useful;
};

/// Memory for one thread.
struct Umpire {
  void add_pair(const RivalPair& pair, Scope scope, Contest& contest) {
    const auto [a, b] = pair.tests;
    const Estimate& first = contest.tests[a];
    const Estimate& second = contest.tests[b];
    gap.resize(standing.benefit[a].size());
    values.resize(gap.size());
    numeric::add_scaled(standing.benefit[a], -1, standing.benefit[b], gap);
    const Estimate difference = benefit::sharpened(summarise(gap), first, second);
    contest.differences.push_back(difference);

    Estimate& ratio = contest.ratios.emplace_back();
    if (first.lower > 0 && second.lower > 0) {
      values = standing.benefit[a];
      numeric::divide(values, standing.benefit[b]);
      const Interval limits = find_interval(values);
      ratio = {first.value / second.value, limits.lower, limits.upper,
               difference.mcse / second.value};
    }
    if (scope == Scope::summary) return;

    for (std::size_t i = 0; i < gap.size(); ++i)
      values[i] = (gap[i] > 0 ? 0.5 : 0.0) + (gap[i] < 0 ? 0.0 : 0.5);
    contest.p_higher.push_back(summarise.mean(values));
    std::array<Estimate, 2>& better = contest.p_better.emplace_back();
    for (std::size_t side = 0; side < 2; ++side) {
      if (side == 1) numeric::add_scaled(standing.benefit[b], -1, standing.benefit[a], gap);
      numeric::indicate_both_above(gap, standing.useful[pair.tests[side]], 0, values);
      better[side] = summarise.mean(values);
    }
  }

  Standing standing;
  Series gap;
  Series values;
  mcmc::Summariser summarise;
  benefit::BenefitSummariser tally;
  numeric::IntervalFinder find_interval;
};

std::vector<SettingDraws> thinned_field(Field tests, std::size_t fewest) {
  std::vector<SettingDraws> few;
  for (const SettingDraws& test : tests) few.push_back(test.thinned(fewest));
  return few;
}

}  // namespace

std::vector<Contest> contests(Field tests, std::span<const Performance> own,
                              std::span<const RivalPair> pairs, Scope scope, std::size_t fewest,
                              numeric::Runner& runner) {
  std::vector<Contest> all(own[0].curve.size());
  const std::size_t allowed = std::max(kPairBudget / (pairs.size() * all.size()) / 2, fewest);
  const bool is_thinned = 2 * allowed <= tests[0].tp.size();
  const std::vector<SettingDraws> few =
      is_thinned ? thinned_field(tests, allowed) : std::vector<SettingDraws>();
  std::vector<Umpire> umpires(runner.workers());
  runner.for_each(all.size(), [&](std::size_t i, std::size_t worker) {
    Umpire& umpire = umpires[worker];
    Contest& contest = all[i];
    const double threshold = own[0].curve[i].threshold;
    contest.treat_all = own[0].curve[i].treat_all;
    for (const Performance& test : own) contest.tests.push_back(test.curve[i].test);
    umpire.standing.assign(is_thinned ? few : tests, threshold, scope);
    for (const RivalPair& pair : pairs) umpire.add_pair(pair, scope, contest);
    if (scope != Scope::summary)
      contest.p_best = umpire.tally.chances_of_being_best(tests, threshold);
  });
  return all;
}

std::vector<AccuracyContrast> accuracy_contrasts(Field tests, std::span<const RivalPair> pairs,
                                                 numeric::Runner& runner) {
  std::vector<AccuracyContrast> all(pairs.size());
  std::vector<Umpire> umpires(runner.workers());
  std::vector<Series> rates(tests.size());
  std::vector<Series> logarithms(tests.size());
  for (std::size_t k = 0; k < 2; ++k) {
    runner.for_each(tests.size(), [&](std::size_t test, std::size_t /*worker*/) {
      rates[test] = model::thinned(k == 0 ? tests[test].sensitivity : tests[test].specificity,
                                   kPairBudget / pairs.size() / 4);
      logarithms[test] = rates[test];
      for (double& value : logarithms[test]) value = std::log(value);
    });
    runner.for_each(pairs.size(), [&](std::size_t p, std::size_t worker) {
      const auto [a, b] = pairs[p].tests;
      Series& gap = umpires[worker].gap = rates[a];
      numeric::add_scaled(gap, -1, rates[b], gap);
      all[p].difference[k] = umpires[worker].summarise(gap);
      numeric::add_scaled(logarithms[a], -1, logarithms[b], gap);
      if (std::isfinite(numeric::dot(gap, gap)))
        all[p].ratio[k] = benefit::from_logarithm(umpires[worker].summarise(gap));
    });
  }
  return all;
}

std::vector<std::size_t> ranked_tests(const Contest& contest) {
  const std::size_t tests = contest.tests.size();
  std::vector<double> leads(tests);
  for (std::size_t a = 0, pair = 0; a < tests; ++a) {
    for (std::size_t b = a + 1; b < tests; ++b, ++pair) {
      const double lead = contest.differences.empty()
                              ? contest.tests[a].value - contest.tests[b].value
                              : contest.differences[pair].value;
      // Rounded, so that equal tests have equal sums.
      leads[a] += std::round(lead / kRounding);
      leads[b] -= std::round(lead / kRounding);
    }
  }
  std::vector<std::size_t> order(tests);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return leads[a] > leads[b]; });
  return order;
}

std::size_t best_policy(const Contest& contest) {
  const std::size_t first = ranked_tests(contest)[0];
  if (contest.tests[first].value > std::max(contest.treat_all.value, 0.0) + kRounding) return first;
  return contest.tests.size() + (contest.treat_all.value > 0 ? 0 : 1);
}

std::vector<BestChoice> best_choices(Field tests, double prevalence,
                                     std::span<const double> thresholds) {
  benefit::BenefitSummariser summariser;
  std::vector<std::vector<Estimate>> own;
  for (const SettingDraws& test : tests)
    own.push_back(summariser.mean_net_benefits(test, thresholds));
  std::vector<BestChoice> choices;
  for (std::size_t i = 0; i < thresholds.size(); ++i) {
    Contest means{.treat_all = benefit::treat_all_benefit({prevalence}, thresholds[i])};
    for (const std::vector<Estimate>& curve : own) means.tests.push_back(curve[i]);
    const std::size_t policy = best_policy(means);
    choices.push_back({prevalence, thresholds[i], policy,
                       summariser.chances_of_being_best(tests, thresholds[i])[policy]});
  }
  return choices;
}

}  // namespace metabenefit::analyses::compare::contest
