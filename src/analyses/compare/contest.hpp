#pragma once

#include "analyses/benefit/setting.hpp"
#include "metabenefit/compare.hpp"

namespace metabenefit {

/// Two tests in the same drawn settings.
Contest contest(const std::array<SettingDraws, 2>& tests, double threshold, Scope scope,
                Summariser& summarise);

/// The same with the two tests in each other's places.
Contest mirrored(Contest contest);

}  // namespace metabenefit
