#include "mcmc/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <utility>

#include "mcmc/convergence.hpp"
#include "mcmc/warmup.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit::mcmc {
namespace {

// Under four steps would often do, but a rejected draw costs more in summaries than a step does.
// Rare divergences hardly lower the mean acceptance, so later attempts also insist on more steps.
constexpr std::array<Effort, 4> kEfforts{
    {{0.85, 16, 4}, {0.95, 48, 8}, {0.985, 96, 24}, {0.997, 192, 72}}};
// With fewer, chance alone puts an R-hat over its limit in half of all fits.
constexpr std::size_t kFirstIterations = 192;
constexpr double kLargestRhat = 1.01;
constexpr double kFewestTailDraws = 400;
constexpr double kLargestDivergentShare = 0.001;
// An attempt is given up when a draw is worth less than this share of an independent one.
constexpr double kLeastEfficiency = 0.01;
// Or when this many iterations leave the chains in disagreement.
constexpr std::size_t kIterationsToAgree = 8192;
constexpr double kMargin = 1.05;
// A long run is cut into stretches for more threads. In autocorrelation times: the least that one
// holds, and what it first discards to part from the others.
constexpr double kShortestStretch = 256;
constexpr double kParting = 4;
constexpr std::size_t kMostStretches = 32;
// The shares of a job's progress at which sampling starts and ends.
constexpr Interval kSamplingProgress{0.05, 0.75};

class Attempt {
 public:
  Attempt(const Target& target, bool keep_effects, std::uint64_t seed, std::size_t number,
          numeric::Job& job)
      : job_(&job),
        seed_(seed),
        streams_(static_cast<std::uint32_t>(number)),
        result_{Draws(target.globals(), keep_effects ? target.effects() : 0), {}} {
    for (std::size_t batch = 0; batch < kBatches; ++batch)
      batches_.emplace_back(target, next_stream());
    tuning_ = warm_up(target, batches_, kEfforts[number], job.runner());
    Diagnostics& diagnostics = result_.diagnostics;
    diagnostics.attempts = number + 1;
    diagnostics.chains = kChains;
    diagnostics.warmup = tuning_.warmup;
    diagnostics.step_size = tuning_.step;
    diagnostics.gradients_per_draw = static_cast<double>(tuning_.steps);
  }

  Posterior run(const Goal& goal) && {
    Diagnostics& diagnostics = result_.diagnostics;
    for (std::size_t iterations = kFirstIterations;;) {
      extend(iterations);
      diagnostics.parameters = assess_convergence(result_.draws.parameters(), job_->runner());
      diagnostics.worst = worst_of(diagnostics.parameters);
      diagnostics.problem = problem();
      if (!diagnostics.problem.empty()) break;
      const double factor = growth(goal);
      diagnostics.converged = factor <= 1;
      if (diagnostics.converged) break;
      iterations =
          2 * static_cast<std::size_t>(std::ceil(static_cast<double>(iterations) * factor / 2));
    }
    return std::move(result_);
  }

 private:
  numeric::RandomStream next_stream() {
    return {seed_, numeric::Purpose::chains,
            std::exchange(streams_, streams_ + static_cast<std::uint32_t>(kEfforts.size()))};
  }

