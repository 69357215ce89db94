#pragma once

#include <optional>

#include "metabenefit/accuracy.hpp"

namespace metabenefit {

/// Nothing with under 3 studies that have both groups, or if all have the same size.
std::optional<Funnel> deeks_test(const StudyTable& table);

}  // namespace metabenefit
