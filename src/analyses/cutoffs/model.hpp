#pragma once

#include <string>
#include <vector>

#include "analyses/benefit/outlooks.hpp"
#include "analyses/cutoffs/curves.hpp"
#include "analyses/cutoffs/scale.hpp"
#include "metabenefit/cutoffs.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::cutoffs {

/// The model of one table. Predictions take its parameters as `population` has them, and then the
/// two lambdas; they give a setting's five effects, and then the two lambdas.
class CutoffModel {
 public:
  CutoffModel(const CutoffTable& table, bool of_risks, const BenefitOptions& options);

  /// Replaces the priors of the sampled means, for simulations that must draw from them.
  void set_mean_priors(std::vector<Distribution> means) { sampled_.prior.means = std::move(means); }

  [[nodiscard]] const Scale& scale() const { return scale_; }
  /// That of cohorts.
  [[nodiscard]] const model::PopulationModel& population() const { return cohorts_; }
  /// With any effect of the case-control design.
  [[nodiscard]] const model::PopulationModel& sampled_population() const { return sampled_; }
  /// Each study's place in the posterior. Sorting makes the result independent of the rows' order.
  [[nodiscard]] const std::vector<std::size_t>& places() const { return places_; }
  /// What the user should know of how the data shaped it.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  [[nodiscard]] model::kernel::PosteriorOf<Curves, model::covariance::Unstructured> posterior()
      const;
  [[nodiscard]] std::vector<std::string> parameter_names() const;
  /// The posterior's parameters that mean something: those that predictions take, then the
  /// design's.
  [[nodiscard]] std::vector<std::size_t> reported_parameters() const;
  [[nodiscard]] std::size_t predictive_parameters() const { return cohorts_.globals() + kGroups; }
  /// Those that predictions take, from all of the posterior's.
  [[nodiscard]] std::vector<mcmc::Series> predictive(
      const std::vector<mcmc::Series>& parameters) const;

  [[nodiscard]] benefit::Lens lens(double cutoff) const;
  [[nodiscard]] benefit::Offsets offsets(double cutoff) const;

 private:
  void add_studies(const CutoffTable& table);
  void guard_extreme_means(const CutoffTable& table);

  Scale scale_;
  model::PopulationModel cohorts_;
  model::PopulationModel sampled_;
  Curves curves_;
  std::vector<std::size_t> places_;
  std::vector<std::string> notes_;
};

}  // namespace metabenefit::analyses::cutoffs
