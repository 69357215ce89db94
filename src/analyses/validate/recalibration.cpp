#include "analyses/validate/recalibration.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {

std::vector<double> recalibration_gains(const Risks& risks, std::span<const double> thresholds,
                                        numeric::RandomStream random) {
  constexpr int kFolds = 10;
  // Folds balanced by outcome would leak the held-out event rate into the intercept.
  numeric::ScalarRandom scalar(random);
  std::array<std::vector<char>, 2> folds;
  for (std::size_t event = 0; event < 2; ++event) {
    folds[event].resize(risks[event].size());
    for (char& fold : folds[event]) fold = static_cast<char>(kFolds * scalar.uniform());
  }
  const auto patients = static_cast<double>(risks[0].size() + risks[1].size());
  std::vector<double> gains(thresholds.size());
  for (int fold = 0; fold < kFolds && !thresholds.empty(); ++fold) {
    Risks fitted;
    Risks held_out;
    for (std::size_t event = 0; event < 2; ++event) {
      for (std::size_t i = 0; i < risks[event].size(); ++i)
        (folds[event][i] == fold ? held_out : fitted)[event].push_back(risks[event][i]);
    }
    const double shift = calibration_intercept(fitted).value;
    for (std::size_t t = 0; t < thresholds.size() && !std::isnan(shift); ++t) {
      const auto newly_positive = [&](const std::vector<double>& group) {
        const auto below = [&](double cut) {
          return std::lower_bound(group.begin(), group.end(), cut);
        };
        return static_cast<double>(below(thresholds[t]) -
                                   below(numeric::expit(numeric::logit(thresholds[t]) - shift)));
      };
      gains[t] += (newly_positive(held_out[1]) -
                   benefit::harm_ratio(thresholds[t]) * newly_positive(held_out[0])) /
                  patients;
    }
  }
  return gains;
}

Estimate overall_gain(const std::vector<double>& gains,
                      const std::vector<ValidatedCentre>& centres) {
  double patients = 0;
  for (const ValidatedCentre& centre : centres) patients += static_cast<double>(centre.patients);
  const auto share = [&](std::size_t i) {
    return static_cast<double>(centres[i].patients) / patients;
  };
  double mean = 0;
  for (std::size_t i = 0; i < gains.size(); ++i) mean += share(i) * gains[i];
  if (gains.size() < 2) return {mean};
  // A large centre pulls the mean towards itself, so its residual is scaled up (CR2).
  double variance = 0;
  for (std::size_t i = 0; i < gains.size(); ++i)
    variance += std::pow(share(i) * (gains[i] - mean), 2) / (1 - share(i));
  return numeric::wald(mean, std::sqrt(variance),
                       numeric::student_quantile(0.975, static_cast<double>(gains.size() - 1)));
}

}  // namespace metabenefit::analyses::validate
