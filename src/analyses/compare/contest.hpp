#pragma once

#include "analyses/benefit/setting.hpp"
#include "metabenefit/compare.hpp"

namespace metabenefit::analyses::compare {

/// Two tests in the same drawn settings.
Contest contest(const std::array<benefit::SettingDraws, 2>& tests, double threshold,
                benefit::Scope scope, mcmc::Summariser& summarise);

/// The same with the two tests in each other's places.
Contest mirrored(Contest contest);

}  // namespace metabenefit::analyses::compare
