#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "analyses/accuracy/glmm.hpp"
#include "numeric/batch.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::accuracy {

/// Gauss-Hermite nodes for two dimensions, and room to work along one of them.
struct QuadratureGrid {
  explicit QuadratureGrid(int points);

  numeric::Quadrature rule;
  /// The nodes and their weights, filled up to whole vectors with weights of 0.
  numeric::AlignedVector nodes, weights;
  numeric::AlignedVector logits, terms;
};

/// The integral of one study's likelihood over its random effects. A row's logits are its fixed
/// part plus A u + B e, with u (the study's) and e (the row's) standard normal. The letters are
/// those of docs/architecture.md; the cost is linear in the rows.
class StudyIntegral {
 public:
  struct Factors {
    Eigen::Matrix2d shared = Eigen::Matrix2d::Zero();  ///< A
    Eigen::Matrix2d row = Eigen::Matrix2d::Zero();     ///< B
  };

  StudyIntegral(const std::vector<GlmmRow>& rows, bool two_levels);

  /// Finds the mode of the random effects, starting from the last one.
  void locate(std::span<const double> fixed_effects, const Factors& factors);

  [[nodiscard]] double laplace() const;
  /// For a model of one level.
  [[nodiscard]] double quadrature(QuadratureGrid& grid) const;
  /// Of Laplace's approximation, with the movement of the mode.
  void add_gradient(std::span<double> by_fixed, Factors& by_factors) const;

 private:
  struct Row {
    const GlmmRow* data;
    Eigen::Vector2d offset;
    Eigen::Vector2d e = Eigen::Vector2d::Zero();
    Eigen::Vector2d move = Eigen::Vector2d::Zero();
    /// The binomials' first derivatives, and minus their second and third.
    Eigen::Vector2d score, weight, skew;
    Eigen::Matrix2d g;
  };
  struct Step {
    double squared_length = 0;
    double reach = 0;      ///< How far a logit would move.
    double agreement = 0;  ///< Negative if it turns back.
  };

  void expand();
  Step plan_step();
  [[nodiscard]] double log_joint(const Row& row, const Eigen::Vector2d& e) const;

  std::vector<Row> rows_;
  bool two_levels_;
  Factors factors_;
  Eigen::Vector2d u_ = Eigen::Vector2d::Zero();
  Eigen::Vector2d move_ = Eigen::Vector2d::Zero();
  Eigen::Matrix2d s_inverse_ = Eigen::Matrix2d::Identity();
};

}  // namespace metabenefit::analyses::accuracy
