#include "analyses/benefit/tallies.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analyses/benefit/tallies.cpp"
#include <hwy/foreach_target.h>

#include "mcmc/runs-inl.hpp"
#include "numeric/sum-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::benefit::HWY_NAMESPACE {

using namespace mcmc::HWY_NAMESPACE;
using mcmc::kChains;
using mcmc::Runs;

struct Useful {
  HWY_INLINE Lanes operator()(std::size_t i) const {
    return both_positive(gains.over_none, gains.over_all, i);
  }
  Gains gains;
};

void useful_kernel(std::span<const Gains> gains, std::span<double> totals) {
  std::vector<Useful> all;
  for (const Gains& own : gains) all.push_back({own});
  total_runs<Useful>(Runs(gains[0].over_none.a.values.size()), all, totals.data());
}

struct Regret {
  HWY_INLINE Lanes operator()(std::size_t i) const {
    const Lanes over_none = value_at(gains.over_none, i);
    const Lanes over_all = value_at(gains.over_all, i);
    const Lanes chosen = policy == Policy::treat_none  ? over_none
                         : policy == Policy::treat_all ? over_all
                                                       : Lanes(0.0);
    return chosen - min(min(over_none, over_all), 0.0);
  }
  Gains gains;
  Policy policy;
};

void regret_kernel(std::span<const Gains> gains, std::span<const Policy> policies,
                   std::span<double> totals) {
  std::vector<Regret> all;
  for (std::size_t i = 0; i < gains.size(); ++i) all.push_back({gains[i], policies[i]});
  total_runs<Regret>(Runs(gains[0].over_none.a.values.size()), all, totals.data());
}

void wins_kernel(std::span<const Gains> tests, std::span<const double> prevalence, double threshold,
                 std::span<double> totals) {
  const Runs runs(prevalence.size());
  const std::size_t stride = runs.totals();
  std::ranges::fill(totals, 0);
  std::vector<double> own(tests.size() * kLanes);
  for (std::size_t run = 0; run < runs.count; ++run) {
    for (std::size_t i = runs.start(run), end = runs.start(run + 1); i < end; i += kLanes) {
      // A test that is not useful stands at 0, below every one that is.
      Lanes highest = 0.0;
      for (std::size_t t = 0; t < tests.size(); ++t) {
        const Lanes benefit =
            select(0.0 < value_at(tests[t].over_all, i), value_at(tests[t].over_none, i), 0.0);
        store(benefit, &own[t * kLanes]);
        highest = max(highest, benefit);
      }
      Lanes winners = 0.0;
      for (std::size_t t = 0; t < tests.size(); ++t)
        winners += select(load(&own[t * kLanes]) < highest, 0.0, 1.0);
      const Lanes share = select(0.0 < highest, 1.0 / max(winners, 1.0), 0.0);
      double* total = &totals[run * kChains + i % kChains];
      for (std::size_t t = 0; t < tests.size(); ++t, total += stride)
        store(load(total) + select(load(&own[t * kLanes]) < highest, 0.0, share), total);
      const Lanes rest = select(0.0 < highest, 0.0, 1.0);
      const Lanes treated = select(threshold < load(&prevalence[i]), rest, 0.0);
      store(load(total) + treated, total);
      store(load(total + stride) + (rest - treated), total + stride);
    }
  }
}

}  // namespace metabenefit::analyses::benefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::analyses::benefit {

HWY_EXPORT(useful_kernel);
HWY_EXPORT(regret_kernel);
HWY_EXPORT(wins_kernel);

void total_useful(std::span<const Gains> gains, std::span<double> totals) {
  HWY_DYNAMIC_DISPATCH(useful_kernel)(gains, totals);
}

void total_regret(std::span<const Gains> gains, std::span<const Policy> policies,
                  std::span<double> totals) {
  HWY_DYNAMIC_DISPATCH(regret_kernel)(gains, policies, totals);
}

void total_wins(std::span<const Gains> tests, std::span<const double> prevalence, double threshold,
                std::span<double> totals) {
  HWY_DYNAMIC_DISPATCH(wins_kernel)(tests, prevalence, threshold, totals);
}

}  // namespace metabenefit::analyses::benefit
#endif
