#include "model/kernel/structure.hpp"

#include <algorithm>
#include <functional>

#include "numeric/ensure.hpp"

namespace metabenefit::model::kernel {

using numeric::ensure;

std::size_t ModelStructure::settings() const {
  std::size_t count = 0;
  for (const SettingGroup& group : groups) count += group.settings;
  return count;
}

std::size_t ModelStructure::total_effects() const {
  std::size_t count = 0;
  for (const SettingGroup& group : groups) count += group.settings * group.effects.size();
  return count;
}

void ModelStructure::ensure_consistent() const {
  std::vector<bool> seen(effects.size());
  for (const SettingGroup& group : groups) {
    const std::vector<std::size_t>& own = group.effects;
    ensure(group.settings > 0 && !own.empty(), "a group has settings and effects");
    ensure(std::adjacent_find(own.begin(), own.end(), std::greater_equal()) == own.end() &&
               own.back() < effects.size(),
           "a group lists effects of the model, in rising order");
    for (const std::size_t effect : own) seen[effect] = true;
  }
  ensure(!seen.empty() && std::find(seen.begin(), seen.end(), false) == seen.end(),
         "each effect is in some setting");
  for (const Regressor& covariate : covariates) {
    ensure(covariate.values.size() == settings() && covariate.slope_sd > 0,
           "a covariate has a value per setting, and a prior");
  }
}

}  // namespace metabenefit::model::kernel
