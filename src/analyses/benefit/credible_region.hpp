#pragma once

#include <vector>

#include "analyses/benefit/setting.hpp"
#include "metabenefit/accuracy.hpp"

namespace metabenefit::analyses::benefit {

/// A closed curve in ROC space around the 95% of draws nearest to their centre on the logit scale.
/// Unlike an ellipse, it stays thin where a setting's rates confine the draws to a line.
std::vector<RocPoint> credible_region(const SettingDraws& setting);

}  // namespace metabenefit::analyses::benefit
