#pragma once

#include <functional>
#include <span>
#include <vector>

namespace metabenefit::numeric {

/// Returns a function's value and, unless `gradient` is empty, fills that in.
using Objective = std::function<double(std::span<const double> x, std::span<double> gradient)>;

/// The objective of a function that has no gradient of its own, by central differences.
Objective differentiated(std::function<double(std::span<const double>)> function);

/// Where a climb ended. Only if it converged is there a covariance.
struct Maximum {
  bool converged = false;
  double value = 0;
  std::vector<double> x;
  /// The inverse of minus the Hessian, row-major. Flat directions are left out of it.
  std::vector<double> covariance;
  std::vector<std::vector<double>> flat_directions;

  [[nodiscard]] double covariance_of(std::size_t i, std::size_t j) const {
    return covariance[i * x.size() + j];
  }
  /// The standard error of a function with this gradient, by the delta method. It is missing
  /// if the function changes along a flat direction.
  [[nodiscard]] double error_of(std::span<const double> gradient) const;
};

/// For a few well-scaled parameters: BFGS, then Newton's method, which leaves a saddle along its
/// rising side and shows that the end is a maximum.
Maximum maximise(const Objective& objective, const std::vector<double>& start);
/// The same from the maximum of a similar function, whose curvature spares most of the steps.
Maximum maximise_near(const Objective& objective, const Maximum& similar);

/// The point of [low, high] where a decreasing function crosses zero, or the nearer end.
double decreasing_root(const std::function<double(double)>& function, double low, double high);

}  // namespace metabenefit::numeric
