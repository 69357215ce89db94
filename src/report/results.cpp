#include "metabenefit/results.hpp"

#include <fmt/format.h>

#include "report/phrases.hpp"

namespace metabenefit {

std::vector<std::string> Results::notes() const {
  std::vector<std::string> all = evidence.notes;
  const auto add = [&](const auto& analysis) {
    if (analysis) all.insert(all.end(), analysis->notes.begin(), analysis->notes.end());
  };
  add(benefit);
  return all;
}

std::vector<std::string> Results::failures() const {
  std::vector<std::string> all;
  if (!benefit) return all;
  for (const BenefitFit& fit : benefit->fits) {
    if (!fit.diagnostics.converged) all.push_back(failure_sentence(fit));
  }
  return all;
}

}  // namespace metabenefit
