#pragma once

#include <vector>

#include "model/network/network.hpp"

namespace metabenefit::model::network {

/// A margin's coefficients are `centre` + `axes` (scale * coordinates). The square of a scale is
/// `noise`, plus `by_shared` times the shared variance, plus `by_own` times each test's own. That
/// removes the funnels with those variances.
struct CoefficientMap {
  std::vector<double> centre;
  std::vector<double> axes;  ///< [axis][coefficient]
  std::vector<double> noise;
  std::vector<double> by_shared;
  std::vector<double> by_own;  ///< [axis][test]
  /// By test, as those of kernel::MeanCoordinate.
  std::vector<double> following;
  std::vector<double> softness;
};

/// A Gaussian fit of one margin alone. It only chooses the sampler's coordinates and starts, so its
/// errors cost speed and never change the posterior.
struct RoughMargin {
  std::vector<kernel::Site> sites;  ///< One per row in turn; for prevalence, one per setting.
  std::vector<double> effects;      ///< Each setting's shared one.
  double mean = 0;                  ///< Over the tests.
  double shared_variance = 0.5;
  double own_variance = 0;
  /// How many large settings, and rows, the data are worth for each of the two.
  double shared_information = 0;
  double own_information = 0;
  CoefficientMap map;
  std::vector<mcmc::Guess> guesses;  ///< Of the coefficients' coordinates.
};

RoughMargin fit_roughly(const NetworkModel& model, std::size_t margin);

}  // namespace metabenefit::model::network
