#pragma once

#include <optional>
#include <vector>

#include "analyses/compare/paired/own_fits.hpp"
#include "analyses/compare/paired/ranking.hpp"

namespace metabenefit::analyses::compare::paired {

/// The random numbers that serve every threshold.
struct Simulation {
  Simulation(std::size_t models, std::size_t count, std::uint64_t seed);

  std::size_t draws;
  PairNoise noise;
  Ranker ranker;
};

/// Two models, in the order of their names, and the centres that have both.
struct PairData {
  std::array<std::size_t, 2> models{};  ///< Their places among the sorted names.
  bool is_reversed = false;  ///< Whether `Comparison::pairs` has them the other way round.
  std::vector<std::vector<Centre>> centres;  ///< By threshold.
  Covariate prevalences;
};

/// What holds at every threshold. Taking the models by name makes any other order an exact mirror.
struct Roster {
  const Comparison* blank;
  std::vector<std::size_t> by_name;  ///< Places in `Comparison::tests`.
  std::vector<PairData> pairs;       ///< As `Comparison::pairs`.
};

/// Neighbouring thresholds with the same counts, and all that their fits have in common.
class Stretch {
 public:
  /// Every model's own fit at the first threshold, given by its place, must have converged.
  Stretch(const Roster& roster, const OwnFits& own, std::size_t first);

  /// Fills in a curve, given by its place, whose points have their thresholds.
  void add_curve(std::size_t place, const Simulation& simulation, ComparisonCurve& curve,
                 numeric::Runner& runner) const;
  /// For each prevalence, one for each of the thresholds.
  [[nodiscard]] std::vector<BestChoice> best_choices(std::span<const double> prevalences,
                                                     std::span<const double> thresholds,
                                                     const Simulation& simulation,
                                                     numeric::Runner& runner) const;

 private:
  struct Scene;
  using LogitsOf = std::function<std::vector<mcmc::Series>(std::size_t model)>;
  struct PairFit {
    BenefitDifference overall;
    std::optional<BenefitDifference> at_prevalence;
    std::array<RateDifference, 2> rates;
  };

  [[nodiscard]] Scene scene(benefit::Scope scope, std::optional<double> prevalence,
                            const Simulation& simulation, const LogitsOf& logits_of) const;
  [[nodiscard]] std::vector<BestChoice> choices_in(const Scene& drawn,
                                                   std::span<const double> thresholds) const;
  [[nodiscard]] std::array<mcmc::Series, 3> draw_pair(const Scene& scene, std::size_t pair,
                                                      double threshold) const;
  [[nodiscard]] AccuracyContrast accuracy(const Scene& scene, std::size_t pair,
                                          numeric::Runner& runner) const;
  void play(const Scene& scene, double threshold, std::span<const Estimate> useful, bool in_full,
            Contest& contest) const;

  const Roster* roster_;
  const OwnFits* own_;
  std::size_t first_;
  std::vector<const OwnFits::Fit*> fits_;  ///< By name.
  /// None where a model is only treating all or none.
  std::vector<std::optional<PairFit>> pairs_;
};

}  // namespace metabenefit::analyses::compare::paired
