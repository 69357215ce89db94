#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analyses/benefit/local.hpp"
#include "analyses/benefit/setting.hpp"

namespace metabenefit::analyses::benefit {

/// The default precision: Monte Carlo errors of P(useful) and of summary net benefit.
inline constexpr double kUsefulError = 0.003;
inline constexpr double kBenefitError = 0.001;

std::size_t settings_wanted(const BenefitOptions& options);

/// Draws of the typical setting's logits, or of at least so many new settings'.
std::vector<mcmc::Series> logits_in(Scope scope, const model::PopulationModel& model,
                                    const std::vector<mcmc::Series>& parameters,
                                    std::optional<double> known_prevalence, std::size_t settings,
                                    std::uint64_t seed);

/// Everything about settings that follows from draws of the between-setting parameters.
class Forecaster {
 public:
  /// All four must outlive it. Of the fit, only the table, thresholds and `same_as` are read.
  Forecaster(const model::PopulationModel& model, const BenefitFit& fit,
             const BenefitOptions& options, numeric::Runner& runner);

  /// How many times the present draws the default precision needs.
  double shortfall(const std::vector<mcmc::Series>& parameters);

  /// Sets the fit's outlooks, without their studies, and whatever else the options ask for.
  void forecast(const std::vector<mcmc::Series>& parameters, BenefitFit& fit);

  /// Adds the local outlook alone.
  void add_local(const std::vector<mcmc::Series>& parameters, BenefitFit& fit);

  [[nodiscard]] SettingDraws to_setting(std::vector<mcmc::Series> logits,
                                        std::optional<double> known = {}) const;
  /// Where the default precision was not reached.
  [[nodiscard]] std::vector<std::string> imprecision(const BenefitFit& fit) const;

 private:
  [[nodiscard]] std::array<SettingDraws, 2> typical_and_new(
      const std::vector<mcmc::Series>& parameters, std::optional<double> known) const;
  [[nodiscard]] SettingDraws setting(const std::vector<mcmc::Series>& parameters, Scope scope,
                                     std::optional<double> known, std::size_t count) const;
  [[nodiscard]] SettingDraws local_setting(const std::vector<mcmc::Series>& parameters);
  [[nodiscard]] double allowed_error(const Estimate& net_benefit) const;
  [[nodiscard]] double worst_ratio(const SettingDraws& drawn, Scope scope) const;
  [[nodiscard]] std::vector<UsefulAtPrevalence> by_prevalence(
      const std::vector<mcmc::Series>& parameters) const;

  const model::PopulationModel* model_;
  const BenefitFit* fit_;
  const BenefitOptions* options_;
  numeric::Runner* runner_;
  Form form_;
  double harm_;
  std::size_t settings_;  ///< How many new settings to simulate.
  std::vector<std::optional<double>> known_;
  LocalDraws local_;
  std::size_t local_from_ = 0;  ///< The number of posterior draws behind `local_`.
};

}  // namespace metabenefit::analyses::benefit
