#include "mcmc/warmup.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "mcmc/window.hpp"

namespace metabenefit::mcmc {

using numeric::kBatch;

namespace {

// A trajectory of length pi/2 gives an independent draw from a standard normal; a somewhat
// longer one makes up for rejections. Chains that swing much further mix slowly in the tails.
constexpr double kFirstLength = 2.1;
constexpr double kLongestLength = 12;
constexpr double kFirstStep = 0.4;
constexpr double kMostSteps = 128;
// Trajectories lengthen while a global coordinate has a higher lag-one autocorrelation.
constexpr double kSlowCorrelation = 0.5;
// Each window's length as a multiple of the shortest.
constexpr std::array<std::size_t, 5> kWindows{1, 1, 2, 2, 1};

class WarmUp {
 public:
  WarmUp(const Target& target, std::span<ChainBatch> batches, Effort effort,
         numeric::Runner& runner)
      : batches_(batches), effort_(effort), runner_(&runner) {
    tuning_.gaussian = guessed_gaussian(target.guesses());
    step_.resize(batches.size());
    share_step(kFirstStep);
  }

  Tuning run() {
    // A covariance matrix needs several draws for each of its rows.
    const std::size_t shortest = std::max(effort_.window, tuning_.gaussian.centre.size() / 4);
    for (std::size_t number = 0; number < kWindows.size(); ++number) {
      const std::size_t iterations = kWindows[number] * shortest;
      Window window(iterations, batches_.size(), tuning_.gaussian.centre.size());
      // At first each chain needs a step of its own to get in from its start.
      const double step = run_window(window, iterations, number > 1);
      if (number > 0 && number + 1 < kWindows.size()) learn(window, number > 1);
      share_step(step);
    }
    tuning_.step = std::min(tuning_.step, length_ / static_cast<double>(tuning_.steps));
    return tuning_;
  }

 private:
  void share_step(double step) {
    for (PerChain& steps : step_) steps.fill(step);
    tuning_.step = step;
    tuning_.steps = static_cast<std::size_t>(
        std::clamp(std::round(length_ / step), effort_.fewest_steps, kMostSteps));
  }

  // Returns the median over chains of the step that each settled on.
  double run_window(Window& window, std::size_t iterations, bool pooled) {
    std::vector<double> settled(batches_.size() * kBatch);
    runner_->for_each(batches_.size(), [&](std::size_t batch, std::size_t /*worker*/) {
      for (std::size_t i = 0; i < iterations; ++i) {
        runner_->checkpoint();
        adapt_step(batch, batches_[batch].advance(tuning_.gaussian, step_[batch], tuning_.steps),
                   pooled);
        window.record(i, batch, batches_[batch]);
        if (2 * i < iterations) continue;
        for (std::size_t c = 0; c < kBatch; ++c) {
          settled[batch * kBatch + c] += std::log(step_[batch][c]);
        }
      }
    });
    tuning_.warmup += iterations;
    std::sort(settled.begin(), settled.end());
    const std::size_t summed = iterations / 2;
    return std::exp(settled[settled.size() / 2] / static_cast<double>(summed));
  }

  // Stochastic approximation of the step at which acceptance meets its aim.
  void adapt_step(std::size_t batch, const Transition& transition, bool pooled) {
    double mean = 0;
    for (const double acceptance : transition.acceptance) mean += acceptance / kBatch;
    const double gain = 0.2 / std::sqrt(1 - effort_.acceptance);
    for (std::size_t c = 0; c < kBatch; ++c) {
      const double acceptance = pooled ? mean : transition.acceptance[c];
      step_[batch][c] =
          std::min(step_[batch][c] * std::exp(gain * (acceptance - effort_.acceptance)),
                   length_ / effort_.fewest_steps);
    }
  }

  void learn(const Window& window, bool judge_length) {
    std::optional<Gaussian> gaussian = window.gaussian();
    if (!gaussian) return;
    tuning_.gaussian = std::move(*gaussian);
    const double slowest = window.slowest_correlation();
    if (judge_length && slowest > kSlowCorrelation) {
      const double stretch = std::sqrt((1 - kSlowCorrelation) / std::max(1 - slowest, 0.01));
      length_ = std::min(length_ * 1.25 * stretch, kLongestLength);
    }
  }

  std::span<ChainBatch> batches_;
  Effort effort_;
  numeric::Runner* runner_;
  Tuning tuning_;
  double length_ = kFirstLength;
  std::vector<PerChain> step_;
};

}  // namespace

Tuning warm_up(const Target& target, std::span<ChainBatch> batches, Effort effort,
               numeric::Runner& runner) {
  return WarmUp(target, batches, effort, runner).run();
}

}  // namespace metabenefit::mcmc
