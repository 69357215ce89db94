#include "mcmc/warmup.hpp"

#include <algorithm>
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
// With the fewest steps and less than this, a longer warm-up has nothing to learn.
constexpr double kQuickCorrelation = 0.2;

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
    // At first each chain needs a step of its own to get in from its start.
    run_window(1, false);
    learn(run_window(1, false));
    if (const Window trial = run_window(1, true); is_easy(trial)) {
      learn(trial);
    } else {
      bool is_settled = false;
      for (int round = 0; round < 2 && !is_settled; ++round) {
        const Window window = run_window(2, true);
        is_settled = is_easy(window);
        if (learn(window)) lengthen(window.slowest_correlation());
      }
      if (!is_settled) run_window(1, true);
    }
    tuning_.step = std::min(tuning_.step, length_ / static_cast<double>(tuning_.steps));
    return tuning_;
  }

 private:
  [[nodiscard]] bool is_easy(const Window& window) const {
    return tuning_.step > 0.95 * length_ / effort_.fewest_steps &&
           window.slowest_correlation() < kQuickCorrelation;
  }

  void share_step(double step) {
    for (PerChain& steps : step_) steps.fill(step);
    tuning_.step = step;
    tuning_.steps = static_cast<std::size_t>(
        std::clamp(std::round(length_ / step), effort_.fewest_steps, kMostSteps));
  }

  // So many times the shortest one. It leaves all chains with the median of their steps.
  Window run_window(std::size_t multiple, bool pooled) {
    const std::size_t globals = tuning_.gaussian.centre.size();
    // A covariance matrix needs several draws for each of its rows.
    const std::size_t iterations = multiple * std::max(effort_.window, globals / 4);
    Window window(iterations, batches_.size(), globals);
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
    share_step(std::exp(settled[settled.size() / 2] / static_cast<double>(summed)));
    return window;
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

  bool learn(const Window& window) {
    std::optional<Gaussian> gaussian = window.gaussian();
    if (gaussian) tuning_.gaussian = std::move(*gaussian);
    return gaussian.has_value();
  }

  void lengthen(double slowest_correlation) {
    if (!(slowest_correlation > kSlowCorrelation)) return;
    const double stretch =
        std::sqrt((1 - kSlowCorrelation) / std::max(1 - slowest_correlation, 0.01));
    length_ = std::min(length_ * 1.25 * stretch, kLongestLength);
    share_step(tuning_.step);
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
