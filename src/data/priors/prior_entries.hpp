#pragma once

#include <array>
#include <string>
#include <string_view>

#include "metabenefit/prior.hpp"

namespace metabenefit::data::priors {

/// The parameters that a prior file can name: intercepts, variances, then correlations.
inline constexpr std::array<std::string_view, 9> kPriorParameters{
    "eta1",
    "lambda20",
    "lambda30",
    "tau2_prevalence",
    "tau2_sensitivity",
    "tau2_specificity",
    "rho_prevalence_sensitivity",
    "rho_prevalence_specificity",
    "rho_sensitivity_specificity",
};

/// In the order of `Family`.
inline constexpr std::array<std::string_view, 6> kFamilyNames{"normal", "lognormal", "halfnormal",
                                                              "fisher", "uniform",   "logistic"};

/// The place of a parameter in kPriorParameters. Throws InputError if it has none.
std::size_t prior_parameter_index(std::string_view name);

/// What is wrong with an entry, and in which column of a prior file.
struct EntryFault {
  std::string_view column;
  std::string cause;
};
std::optional<EntryFault> find_fault(const PriorEntry& entry);

}  // namespace metabenefit::data::priors
