#include "validate/reml.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/optimise.hpp"

namespace metabenefit {
namespace {

struct Profile {
  double mean = 0;
  double weights = 0;
  double squares = 0;  ///< Weighted, around the mean.
  double log_likelihood = 0;
  double slope = 0;

  Profile(const std::vector<Measured>& estimates, double between) {
    for (const auto& [value, variance] : estimates) {
      weights += 1 / (variance + between);
      mean += value / (variance + between);
    }
    mean /= weights;
    for (const auto& [value, variance] : estimates) {
      const double weight = 1 / (variance + between);
      const double square = weight * (value - mean) * (value - mean);
      squares += square;
      log_likelihood += std::log(weight) / 2;
      slope += weight * (square + weight / weights - 1);
    }
    log_likelihood -= (squares + std::log(weights)) / 2;
  }
};

}  // namespace

RandomEffectsFit pool_by_reml(const std::vector<Measured>& estimates) {
  const auto [least, most] = std::minmax_element(
      estimates.begin(), estimates.end(), [](auto& a, auto& b) { return a.value < b.value; });
  // The likelihood can have two peaks, so a grid finds the higher before its slope is solved.
  constexpr double kRatio = 1.5;
  double best = 0;
  double trial = std::pow(most->value - least->value, 2);
  double best_value = Profile(estimates, 0).log_likelihood;
  for (int i = 0; i < 50; ++i, trial /= kRatio) {
    const double value = Profile(estimates, trial).log_likelihood;
    if (value <= best_value) continue;
    best = trial;
    best_value = value;
  }
  best = decreasing_root([&](double x) { return Profile(estimates, x).slope; }, best / kRatio,
                         best * kRatio);
  const Profile fit(estimates, best);
  return {fit.mean,
          std::sqrt(fit.squares / static_cast<double>(estimates.size() - 1) / fit.weights), best};
}

}  // namespace metabenefit
