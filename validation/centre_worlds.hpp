#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "simulate.hpp"

// Populations of centres in which the truth about a risk model, and a weaker rival, is known.
namespace metabenefit::validation {

/// The four of kValidationMeasures, the two of kScoreMeasures, and the two differences.
using Measures = std::array<double, 8>;

/// How patients come to be in the data.
enum class Design {
  cohort,
  censored,    ///< About 40% leave before the horizon, and 15% of the rest have a competing event.
  case_cohort  ///< Of those without the event, one in five is sampled.
};

struct World {
  double rate;
  std::size_t centres;
  Interval patients;  ///< A centre's size is uniform in the logarithm.
  Design design = Design::cohort;
  /// Whether a wider spread of risks, which raises a centre's c, also brings it more events.
  bool c_brings_events = false;
  /// Whether the true logit is a parabola in the predicted one, which leaves no true slope.
  bool bent = false;
  bool right = true;

  [[nodiscard]] std::string name() const;
  /// With so few events in a typical centre, prediction intervals can cover under 92% however
  /// exactly the model is integrated; docs/simulations/prognosis.md says why.
  [[nodiscard]] bool has_few_events() const;
};

/// A centre's predicted logits are normal. The true logit is a line in the predicted one, less any
/// bend. The rival's logit is the expectation of the model's, given a noisy copy of it.
struct TrueCentre {
  double mean, sd, intercept, slope;
  double bend = 0, bend_at = 0;
  double rival_correlation = 1;

  [[nodiscard]] double true_logit(double x) const;
  [[nodiscard]] double expected(double a) const;
  [[nodiscard]] double observed() const;
  [[nodiscard]] Measures measures() const;
};

class Population {
 public:
  static constexpr std::size_t kSize = 2000;

  explicit Population(const World& world);

  /// One multicentre study, with the risks of the model and of its rival.
  [[nodiscard]] Patients study(Dice& dice) const;
  [[nodiscard]] const TrueCentre& centre(std::size_t i) const { return centres_[i]; }
  [[nodiscard]] const Measures& measures(std::size_t i) const { return measures_[i]; }
  /// Each is the mean over centres on its scale of pooling.
  [[nodiscard]] const Measures& summary() const { return summary_; }
  [[nodiscard]] double typical_logit(double x) const;

 private:
  World world_;
  std::vector<TrueCentre> centres_;
  std::vector<Measures> measures_;
  Measures summary_{};
};

}  // namespace metabenefit::validation
