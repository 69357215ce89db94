#include "analyses/single/observed.hpp"

#include <algorithm>

#include "analyses/benefit/formulas.hpp"

namespace metabenefit::analyses::single {
namespace {

template <class Function>
Estimate estimate_of(const Share& a, const Share& b, const Share& c, const Function& function) {
  Points values(kPoints);
  for (std::size_t i = 0; i < kPoints; ++i)
    values[i] = function(a.points[i], b.points[i], c.points[i]);
  return around(function(a.observed, b.observed, c.observed), std::move(values));
}

// Relative utility is the lesser of two smooth ratios, which meet where the threshold equals the
// prevalence. There the lesser one's own quantiles would lie too low, and cover 90% of the time.
Estimate lesser_of(const Estimate& a, const Estimate& b) {
  return {std::min(a.value, b.value), std::min(a.lower, b.lower), std::min(a.upper, b.upper)};
}

// The first model's share of positives less the second's. Jeffreys's posterior of the three kinds
// of patient factorises into how often the models disagree, and which is then the positive one.
Share excess_of(const Disagreement& n, std::size_t axis) {
  const double differing = n.first_only + n.second_only;
  const Points often = beta_points(differing + 1, std::max(n.all - differing, 0.0) + 0.5, axis);
  const Points first = share_points(n.first_only, n.second_only, axis + 1);
  Share excess((n.first_only - n.second_only) / n.all);
  for (std::size_t i = 0; i < kPoints; ++i) excess.points[i] = often[i] * (2 * first[i] - 1);
  return excess;
}

}  // namespace

Share prevalence_of(const Study& centre, std::optional<double> known) {
  if (known) return Share(*known);
  const FractionalCounts n = centre.estimated();
  return {n.diseased() / n.patients(), centre.effective_sizes().all, 0};
}

std::vector<ObservedBenefit> observed_benefit(const Study& centre, const Share& prevalence,
                                              std::span<const double> thresholds, double harm) {
  const FractionalCounts n = centre.estimated();
  const Share sensitivity(n.tp / n.diseased(), centre.effective_sizes().diseased, 1);
  const Share specificity(n.tn / n.healthy(), centre.effective_sizes().healthy, 2);
  const auto estimate = [&](const auto& function) {
    return estimate_of(prevalence, sensitivity, specificity, function);
  };
  const Estimate diseased = prevalence.estimate();
  std::vector<ObservedBenefit> curve(thresholds.size(), {.sensitivity = sensitivity.estimate(),
                                                         .specificity = specificity.estimate()});
  for (std::size_t i = 0; i < curve.size(); ++i) {
    ObservedBenefit& point = curve[i];
    const double threshold = point.threshold = thresholds[i];
    const double ratio = benefit::harm_ratio(threshold);
    const auto over_none = [&](double p, double se, double sp) {
      return benefit::net_benefit(p, se, sp, threshold) - harm;
    };
    const auto over_all = [&](double p, double se, double sp) {
      return ratio * (1 - p) * sp - p * (1 - se) - harm;
    };
    point.test = estimate(over_none);
    point.treat_all = benefit::treat_all_benefit(diseased, threshold);
    point.difference = estimate(over_all);
    point.avoided = benefit::rescaled(point.difference, 100 / ratio);
    point.standardised =
        estimate([&](double p, double se, double sp) { return over_none(p, se, sp) / p; });
    point.relative_utility =
        lesser_of(point.standardised, estimate([&](double p, double se, double sp) {
                    return over_all(p, se, sp) / (ratio * (1 - p));
                  }));
  }
  return curve;
}

CentreContrast::Point observed_contrast(const Disagreement& diseased, const Disagreement& healthy,
                                        const Share& prevalence, double threshold, double harm) {
  const Share found = excess_of(diseased, 1);
  const Share cleared = excess_of({healthy.second_only, healthy.first_only, healthy.all}, 3);
  const double ratio = benefit::harm_ratio(threshold);
  return {threshold,
          estimate_of(
              prevalence, found, cleared,
              [&](double p, double se, double sp) { return p * se + ratio * (1 - p) * sp - harm; }),
          found.estimate(), cleared.estimate()};
}

}  // namespace metabenefit::analyses::single
