#pragma once

#include <string>
#include <vector>

#include "metabenefit/document.hpp"
#include "output/finding.hpp"
#include "output/table/json.hpp"

// How a Bayesian fit went, alike for every analysis.
namespace metabenefit::analyses::common {

/// " of "CT" at threshold 0.1", as far as they tell the fit from others.
std::string of_fit(const output::SampledFit& fit);

/// The fit, with its `failure` set if it did not converge.
output::SampledFit judged(output::SampledFit fit);

/// One line for the fits that converged, and one for each that gives no verdict.
void describe_convergence(const std::vector<output::SampledFit>& fits, Document& document);

/// Adds the fit to the result JSON, and gives its entry there.
output::table::Json& record_fit(const output::SampledFit& fit, output::table::Json& json);

}  // namespace metabenefit::analyses::common
