#pragma once

#include <optional>
#include <string>
#include <vector>

namespace metabenefit {

/// What a distribution's `a` and `b` mean.
enum class Family {
  normal,      ///< mean a, standard deviation b; cut to the parameter's range
  lognormal,   ///< the logarithm is normal(a, b)
  halfnormal,  ///< normal(0, b) above zero
  fisher,      ///< atanh of a correlation is normal(a, b)
  uniform,     ///< from a to b
  logistic,    ///< standard logistic: uniform on the probability scale
};

/// The prior of one parameter.
struct Distribution {
  Family family = Family::normal;
  double a = 0;
  double b = 1;

  bool operator==(const Distribution&) const = default;
};

/// One row of a prior file.
struct PriorEntry {
  std::optional<double> threshold;  ///< Without one, the entry holds at every threshold.
  std::string parameter;
  Distribution distribution;
};

/// The prior of the between-setting model. The default is the weak prior of Wynants et al.
struct Prior {
  bool wishart = false;             ///< The inverse Wishart prior instead; it takes no entries.
  std::vector<PriorEntry> entries;  ///< Each replaces the weak prior of one parameter.
};

}  // namespace metabenefit
