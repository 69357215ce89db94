#pragma once

#include <Eigen/Core>
#include <memory>

#include "model/kernel/coordinates.hpp"
#include "model/kernel/seams.hpp"

namespace metabenefit::model::kernel {

/// Stands in for a setting's log likelihood: shift'y - y' precision y / 2, where y is its effects
/// and then the observation's parameters. The precision is positive semi-definite.
struct StandIn {
  Eigen::VectorXd shift;
  Eigen::MatrixXd precision;
};

/// What the rough fit believes so far about one setting.
struct SettingBelief {
  Eigen::VectorXd prior_mean;
  Eigen::MatrixXd prior_precision;
  Eigen::VectorXd mean;  ///< With the next, the posterior under the present stand-in.
  Eigen::MatrixXd covariance;
  Eigen::VectorXd parameters;  ///< The observation's.
  Eigen::VectorXd parameter_errors;
};

/// Finds the settings' stand-ins.
class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Of the belief, only the prior and the parameters are set yet.
  virtual StandIn first(const SettingPlace& place, const SettingBelief& belief) = 0;
  virtual void refine(const SettingPlace& place, const SettingBelief& belief, StandIn& old) = 0;
  /// How far an effect may move before its stand-ins are found again.
  [[nodiscard]] virtual double trusted_distance() const = 0;
};

/// By the observation's own formulas. It must outlive the matcher.
std::unique_ptr<Matcher> diagonal_matcher(const SeparableObservation& observation);

/// For any likelihood, concave or not, from its values and scores alone.
std::unique_ptr<Matcher> dense_matcher(Scorer scorer);

}  // namespace metabenefit::model::kernel
