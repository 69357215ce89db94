#pragma once

#include <string_view>
#include <vector>

#include "analyses/common/analysis.hpp"

namespace metabenefit {

/// Every analysis, in the order in which they run and give their rows.
const std::vector<AnalysisSpec>& all_analyses();

/// Those with a role in a command, in the same order.
std::vector<const AnalysisSpec*> analyses_of(std::string_view command);

}  // namespace metabenefit
