#include "data/patients/thresholds.hpp"

namespace metabenefit::data::patients {

// A negative result seldom divides the odds by more than 20, so below that all are treated.
std::vector<double> low_thresholds(double prevalence) {
  std::vector<double> low{0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005};
  std::erase_if(low, [&](double x) { return prevalence >= kRareCondition || x < prevalence / 20; });
  return low;
}

}  // namespace metabenefit::data::patients
