#include "mcmc/convergence.hpp"

#include <algorithm>
#include <cmath>

#include "mcmc/summary.hpp"
#include "numeric/ranking.hpp"
#include "numeric/special.hpp"

namespace metabenefit::mcmc {

using numeric::Ranked;

namespace {

// Blom's normal score of each rank, in half steps because tied draws share their mean rank.
std::vector<double> normal_scores(std::size_t draws, numeric::Runner& runner) {
  constexpr std::size_t kAtOnce = 8192;
  std::vector<double> scores(2 * draws - 1);
  runner.for_each((draws + kAtOnce - 1) / kAtOnce, [&](std::size_t part, std::size_t /*worker*/) {
    for (std::size_t i = part * kAtOnce; i < std::min((part + 1) * kAtOnce, draws); ++i) {
      const double rank = 1 + static_cast<double>(i) / 2;
      scores[i] = numeric::normal_quantile((rank - 0.375) / (static_cast<double>(draws) + 0.25));
      scores[scores.size() - 1 - i] = -scores[i];
    }
  });
  return scores;
}

class Assessor {
 public:
  explicit Assessor(std::span<const double> scores) : scores_(scores) {}

  Convergence operator()(const Series& series) {
    if (!std::all_of(series.begin(), series.end(), [](double x) { return std::isfinite(x); })) {
      return {};
    }
    sort(series);
    const double median = numeric::sorted_quantile(work_, 0.5);
    const Interval tails{numeric::sorted_quantile(work_, 0.05),
                         numeric::sorted_quantile(work_, 0.95)};

    Convergence result;
    result.ess_tail = std::min(ess_below(series, tails.lower), ess_below(series, tails.upper));
    assign_scores(ranked_);
    result.ess_bulk = chains_.ess();
    const double bulk_rhat = chains_.rhat();
    fold(median);
    assign_scores(folded_);
    result.rhat = std::max(bulk_rhat, chains_.rhat());
    return result;
  }

 private:
  void sort(const Series& series) {
    rank_(series, ranked_);
    work_.resize(series.size());
    for (std::size_t i = 0; i < series.size(); ++i) work_[i] = ranked_[i].value;
  }

  // Distances from the median are two sorted runs, so a merge replaces a second sort. Which run is
  // next cannot be guessed, so it goes into an index and not, as in std::merge, into a branch.
  void fold(double median) {
    folded_.resize(ranked_.size());
    std::size_t low = 0;
    std::size_t high = ranked_.size() - 1;
    for (Ranked& draw : ranked_) draw.value = std::abs(draw.value - median);
    for (std::size_t i = folded_.size(); i-- > 0;) {
      const std::size_t low_is_farther = ranked_[low].value > ranked_[high].value ? 1 : 0;
      folded_[i] = ranked_[high - low_is_farther * (high - low)];
      low += low_is_farther;
      high -= 1 - low_is_farther;
    }
  }

  void assign_scores(const std::vector<Ranked>& sorted) {
    for (std::size_t first = 0; first < sorted.size();) {
      std::size_t last = first;
      while (last + 1 < sorted.size() && sorted[last + 1].value == sorted[first].value) ++last;
      for (std::size_t i = first; i <= last; ++i) work_[sorted[i].index] = scores_[first + last];
      first = last + 1;
    }
    chains_.assign(work_);
  }

  double ess_below(const Series& series, double limit) {
    for (std::size_t i = 0; i < series.size(); ++i) work_[i] = series[i] <= limit ? 1 : 0;
    chains_.assign(work_);
    return chains_.ess();
  }

  std::span<const double> scores_;
  numeric::Ranker rank_;
  std::vector<Ranked> ranked_;
  std::vector<Ranked> folded_;
  Series work_;
  SplitChains chains_;
};

}  // namespace

std::vector<Convergence> assess_convergence(const std::vector<Series>& series,
                                            numeric::Runner& runner) {
  const std::vector<double> scores = normal_scores(series.front().size(), runner);
  std::vector<Assessor> assessors(runner.workers(), Assessor(scores));
  std::vector<Convergence> all(series.size());
  runner.for_each(series.size(), [&](std::size_t i, std::size_t worker) {
    all[i] = assessors[worker](series[i]);
  });
  return all;
}

Convergence worst_of(const std::vector<Convergence>& all) {
  Convergence worst = all.front();
  for (const Convergence& one : all) {
    if (std::isnan(one.rhat) || one.rhat > worst.rhat) worst.rhat = one.rhat;
    if (std::isnan(one.ess_bulk) || one.ess_bulk < worst.ess_bulk) worst.ess_bulk = one.ess_bulk;
    if (std::isnan(one.ess_tail) || one.ess_tail < worst.ess_tail) worst.ess_tail = one.ess_tail;
  }
  return worst;
}

}  // namespace metabenefit::mcmc
