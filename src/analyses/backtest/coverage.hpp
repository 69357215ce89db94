#pragma once

#include <span>

#include "model/observation/binomial.hpp"

namespace metabenefit::analyses::backtest {

/// Whether a count lies in its 95% prediction interval, given equally likely values of its rate.
bool covers(std::span<const double> rates, const model::observation::Binomial& count);

}  // namespace metabenefit::analyses::backtest
