#pragma once

#include <span>
#include <string>
#include <vector>

#include "mcmc/target.hpp"
#include "metabenefit/estimate.hpp"

namespace metabenefit::model::kernel {

/// A global parameter whose prior is independent of all others. The prior also chooses its
/// coordinate, so an observation or a covariance sees only its value.
struct ScalarParameter {
  enum class Law {
    fixed,       ///< at a; it has no coordinate, draws or diagnostics
    normal,      ///< mean a, standard deviation b
    halfnormal,  ///< normal(0, b) above zero
    uniform,     ///< from a to b
    beta,        ///< shapes a and b
  };

  std::string name;
  Law law = Law::normal;
  double a = 0;
  double b = 1;

  [[nodiscard]] bool is_free() const { return law != Law::fixed; }
  /// The prior's mean and standard deviation.
  [[nodiscard]] mcmc::Guess moments() const;
  /// The values that a rough fit may take, which keep clear of any bound.
  [[nodiscard]] Interval inner_range() const;
  /// A guess at the coordinate, from one at the value.
  [[nodiscard]] mcmc::Guess coordinate_of(const mcmc::Guess& value) const;
  void ensure_proper() const;
};

/// Those of the free parameters.
std::vector<std::string> names_of(std::span<const ScalarParameter> parameters);

/// For a coordinate whose softplus is about `value`.
mcmc::Guess guess_positive(double value, double relative_error);

}  // namespace metabenefit::model::kernel
