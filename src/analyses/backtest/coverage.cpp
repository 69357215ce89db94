#include "analyses/backtest/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit::analyses::backtest {

bool covers(std::span<const double> rates, const model::observation::Binomial& count) {
  const auto [hits, trials] = count;
  const double constant = numeric::log_choose(trials, hits);
  const double tail = 0.025 * static_cast<double>(rates.size());
  double at_most = 0;
  double at_least = 0;
  // Both sums only grow, so most counts are seen to be covered after a few draws.
  for (const double drawn : rates) {
    const double rate = std::clamp(drawn, 1e-12, 1 - 1e-12);
    const double chance = numeric::binomial_at_most(hits, trials, rate);
    at_most += chance;
    at_least += 1 - chance +
                std::exp(constant + hits * std::log(rate) + (trials - hits) * std::log1p(-rate));
    if (at_most >= tail && at_least >= tail) return true;
  }
  return false;
}

}  // namespace metabenefit::analyses::backtest
