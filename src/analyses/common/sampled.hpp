#pragma once

#include <string>
#include <vector>

#include "metabenefit/document.hpp"
#include "output/finding.hpp"
#include "output/table/json.hpp"

// How a Bayesian fit went, alike for every analysis.
namespace metabenefit {

/// " of "CT" at threshold 0.1", as far as they tell the fit from others.
std::string of_fit(const SampledFit& fit);

/// The fit, with its `failure` set if it did not converge.
SampledFit judged(SampledFit fit);

/// One line for the fits that converged, and one for each that gives no verdict.
void describe_convergence(const std::vector<SampledFit>& fits, Document& document);

/// Adds the fit to the result JSON, and gives its entry there.
Json& record_fit(const SampledFit& fit, Json& json);

}  // namespace metabenefit
