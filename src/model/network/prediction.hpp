#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/network/network.hpp"
#include "model/prediction.hpp"

namespace metabenefit::model::network {

/// Settings with given values of the terms, from draws of a network's parameters. Seen alone, each
/// test follows the trivariate model `NetworkModel::shared`, with parameters of its own. So one
/// test, the anchor, is predicted as any single test is, and the others follow given it.
class NetworkPredictor {
 public:
  /// The first two must outlive it. Terms beyond the values are 0.
  NetworkPredictor(const NetworkModel& model, const std::vector<mcmc::Series>& parameters,
                   std::span<const double> terms, std::size_t anchor);

  [[nodiscard]] const mcmc::Series& mean(std::size_t margin, std::size_t test) const {
    return means_[margin][margin == 0 ? 0 : test];
  }
  /// The parameters of one test's trivariate model.
  [[nodiscard]] std::vector<mcmc::Series> parameters_of(std::size_t test) const;
  /// The anchor's, and then the number of each draw, which predictions carry along.
  [[nodiscard]] const std::vector<mcmc::Series>& anchor_parameters() const { return of_anchor_; }

  /// Each test's three logits in the typical setting, from the anchor's there.
  [[nodiscard]] std::vector<std::vector<mcmc::Series>> typical(
      const std::vector<mcmc::Series>& anchor) const;
  /// The same in single settings, where each test has a random departure.
  [[nodiscard]] std::vector<std::vector<mcmc::Series>> around(
      const std::vector<mcmc::Series>& anchor, numeric::RandomStream random) const;

 private:
  /// What the anchor's logits in a setting say of its other tests.
  struct Shared {
    std::array<double, 2> effects;
    double scale;  ///< Of the departures: 1, or under heavy tails a random one.
  };
  [[nodiscard]] Shared draw_shared(std::array<double, kMargins> logits, std::size_t draw,
                                   numeric::ScalarRandom& random) const;

  const NetworkModel* model_;
  const std::vector<mcmc::Series>* parameters_;
  std::size_t anchor_;
  std::array<std::vector<mcmc::Series>, kMargins> means_;
  std::vector<mcmc::Series> of_anchor_;
};

}  // namespace metabenefit::model::network
