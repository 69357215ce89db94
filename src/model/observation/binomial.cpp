#include "model/observation/binomial.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::model::observation {

Binomials::Binomials(std::vector<Binomial> counts) : counts_(std::move(counts)) {
  for (const auto [successes, trials] : counts_) {
    numeric::ensure(0 <= successes && successes <= trials && std::isfinite(trials),
                    "a binomial's successes are among its trials");
  }
}

kernel::Site Binomials::first_site(std::size_t at) const {
  const Binomial& count = counts_[at];
  if (count.trials == 0) return {};
  const double rate = (count.successes + 0.5) / (count.trials + 1);
  const double precision = (count.trials + 1) * rate * (1 - rate);
  return {precision, precision * numeric::logit(rate)};
}

kernel::Site Binomials::matched_site(std::size_t at, double mean, double variance) const {
  const Binomial& count = counts_[at];
  const double reach = std::sqrt(3 * variance);
  double rate = 0;
  double curvature = 0;
  for (const auto& [offset, weight] :
       std::array<std::array<double, 2>, 3>{{{-reach, 1.0 / 6}, {0, 4.0 / 6}, {reach, 1.0 / 6}}}) {
    const double p = numeric::expit(mean + offset);
    rate += weight * p;
    curvature += weight * p * (1 - p);
  }
  const double precision = count.trials * curvature;
  return {precision, precision * mean + count.successes - count.trials * rate};
}

}  // namespace metabenefit::model::observation
