#include "analyses/validate/recalibration.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "analyses/validate/regression.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {
namespace {

// Patients by rising risk.
class HeldOut {
 public:
  void add(const Point& point) {
    risks_.push_back(point.risk);
    weights_.push_back(weights_.back() + point.weight);
  }
  [[nodiscard]] double below(double cut) const {
    return *(weights_.begin() +
             (std::lower_bound(risks_.begin(), risks_.end(), cut) - risks_.begin()));
  }

 private:
  std::vector<double> risks_;
  std::vector<double> weights_{0};
};

}  // namespace

std::vector<double> recalibration_gains(const Cohort& cohort, std::span<const double> thresholds,
                                        numeric::RandomStream random) {
  constexpr std::size_t kFolds = 10;
  const Risks& risks = cohort.risks;
  // Folds balanced by outcome would leak the held-out event rate into the intercept.
  numeric::ScalarRandom scalar(random);
  std::array<std::array<HeldOut, 2>, kFolds> held;
  std::array<std::vector<std::size_t>, kFolds> places;
  for (std::size_t event = 0, place = 0; event < 2; ++event) {
    for (const Point& point : risks[event]) {
      const auto fold = static_cast<std::size_t>(kFolds * scalar.uniform());
      held[fold][event].add(point);
      places[fold].push_back(place++);
    }
  }
  std::vector<double> gains(thresholds.size());
  Regressors<1> regressors(risks, level_basis);
  const numeric::AlignedVector weights = regressors.weights;
  Regressors<1>::Vector start = Regressors<1>::Vector::Zero();
  for (std::size_t fold = 0; fold < kFolds && !thresholds.empty(); ++fold) {
    const std::array<HeldOut, 2>& held_out = held[fold];
    for (const std::size_t place : places[fold]) regressors.weights[place] = 0;
    const std::optional<Regression<1>> fit = regressors.fit(1, start);
    for (const std::size_t place : places[fold]) regressors.weights[place] = weights[place];
    if (!fit) continue;
    start = fit->coefficients;
    const double shift = start[0];
    for (std::size_t t = 0; t < thresholds.size(); ++t) {
      const double cut = numeric::expit(numeric::logit(thresholds[t]) - shift);
      const auto newly_positive = [&](const HeldOut& group) {
        return group.below(thresholds[t]) - group.below(cut);
      };
      gains[t] += (newly_positive(held_out[1]) -
                   benefit::harm_ratio(thresholds[t]) * newly_positive(held_out[0])) /
                  cohort.patients();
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
