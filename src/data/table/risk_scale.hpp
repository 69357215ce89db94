#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace metabenefit::data::table {

/// What one centre's risks, read as percentages, show of their unit.
struct RiskScale {
  void add(double risk, bool event) {
    ++patients;
    events += event ? 1 : 0;
    tiny += risk <= 0.01 ? 1 : 0;
    sum += risk;
  }

  std::size_t patients = 0;
  std::size_t events = 0;
  std::size_t tiny = 0;  ///< Risks of at most 1%, as all proportions would be.
  double sum = 0;
};

/// The unit that one centre's risks show, and where.
struct CentreScale {
  std::string source;
  std::size_t row = 0;
  std::string column;
  std::string centre;
  RiskScale scale;
};

/// Throws InputError for a centre that seems to give proportions where others give percentages.
void check_risk_units(const std::vector<CentreScale>& centres);

}  // namespace metabenefit::data::table
