#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analyses/benefit/local.hpp"
#include "analyses/benefit/setting.hpp"

namespace metabenefit::analyses::benefit {

/// The default precision: Monte Carlo errors of P(useful) and of summary net benefit.
inline constexpr double kUsefulError = 0.003;
inline constexpr double kBenefitError = 0.001;
/// New settings to simulate at each prevalence of a map.
inline constexpr std::size_t kSettingsPerPrevalence = 8'000;
/// The most draws that a brief fit takes for precision, and the fewest behind a long curve's
/// credible intervals.
inline constexpr std::size_t kDrawsForIntervals = 16'000;

std::size_t settings_wanted(const BenefitOptions& options);

/// Draws of the typical setting's logits, or of at least so many new settings'.
std::vector<mcmc::Series> logits_in(Scope scope, const model::PopulationModel& model,
                                    const std::vector<mcmc::Series>& parameters,
                                    std::optional<double> known_prevalence, std::size_t settings,
                                    std::uint64_t seed);

/// What `logits_in` gives for new settings, at many known prevalences. Under normal tails each
/// effect is linear in the prevalence's logit, so two simulations serve for all.
class SettingsByPrevalence {
 public:
  /// The first two must outlive it.
  SettingsByPrevalence(const model::PopulationModel& model,
                       const std::vector<mcmc::Series>& parameters, std::size_t settings,
                       std::uint64_t seed);

  std::vector<mcmc::Series> operator()(double prevalence) const;

 private:
  std::function<std::vector<mcmc::Series>(double)> simulate_;
  std::vector<mcmc::Series> at_even_odds_;
  std::vector<mcmc::Series> slopes_;
};

/// Twenty to fifty round prevalences over the range that the studies saw.
std::vector<double> prevalence_grid(const StudyTable& table,
                                    std::span<const ReferenceEstimate> references = {});

/// From draws of a setting's effects to those of its three logits.
using Lens = std::function<std::vector<mcmc::Series>(const std::vector<mcmc::Series>& effects)>;

/// What a forecast is of: a test, or one cut-off of it.
struct Subject {
  BenefitFit* fit;  ///< Its table, thresholds and `same_as` are read.
  Lens lens;        ///< None where the effects are the three logits.
  bool in_full =
      true;  ///< With the map over prevalences and the value of information, if asked for.
};
using Subjects = std::span<const Subject>;

/// Everything about settings that follows from draws of the between-setting parameters. All
/// subjects are seen in the same simulated settings.
class Forecaster {
 public:
  /// The first three must outlive it.
  Forecaster(const model::PopulationModel& model, const BenefitOptions& options,
             numeric::Runner& runner, Offsets of_local_counts = {});

  /// How many times the present draws the default precision needs.
  double shortfall(const std::vector<mcmc::Series>& parameters, Subjects subjects);

  /// Sets each fit's outlooks, without their studies, and whatever else the options ask for.
  void forecast(const std::vector<mcmc::Series>& parameters, Subjects subjects);

  /// Adds the local outlook alone.
  void add_local(const std::vector<mcmc::Series>& parameters, Subjects subjects);

  /// The prevalence of each outlook but the local one.
  [[nodiscard]] const std::vector<std::optional<double>>& known_prevalences() const {
    return known_;
  }
  /// The effects of the typical setting, and those of new ones.
  /// They are valid until the next call, which is free if it asks the same.
  const std::array<std::vector<mcmc::Series>, 2>& typical_and_new(
      const std::vector<mcmc::Series>& parameters, std::optional<double> known);
  /// The effects of the user's setting; null if that lies too far from the studies.
  const std::vector<mcmc::Series>* local_effects(const std::vector<mcmc::Series>& parameters);
  /// Its first rate, if the user gave that exactly.
  [[nodiscard]] std::optional<double> local_prevalence() const;

  [[nodiscard]] SettingDraws to_setting(const Subject& subject,
                                        const std::vector<mcmc::Series>& effects,
                                        std::optional<double> known = {}) const;
  /// Where the default precision was not reached.
  [[nodiscard]] std::vector<std::string> imprecision(const BenefitFit& fit) const;

 private:
  /// Tells one state of the sampler's draws from another: their number, and the last.
  using DrawsMark = std::pair<std::size_t, double>;

  static DrawsMark mark_of(const std::vector<mcmc::Series>& parameters) {
    return {parameters[0].size(), parameters[0].back()};
  }
  [[nodiscard]] double allowed_error(const Estimate& net_benefit, double threshold) const;
  [[nodiscard]] double worst_ratio(Subjects subjects, const std::vector<mcmc::Series>& effects,
                                   std::optional<double> known, Scope scope) const;
  void add_by_prevalence(const std::vector<mcmc::Series>& parameters, Subjects subjects) const;

  const model::PopulationModel* model_;
  const BenefitOptions* options_;
  numeric::Runner* runner_;
  Offsets offsets_;
  Form form_;
  std::size_t settings_;  ///< How many new settings to simulate.
  std::vector<std::optional<double>> known_;
  LocalDraws local_;
  DrawsMark local_from_;
  std::array<std::vector<mcmc::Series>, 2> drawn_;
  std::pair<DrawsMark, std::optional<double>> drawn_from_;
};

}  // namespace metabenefit::analyses::benefit
