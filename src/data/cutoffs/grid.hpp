#pragma once

#include <array>
#include <vector>

namespace metabenefit::data::cutoffs {

/// Rising cut-offs for a marker with these sorted values, without and with the event: each value of
/// a short scale, and otherwise round numbers near evenly spaced quantiles, in which both groups
/// weigh the same.
std::vector<double> grid_for(const std::array<std::vector<double>, 2>& values);

}  // namespace metabenefit::data::cutoffs
