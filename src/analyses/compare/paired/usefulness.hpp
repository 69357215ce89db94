#pragma once

#include <array>

#include "analyses/compare/paired/pair_model.hpp"

namespace metabenefit::analyses::compare::paired {

/// A model against treating all and treating none. It disagrees with the one on its negatives and
/// with the other on its positives, so the event rate among those gives the sign. The trivariate
/// model must instead learn how sensitivity and specificity trade off, and with 15 centres gives
/// 90% to a model that is useful in 99%.
class Usefulness {
 public:
  explicit Usefulness(const StudyTable& table);

  /// Draws of the net benefit over treating all, and over treating none, less the harm.
  [[nodiscard]] std::array<mcmc::Series, 2> draw(benefit::Scope scope, double threshold,
                                                 double harm, const PairNoise& noise) const;
  /// Replaces a new setting's chance of being useful and its gain over treating all.
  void revise(Benefit& point, double harm, const PairNoise& noise) const;

 private:
  Covariate positives_;
  /// The logit of the event among negatives and among positives, regressed on that covariate.
  std::array<Between, 2> events_;
};

}  // namespace metabenefit::analyses::compare::paired
