#include "analyses/validate/pooled_measures.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "analyses/validate/hierarchy.hpp"
#include "numeric/optimise.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {

using numeric::Runner;

namespace {

using Rising = std::function<double(double)>;

double unchanged(double x) { return x; }

// `level` is on the coefficient's scale.
PooledMeasure pooled_from(const std::optional<BetweenCentres>& fit, const Rising& to_measure,
                          Interval level) {
  if (!fit) return {.converged = false};
  return {.summary = numeric::mapped(fit->mean.summary(), to_measure),
          .new_centre = numeric::mapped(fit->new_centre.summary(), to_measure),
          .variance = fit->variance,
          .p_meets = fit->new_centre.cdf(level.upper) - fit->new_centre.cdf(level.lower)};
}

// The binomial size that has Newcombe's variance.
double concordance_trials(const Risks& risks, double c) {
  const auto others = static_cast<double>(risks[0].size());
  const auto events = static_cast<double>(risks[1].size());
  const double s = (events + others) / 2 - 1;
  return events * others / (1 + s * (1 - c) / (2 - c) + s * c / (1 + c));
}

PooledMeasure pool_concordance(const std::vector<Risks>& centres, Interval level, Runner& runner) {
  std::vector<std::pair<const Risks*, double>> informing;
  for (const Risks& risks : centres) {
    if (!risks[0].empty() && !risks[1].empty()) informing.emplace_back(&risks, concordance(risks));
  }
  if (informing.empty()) return {};
  for (const double end : {0.0, 1.0}) {
    if (std::all_of(informing.begin(), informing.end(), [&](auto& x) { return x.second == end; }))
      return {.summary = {end}};
  }
  // Sizes at each centre's own c would favour the centres where it came out high. They depend so
  // little on c that one refit is enough.
  PooledMeasure pooled{.summary = {0.75}};
  for (int round = 0; round < 2 && pooled.converged; ++round) {
    std::vector<CentreLikelihood> binomials;
    for (const auto& [risks, c] : informing) {
      const double trials = concordance_trials(*risks, pooled.summary.value);
      binomials.emplace_back(c * trials, trials);
    }
    pooled = pooled_from(pool_intercepts(binomials, runner), numeric::expit,
                         {numeric::logit(level.lower), numeric::logit(level.upper)});
  }
  return pooled;
}

PooledMeasure oe_ratio_from(const std::optional<BetweenCentres>& intercepts,
                            const CentreLikelihood& all, Interval level) {
  const double expected = all.expected_events(0);
  const auto ratio = [&](double a) { return all.expected_events(a) / expected; };
  const auto intercept = [&](double wanted) {
    return numeric::decreasing_root([&](double a) { return wanted - ratio(a); }, -100, 100);
  };
  PooledMeasure pooled =
      pooled_from(intercepts, ratio, {intercept(level.lower), intercept(level.upper)});
  if (!intercepts) return pooled;
  // Of the ratio's logarithm, by the delta method.
  constexpr double kStep = 1e-3;
  const double a = intercept(pooled.summary.value);
  pooled.variance *= std::pow(std::log(ratio(a + kStep) / ratio(a - kStep)) / (2 * kStep), 2);
  return pooled;
}

constexpr double kWidestBin = 1.25;

std::vector<CentreLikelihood> likelihoods_of(const std::vector<Risks>& centres, double width,
                                             Runner& runner) {
  std::vector<CentreLikelihood> likelihoods(centres.size());
  runner.for_each(centres.size(), [&](std::size_t i, std::size_t /*worker*/) {
    likelihoods[i] = {centres[i], width};
  });
  return likelihoods;
}

PooledMeasure pool_slope(std::vector<CentreLikelihood> likelihoods, double mean_logit,
                         Interval level, Runner& runner) {
  for (CentreLikelihood& centre : likelihoods) {
    for (double& x : centre.x) x -= mean_logit;
    centre.x_of_events -= centre.events * mean_logit;
  }
  return pooled_from(pool_slopes(likelihoods, runner), unchanged, level);
}

}  // namespace

std::array<PooledMeasure, 4> pool_measures(const std::vector<Risks>& centres, const Risks& all,
                                           const ValidateOptions& options, Runner& runner) {
  const std::vector<CentreLikelihood> likelihoods = likelihoods_of(centres, kWidestBin, runner);
  CentreLikelihood together;
  for (const CentreLikelihood& centre : likelihoods) {
    together.x.insert(together.x.end(), centre.x.begin(), centre.x.end());
    together.weight.insert(together.weight.end(), centre.weight.begin(), centre.weight.end());
  }
  const std::optional<BetweenCentres> intercepts = pool_intercepts(likelihoods, runner);
  std::array<PooledMeasure, 4> measures{pool_concordance(centres, options.levels[0], runner),
                                        oe_ratio_from(intercepts, together, options.levels[1]),
                                        pooled_from(intercepts, unchanged, options.levels[2])};
  if (!outcomes_overlap(all)) return measures;
  const double mean =
      std::inner_product(together.x.begin(), together.x.end(), together.weight.begin(), 0.0) /
      std::accumulate(together.weight.begin(), together.weight.end(), 0.0);
  PooledMeasure& slope = measures[3] = pool_slope(likelihoods, mean, options.levels[3], runner);
  // A steep slope stretches the bins.
  if (const double steepest = std::max(-slope.summary.lower, slope.summary.upper); steepest > 1.5) {
    slope = pool_slope(likelihoods_of(centres, kWidestBin / steepest, runner), mean,
                       options.levels[3], runner);
  }
  if (!slope.converged && std::none_of(centres.begin(), centres.end(), outcomes_overlap))
    slope = {};
  return measures;
}

}  // namespace metabenefit::analyses::validate
