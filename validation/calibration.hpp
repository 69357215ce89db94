#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Simulation-based calibration: with parameters drawn from
// the prior, the rank of the truth among posterior draws is uniform for every quantity.
namespace metabenefit::validation {

struct Scenario {
  std::string name;
  std::size_t settings = 10;
  std::int64_t fewest_patients = 30;
  std::int64_t most_patients = 400;
  bool covariate = false;
  bool paired = false;
  bool local = false;
  bool drop_jacobian = false;  ///< A planted error, which the check must catch.
};

const std::vector<Scenario>& scenarios();

struct Calibration {
  std::size_t fits = 0;
  std::size_t failures = 0;  ///< Fits that did not converge.
  std::size_t quantities = 0;
  std::string worst;
  /// Of the least uniform quantity, multiplied by the number of quantities.
  double p = 1;
};

Calibration calibrate(const Scenario& scenario, std::size_t fits, unsigned threads);

}  // namespace metabenefit::validation
