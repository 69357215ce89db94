#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analyses/benefit/setting.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::benefit {

using ToSetting = std::function<SettingDraws(const std::vector<mcmc::Series>& effects)>;

/// What the best policy would gain if more were known before choosing it, at each threshold.
std::vector<InformationValue> value_of_information(const SettingDraws& new_settings,
                                                   const model::PopulationModel& model,
                                                   const std::vector<mcmc::Series>& parameters,
                                                   const ToSetting& to_setting,
                                                   std::span<const double> thresholds);

}  // namespace metabenefit::analyses::benefit