  // The stretches depend on the draws so far and never on the threads. All start where their chain
  // stands, so one that is stuck stays apart from the others.
  void extend(std::size_t iterations) {
    Draws& draws = result_.draws;
    Diagnostics& seen = result_.diagnostics;
    const std::size_t first = draws.iterations();
    const std::size_t added = iterations - first;
    const double memory =
        first == 0 ? 1
                   : std::max(1.0, static_cast<double>(seen.draws) /
                                       std::min(seen.worst.ess_bulk, seen.worst.ess_tail));
    const std::size_t stretches = std::clamp<std::size_t>(
        static_cast<std::size_t>(static_cast<double>(added) / (kShortestStretch * memory)), 1,
        kMostStretches);
    std::vector<numeric::RandomStream> streams;
    for (std::size_t i = 0; i < stretches * kBatches; ++i) streams.push_back(next_stream());
    draws.grow(iterations);
    PerChain step{};
    step.fill(tuning_.step);

    const std::vector<ChainBatch> starts = batches_;
    std::atomic<std::size_t> divergences = 0;
    std::atomic<std::size_t> done = first * kBatches;
    job_->runner().for_each(streams.size(), [&](std::size_t task, std::size_t worker) {
      const std::size_t batch = task % kBatches;
      const std::size_t stretch = task / kBatches;
      ChainBatch chains = starts[batch].branch(streams[task]);
      const auto advance = [&](bool wants_effects) {
        job_->runner().checkpoint();
        return chains.advance(tuning_.gaussian, step, tuning_.steps, wants_effects).divergences;
      };
      for (int i = 0; stretch > 0 && i < kParting * memory; ++i) advance(false);
      const std::size_t end = first + (stretch + 1) * added / stretches;
      for (std::size_t i = first + stretch * added / stretches; i < end; ++i) {
        if (const std::size_t divergent = advance(draws.keeps_effects(i))) divergences += divergent;
        draws.store_parameters(i, batch, chains.parameters());
        if (draws.keeps_effects(i)) draws.store_effects(i, batch, chains.effects());
        constexpr std::size_t kBetweenReports = 16;
        if (first == 0 || i % kBetweenReports != 0) continue;
        const auto share = static_cast<double>(done += kBetweenReports) /
                           static_cast<double>(iterations * kBatches);
        if (worker == 0)
          job_->reached(std::lerp(kSamplingProgress.lower, kSamplingProgress.upper, share));
      }
      if (stretch + 1 == stretches) batches_[batch] = std::move(chains);
    });
    seen.divergences += divergences;
    seen.draws = iterations * kChains;
  }

  // What more draws would not mend, or nothing.
  [[nodiscard]] std::string problem() const {
    const Diagnostics& seen = result_.diagnostics;
    const auto draws = static_cast<double>(seen.draws);
    if (static_cast<double>(seen.divergences) > kLargestDivergentShare * draws) {
      return fmt::format("{} of {} transitions diverged", seen.divergences, seen.draws);
    }
    const bool stuck = !(seen.worst.ess_bulk >= kLeastEfficiency * draws &&
                         seen.worst.ess_tail >= kLeastEfficiency * draws);
    const bool apart = !(seen.worst.rhat <= kLargestRhat);
    if (stuck || (apart && result_.draws.iterations() >= kIterationsToAgree)) {
      return apart ? "the chains do not agree" : "the chains move too slowly";
    }
    return {};
  }

  // By how much to multiply the draws; at most 1 when the goal is met.
  [[nodiscard]] double growth(const Goal& goal) const {
    const Diagnostics& seen = result_.diagnostics;
    double needed =
        std::max(goal.ess / seen.worst.ess_bulk, kFewestTailDraws / seen.worst.ess_tail);
    // Where chains agree, R-hat's excess over 1 falls as the draws grow.
    if (seen.worst.rhat > kLargestRhat)
      needed = std::max(needed, std::min(1.4 * (seen.worst.rhat - 1) / (kLargestRhat - 1), 4.0));
    double factor = needed > 1 ? needed * kMargin : needed;
    const double room = static_cast<double>(goal.most_draws) / static_cast<double>(seen.draws);
    if (goal.shortfall && room > 1) {
      const double wanted = goal.shortfall(result_.draws);
      if (wanted > 1) factor = std::max(factor, std::min(wanted * kMargin * kMargin, room));
    }
    // A short run overstates or understates the need, so a long one is approached in two steps.
    return factor > 24 ? factor / 6 : factor;
  }

  numeric::Job* job_;
  std::uint64_t seed_;
  std::uint32_t streams_;  ///< The next one's index. Each attempt has every fourth.
  Posterior result_;
  std::vector<ChainBatch> batches_;
  Tuning tuning_;
};

}  // namespace

Posterior sample(const Target& target, const Goal& goal, std::uint64_t seed, numeric::Job& job) {
  numeric::ensure(target.globals() > 0, "a target has a global coordinate");
  for (std::size_t number = 0;; ++number) {
    Posterior posterior = Attempt(target, goal.effects, seed, number, job).run(goal);
    if (posterior.diagnostics.converged || number + 1 == kEfforts.size()) return posterior;
  }
}

}  // namespace metabenefit::mcmc
