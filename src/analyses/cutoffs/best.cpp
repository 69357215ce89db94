#include "analyses/cutoffs/best.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "analyses/cutoffs/rates.hpp"
#include "numeric/arrays.hpp"
#include "numeric/quantiles.hpp"

namespace metabenefit::analyses::cutoffs {

using benefit::harm_ratio;
using mcmc::Series;

namespace {

// Draws behind the intervals.
constexpr std::size_t kKeptDraws = 4096;

// The best candidate never grows more lenient as false positives weigh more, so that of the middle
// threshold splits the search. `cells` go from lenient to strict, and `first` is the place of
// cells[0].
template <class Cells, class Count>
void find_best(std::span<const Cells> cells, std::size_t first, std::span<const float> ratios,
               std::size_t first_ratio, const Count& count) {
  if (ratios.empty()) return;
  const std::size_t middle = ratios.size() / 2;
  const auto worth = [ratio = ratios[middle]](const Cells& x) { return x.tp - ratio * x.fp; };
  // std::max_element would work out the leader's worth anew at each step.
  std::size_t best = 0;
  float highest = worth(cells[0]);
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (const float own = worth(cells[i]); own > highest) {
      highest = own;
      best = i;
    }
  }
  count(first_ratio + middle, first + best);
  find_best(cells.first(best + 1), first, ratios.first(middle), first_ratio, count);
  find_best(cells.subspan(best), first + best, ratios.subspan(middle + 1), first_ratio + middle + 1,
            count);
}

}  // namespace

CutoffSearch::CutoffSearch(const CutoffModel& model, const std::vector<double>& candidates,
                           const std::vector<Series>& effects,
                           std::optional<double> known_prevalence, bool with_draws,
                           numeric::Runner& runner)
    : candidates_(&candidates),
      falls_(model.scale().signed_sd() > 0),
      tp_(candidates.size()),
      fp_(candidates.size()),
      kept_(with_draws ? std::min(kKeptDraws, effects[0].size()) : 0),
      draws_(candidates.size() * kept_) {
  const std::size_t count = effects[0].size();
  std::array groups{effects[0], Series(count, 1 - known_prevalence.value_or(0))};
  if (known_prevalence) {
    groups[0].assign(count, *known_prevalence);
  } else {
    numeric::split_probabilities(groups[0], groups[1]);
  }
  prevalence_ = known_prevalence.value_or(std::reduce(groups[0].begin(), groups[0].end()) /
                                          static_cast<double>(count));
  std::vector<Series> shares(runner.workers(), Series(count));
  runner.for_each(candidates.size(), [&](std::size_t c, std::size_t worker) {
    Series& positive = shares[worker];
    for (std::size_t g = 0; g < kGroups; ++g) {
      positive_shares(effects, g, model.scale().w(candidates[c]), positive);
      (g == 0 ? tp_ : fp_)[c] = numeric::dot(positive, groups[g]) / static_cast<double>(count);
      const auto cell = g == 0 ? &Cells::tp : &Cells::fp;
      for (std::size_t i = 0; i < kept_; ++i) {
        // Whole iterations, so that every chain has its part.
        const std::size_t at =
            i / mcmc::kChains * count / kept_ * mcmc::kChains + i % mcmc::kChains;
        draws_[c * kept_ + i].*cell = static_cast<float>(positive[at] * groups[g][at]);
      }
    }
  });
}

double CutoffSearch::mean_benefit(std::size_t candidate, double threshold) const {
  return tp_[candidate] - harm_ratio(threshold) * fp_[candidate];
}

double CutoffSearch::expected(double cutoff, double threshold, double harm) const {
  const auto found = std::lower_bound(candidates_->begin(), candidates_->end(), cutoff);
  return mean_benefit(static_cast<std::size_t>(found - candidates_->begin()), threshold) - harm;
}

std::vector<Interval> CutoffSearch::intervals_over_draws(
    const std::vector<double>& thresholds) const {
  const std::size_t size = candidates_->size();
  const auto place = [&](std::size_t strictness) {
    return falls_ ? strictness : size - 1 - strictness;
  };
  std::vector<float> ratios;
  for (const double threshold : thresholds)
    ratios.push_back(static_cast<float>(harm_ratio(threshold)));
  std::vector<std::size_t> wins(thresholds.size() * size);
  std::vector<Cells> cells(size);
  for (std::size_t i = 0; i < kept_; ++i) {
    for (std::size_t s = 0; s < size; ++s) cells[s] = draws_[place(s) * kept_ + i];
    find_best(std::span<const Cells>(cells), 0, ratios, 0,
              [&](std::size_t t, std::size_t s) { ++wins[t * size + place(s)]; });
  }
  std::vector<Interval> intervals;
  for (auto row = wins.begin(); row != wins.end(); row += static_cast<std::ptrdiff_t>(size)) {
    const auto end = row + static_cast<std::ptrdiff_t>(size);
    std::partial_sum(row, end, row);
    const auto quantile = [&](double share) {
      return (*candidates_)[static_cast<std::size_t>(
          std::lower_bound(row, end, share * static_cast<double>(kept_)) - row)];
    };
    intervals.push_back(kept_ > 0 ? Interval{quantile(0.025), quantile(0.975)}
                                  : Interval{kMissing, kMissing});
  }
  return intervals;
}

std::vector<BestCutoff> CutoffSearch::best(const std::vector<double>& thresholds,
                                           double harm) const {
  const std::vector<double>& candidates = *candidates_;
  const std::vector<Interval> intervals = intervals_over_draws(thresholds);
  std::vector<BestCutoff> all;
  for (const double threshold : thresholds) {
    const auto benefit_of = [&](std::size_t c) { return mean_benefit(c, threshold) - harm; };
    std::size_t best = 0;
    for (std::size_t c = 1; c < candidates.size(); ++c) {
      if (benefit_of(c) > benefit_of(best)) best = c;
    }
    const double highest = benefit_of(best);
    const double enough = highest - std::min(kNegligibleLoss, kNegligibleShare * std::abs(highest));
    std::size_t low = best;
    std::size_t high = best;
    while (low > 0 && benefit_of(low - 1) >= enough) --low;
    while (high + 1 < candidates.size() && benefit_of(high + 1) >= enough) ++high;
    const double treat_all = benefit::net_benefit(prevalence_, 1, 0, threshold);
    const Interval& drawn = intervals[all.size()];
    all.push_back({.threshold = threshold,
                   .cutoff = {candidates[best], drawn.lower, drawn.upper},
                   .nearly_as_good = {candidates[low], candidates[high]},
                   .net_benefit = {highest},
                   .gain = highest - std::max(treat_all, 0.0),
                   .better_default = treat_all > 0 ? SameAs::treat_all : SameAs::treat_none});
  }
  return all;
}

std::vector<Estimate> CutoffSearch::profile(double threshold, double harm) const {
  numeric::IntervalFinder interval_of;
  Series values(kept_);
  std::vector<Estimate> all;
  for (std::size_t c = 0; c < candidates_->size(); ++c) {
    for (std::size_t i = 0; i < kept_; ++i)
      values[i] =
          draws_[c * kept_ + i].tp - harm_ratio(threshold) * draws_[c * kept_ + i].fp - harm;
    const Interval interval = interval_of(values);
    all.push_back({mean_benefit(c, threshold) - harm, interval.lower, interval.upper});
  }
  return all;
}

}  // namespace metabenefit::analyses::cutoffs
