#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analyses/benefit/local.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "analyses/compare/network/build.hpp"
#include "model/network/prediction.hpp"

namespace metabenefit::analyses::compare::network {

/// What one fit of a network is to tell about one kind of setting.
struct Question {
  const BuiltNetwork* built;
  /// With the assumptions of its curves, and an empty fit for each test in `each`.
  Comparison* answer;
  std::size_t audited = 0;
  std::vector<double> terms;  ///< The covariates' values.
};

/// All tests in the same simulated settings, from draws of the network's parameters.
class NetworkForecaster {
 public:
  /// All three must outlive it.
  NetworkForecaster(const Question& question, const std::vector<mcmc::Series>& parameters,
                    numeric::Runner& runner);

  /// How many times the present draws the default precision needs.
  [[nodiscard]] double shortfall() const;
  /// Fills in the answer, but for its single studies.
  void answer() const;
  /// Adds those, from draws that kept their effects.
  void add_studies(const mcmc::Draws& draws) const;

  [[nodiscard]] std::vector<benefit::SettingDraws> drawn(benefit::Scope scope,
                                                         std::optional<double> known,
                                                         std::size_t settings) const;

 private:
  [[nodiscard]] const BenefitOptions& options() const { return question_->answer->options; }
  [[nodiscard]] std::vector<BenefitFit>& tests() const { return question_->answer->each.fits; }
  [[nodiscard]] const std::vector<double>& thresholds() const { return tests()[0].thresholds; }
  [[nodiscard]] const model::PopulationModel& shared() const {
    return question_->built->model.shared;
  }

  [[nodiscard]] std::vector<benefit::SettingDraws> field(const std::vector<mcmc::Series>& anchor,
                                                         benefit::Scope scope,
                                                         std::optional<double> known) const;
  [[nodiscard]] benefit::LocalDraws local() const;
  [[nodiscard]] std::vector<benefit::SettingDraws> local_field(
      const benefit::LocalDraws& drawn) const;
  [[nodiscard]] double worst_ratio(contest::Field drawn, benefit::Scope scope) const;
  void add_scope(contest::Field drawn, benefit::Scope scope, ComparisonCurve& curve) const;
  void add_local(ComparisonCurve& curve) const;
  void add_best_choices() const;

  const Question* question_;
  numeric::Runner* runner_;
  std::size_t settings_;
  model::network::NetworkPredictor predictor_;
};

}  // namespace metabenefit::analyses::compare::network
