#include "analyses/backtest/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit::analyses::backtest {

bool covers(std::span<const double> rates, const model::observation::Binomial& count) {
  const auto [hits, trials] = count;
  const double constant = numeric::log_choose(trials, hits);
  double at_most = 0;
  double equal = 0;
  for (const double drawn : rates) {
    const double rate = std::clamp(drawn, 1e-12, 1 - 1e-12);
    at_most += numeric::binomial_at_most(hits, trials, rate);
    equal += std::exp(constant + hits * std::log(rate) + (trials - hits) * std::log1p(-rate));
  }
  const auto size = static_cast<double>(rates.size());
  return at_most >= 0.025 * size && at_most - equal <= 0.975 * size;
}

}  // namespace metabenefit::analyses::backtest
