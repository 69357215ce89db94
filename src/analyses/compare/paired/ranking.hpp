#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <vector>

#include "analyses/compare/paired/pair_model.hpp"

// Which policy is best in a new centre. The chances that one model beats another, and that each is
// useful, come from fits of their own; a Gaussian copula says how those events go together.
namespace metabenefit::analyses::compare::paired {

/// How far apart the policies' net benefits move from centre to centre. The policies are the
/// models, then treating all, then treating none.
class Distances {
 public:
  Distances(std::size_t models, double threshold, std::optional<double> prevalence);

  void add(std::array<std::size_t, 2> pair, std::span<const Centre> centres);
  /// Of the net benefits of the models and of treating all, once every pair is added.
  [[nodiscard]] Eigen::MatrixXd covariance() const;

 private:
  double threshold_;
  std::optional<double> prevalence_;
  Eigen::MatrixXd sums_;  ///< Of the variances of differences, in the upper triangle.
  Eigen::MatrixXd terms_;
};

/// The chances that a ranking must keep.
struct Chances {
  /// By model. None for one that is only treating all or none, and so never the best.
  std::vector<std::optional<Estimate>> useful;
  Eigen::MatrixXd beats;  ///< That the row's model has a higher net benefit than the column's.
  double all_beats_none = 0;
};

/// As `Contest` has them.
struct Ranking {
  std::vector<Estimate> p_best;
  std::vector<std::vector<Estimate>> p_better;  ///< By model, then by its rival.
};

/// Ranks the policies in the same simulated centres every time.
class Ranker {
 public:
  Ranker(std::size_t models, std::size_t draws, numeric::RandomStream random);

  [[nodiscard]] Ranking operator()(const Chances& chances, const Distances& distances) const;

 private:
  [[nodiscard]] std::vector<mcmc::Series> latent(const Chances& chances,
                                                 const Distances& distances) const;

  std::vector<mcmc::Series> normals_;
};

}  // namespace metabenefit::analyses::compare::paired
