#pragma once

#include "metabenefit/evidence.hpp"

namespace metabenefit::analyses::backtest {

/// Throws InputError for a table with too many studies or rows to refit.
void check_limits(const CutoffTable& table);

}  // namespace metabenefit::analyses::backtest
