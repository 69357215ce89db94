#pragma once

#include <cstddef>

// Simulations with a fixed truth, through the public API. Each prints a Markdown table.
namespace metabenefit::validation {

/// Prediction intervals, P(useful) and local intervals, when heterogeneity is not as modelled too.
void print_robustness(std::size_t replicates, unsigned threads);

/// Intervals for the difference between two models that are applied to the same patients.
void print_paired_coverage(std::size_t replicates, unsigned threads);

}  // namespace metabenefit::validation
