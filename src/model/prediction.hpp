#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "mcmc/draws.hpp"
#include "model/model.hpp"
#include "numeric/random.hpp"
#include "numeric/special.hpp"

namespace metabenefit::model {

/// The distribution of a setting's logits under one posterior draw.
struct Population {
  /// With an `order`, it has the model's logits in that one.
  Population(const PopulationModel& model, const std::vector<mcmc::Series>& parameters,
             std::size_t draw, std::span<const std::size_t> order = {});

  std::array<double, kMostLogits> mean;
  /// The lower Cholesky factor of the covariance.
  std::array<std::array<double, kMostLogits>, kMostLogits> factor;
};

/// What multiplies a setting's deviations: 1, or under heavy tails a random scale. That may be
/// given the squared standardised distance of some that are known.
double tail_scale(const PopulationModel& model, numeric::ScalarRandom& random,
                  std::size_t known = 0, double distance = 0);
/// The same as nodes and weights.
numeric::Quadrature tail_scales(const PopulationModel& model);

// Any parameters that follow the model's are an observation's own. Its likelihood needs them beside
// a setting's logits, so they follow those, draw for draw.

/// One series per logit: its mean, or its conditional mean given the first logit.
std::vector<mcmc::Series> typical_logits(const PopulationModel& model,
                                         const std::vector<mcmc::Series>& parameters,
                                         std::optional<double> first_logit);

/// The logits of new settings, at least `fewest` of them: one per draw, or several if the draws are
/// too few. Those follow each other within their chain, so that Monte Carlo errors account for the
/// draw that they share.
std::vector<mcmc::Series> new_logits(const PopulationModel& model,
                                     const std::vector<mcmc::Series>& parameters,
                                     std::optional<double> first_logit, std::size_t fewest,
                                     numeric::RandomStream random);

/// Evenly spaced iterations that hold from `fewest` to twice as many draws, or all there are.
mcmc::Series thinned(const mcmc::Series& all, std::size_t fewest);
std::vector<mcmc::Series> thinned(const std::vector<mcmc::Series>& parameters, std::size_t fewest);

}  // namespace metabenefit::model
