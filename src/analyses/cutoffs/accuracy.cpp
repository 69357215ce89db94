#include "analyses/cutoffs/accuracy.hpp"

#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "analyses/cutoffs/rates.hpp"

namespace metabenefit::analyses::cutoffs {

using benefit::rescaled;
using mcmc::Series;

std::vector<CutoffAccuracy> rates_along(const CutoffModel& model,
                                        const std::array<std::vector<Series>, 2>& effects,
                                        const std::vector<double>& cutoffs,
                                        numeric::Runner& runner) {
  std::vector<CutoffAccuracy> all(cutoffs.size());
  std::vector<mcmc::Summariser> summarisers(runner.workers());
  std::vector<Series> buffers(runner.workers());
  runner.for_each(cutoffs.size(), [&](std::size_t i, std::size_t worker) {
    const auto rate = [&](const std::vector<Series>& setting, std::size_t group) {
      Series& positive = buffers[worker];
      positive.resize(setting[0].size());
      positive_shares(setting, group, model.scale().w(cutoffs[i]), positive);
      const Estimate x = summarisers[worker](positive);
      return group == 0 ? x : Estimate{1 - x.value, 1 - x.upper, 1 - x.lower, x.mcse};
    };
    all[i] = {cutoffs[i], rate(effects[0], 0), rate(effects[0], 1), rate(effects[1], 0),
              rate(effects[1], 1)};
  });
  return all;
}

void add_ratios(const CutoffModel& model, const std::vector<Series>& typical,
                const std::vector<double>& prevalences, CutoffAccuracy& at) {
  const std::vector<Series> logits = model.lens(at.cutoff)(typical);
  mcmc::Summariser summarise;
  const auto performance_at = [&](double prevalence) {
    Performance performance;
    const benefit::SettingDraws drawn(logits, SameAs::neither, prevalence);
    benefit::add_rates(drawn, summarise, performance);
    benefit::add_predictive(drawn, summarise, performance);
    return performance;
  };
  const Performance even = performance_at(0.5);
  at.lr_positive = even.lr_positive;
  at.lr_negative = even.lr_negative;
  Series log_odds_ratio = logits[1];
  for (std::size_t i = 0; i < log_odds_ratio.size(); ++i) log_odds_ratio[i] += logits[2][i];
  at.odds_ratio = benefit::from_logarithm(summarise(log_odds_ratio));
  for (const double prevalence : prevalences) {
    const Performance x = performance_at(prevalence);
    at.predictive.push_back({prevalence, x.ppv, x.npv, rescaled(x.tp, 1000), rescaled(x.fp, 1000),
                             rescaled(x.fn, 1000), rescaled(x.tn, 1000)});
  }
}

// Trapezoids, at steps in w that widen away from the data.
Estimate area_under_curve(const std::vector<Series>& typical) {
  constexpr int kStepsEachWay = 120;
  constexpr double kStep = 1.0 / 30;
  const std::size_t count = typical[0].size();
  Series area(count);
  std::array last{Series(count, 1.0), Series(count, 1.0)};
  std::array next = last;
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
    for (std::size_t g = 0; g < kGroups; ++g)
      positive_shares(typical, g, std::sinh(step * kStep), next[g]);
    for (std::size_t i = 0; i < count; ++i)
      area[i] += (last[1][i] - next[1][i]) * (last[0][i] + next[0][i]) / 2;
    last.swap(next);
  }
  for (std::size_t i = 0; i < count; ++i) area[i] += last[1][i] * last[0][i] / 2;
  return mcmc::Summariser()(area);
}

}  // namespace metabenefit::analyses::cutoffs
