#include "mcmc/warmup.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "mcmc/draws.hpp"

namespace metabenefit {
namespace {

// A trajectory of length pi/2 gives an independent draw from a standard normal; a somewhat
// longer one makes up for rejections.
constexpr double kFirstLength = 2.3;
constexpr double kLongestLength = 12;
constexpr double kMostSteps = 128;
// Trajectories lengthen while a global coordinate has a higher lag-one autocorrelation.
constexpr double kSlowCorrelation = 0.5;
// They shorten while all have a lower one: chains that swing across the centre mix slowly in the
// tails.
constexpr double kOvershoot = -0.2;
// Each window's length as a multiple of the shortest.
constexpr std::array<std::size_t, 5> kWindows{1, 1, 2, 2, 1};

class WarmUp {
 public:
  WarmUp(const Target& target, std::span<ChainBatch> batches, Effort effort, Runner& runner)
      : batches_(batches), effort_(effort), runner_(&runner) {
    const std::size_t globals = target.globals();
    tuning_.metric = {globals, std::vector<double>(globals * globals)};
    for (std::size_t i = 0; i < globals; ++i) {
      tuning_.metric.factor[i * globals + i] = target.guesses()[i].scale;
    }
    step_.resize(batches.size());
    share_step(std::pow(static_cast<double>(target.dimension()), -0.25));
  }

  Tuning run() {
    for (std::size_t window = 0; window < kWindows.size(); ++window) {
      // In the first window each chain needs a step of its own to get in from its start.
      const double step = run_window(kWindows[window] * effort_.window, window > 1);
      if (window > 0 && window + 1 < kWindows.size()) learn_shape(window > 1);
      share_step(step);
    }
    tuning_.step = std::min(tuning_.step, length_ / static_cast<double>(tuning_.steps));
    return tuning_;
  }

 private:
  void share_step(double step) {
    for (PerChain& steps : step_) steps.fill(step);
    tuning_.step = step;
    tuning_.steps =
        static_cast<std::size_t>(std::clamp(std::ceil(length_ / step - 0.2), 2.0, kMostSteps));
  }

  // Returns the median over chains of the step that each settled on.
  double run_window(std::size_t iterations, bool pooled) {
    visited_.resize(static_cast<Eigen::Index>(iterations * batches_.size() * kBatch),
                    static_cast<Eigen::Index>(tuning_.metric.globals));
    std::vector<double> settled(batches_.size() * kBatch);
    runner_->for_each(batches_.size(), [&](std::size_t batch, std::size_t /*worker*/) {
      for (std::size_t i = 0; i < iterations; ++i) {
        runner_->checkpoint();
        adapt_step(batch, batches_[batch].advance(tuning_.metric, step_[batch], tuning_.steps),
                   pooled);
        remember(i, batch);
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
      step_[batch][c] *= std::exp(gain * (acceptance - effort_.acceptance));
    }
  }

  void remember(std::size_t iteration, std::size_t batch) {
    const auto row = static_cast<Eigen::Index>((iteration * batches_.size() + batch) * kBatch);
    visited_.middleRows<kBatch>(row) = Eigen::Map<const Eigen::MatrixXd>(
        batches_[batch].position().data(), kBatch, visited_.cols());
  }

  void learn_shape(bool judge_length) {
    const Eigen::MatrixXd centred = visited_.rowwise() - visited_.colwise().mean();
    const auto draws = static_cast<double>(centred.rows());
    Eigen::MatrixXd covariance = centred.transpose() * centred / draws;
    covariance.diagonal() *= 1 + 5 / draws;
    const Eigen::LLT<Eigen::MatrixXd> cholesky(covariance);
    if (!covariance.allFinite() || cholesky.info() != Eigen::Success) return;
    // The upper factor in Eigen's column-major order is the lower one in row-major order.
    Eigen::Map<Eigen::MatrixXd>(tuning_.metric.factor.data(), covariance.rows(),
                                covariance.cols()) = cholesky.matrixU();
    if (!judge_length) return;

    const auto pairs = centred.rows() - static_cast<Eigen::Index>(batches_.size() * kBatch);
    const Eigen::ArrayXd lagged =
        centred.topRows(pairs).cwiseProduct(centred.bottomRows(pairs)).colwise().mean();
    const double slowest = (lagged / covariance.diagonal().array()).maxCoeff();
    if (slowest > kSlowCorrelation) {
      const double stretch = std::sqrt((1 - kSlowCorrelation) / std::max(1 - slowest, 0.01));
      length_ = std::min(length_ * 1.25 * stretch, kLongestLength);
    } else if (slowest < kOvershoot) {
      length_ *= 0.87;
    }
  }

  std::span<ChainBatch> batches_;
  Effort effort_;
  Runner* runner_;
  Tuning tuning_;
  double length_ = kFirstLength;
  std::vector<PerChain> step_;
  Eigen::MatrixXd visited_;  ///< The global coordinates of the last window, a row per draw.
};

}  // namespace

Tuning warm_up(const Target& target, std::span<ChainBatch> batches, Effort effort, Runner& runner) {
  return WarmUp(target, batches, effort, runner).run();
}

}  // namespace metabenefit
