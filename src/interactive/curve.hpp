#pragma once

#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// Gives the results of one threshold the decision curves of some others, which were fitted apart.
void add_curve(const Results& curve, Results& results);

}  // namespace metabenefit::interactive
