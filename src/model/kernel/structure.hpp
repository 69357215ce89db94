#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "metabenefit/prior.hpp"

// A setting is a place where patients are seen. Its effects are normal between settings, around a
// linear function of its covariates.
namespace metabenefit::model::kernel {

/// The degrees of freedom of heavy tails.
inline constexpr int kTailDf = 4;

/// The place of entry (row, column <= row) in a lower triangle stored by rows.
constexpr std::size_t lower_index(std::size_t row, std::size_t column) {
  return row * (row + 1) / 2 + column;
}

/// A quantity that varies between settings, on a scale without bounds, such as a logit.
struct VaryingEffect {
  std::string name;
  Distribution prior;  ///< Of its mean.
  /// The prior is instead that of the intercept in its regression on the effects before it (the
  /// product-normal form). Only for a covariance that gives its own factor.
  bool on_intercept = false;
  bool is_slope =
      false;  ///< Of a curve that some settings see at one point only. It affects speed alone.
};

/// Consecutive settings that have the same effects, and so share one factorisation.
struct SettingGroup {
  std::vector<std::size_t> effects;  ///< Their places among all effects, rising.
  std::size_t settings = 0;
};

/// A covariate, with a slope for each effect.
struct Regressor {
  std::string name;
  std::vector<double> values;  ///< One per setting.
  double slope_sd = 2.5;       ///< Of the slopes' normal prior; it suits values of unit variance.
  /// It moves only so many of the first effects. The others' slopes then follow their prior.
  std::size_t reach = SIZE_MAX;

  [[nodiscard]] double on(std::size_t setting, std::size_t effect) const {
    return effect < reach ? values[setting] : 0;
  }
};

/// Where one setting is among all.
struct SettingPlace {
  std::size_t index = 0;
  std::size_t first = 0;  ///< How many effects the settings before it have in all.
  std::size_t size = 0;   ///< How many it has.

  void advance() {
    ++index;
    first += size;
  }
};

/// What the kernel knows of a model, apart from its observation and its covariance.
struct ModelStructure {
  std::vector<VaryingEffect> effects;
  std::vector<SettingGroup> groups;  ///< Each effect is in at least one.
  std::vector<Regressor> covariates;
  bool heavy_tails = false;  ///< Student's t in place of the normal; the covariance is its scale.

  [[nodiscard]] std::size_t settings() const;
  /// Summed over the settings.
  [[nodiscard]] std::size_t total_effects() const;
  void ensure_consistent() const;

  /// Calls visit(place, group) for each setting in turn.
  template <class Visit>
  void for_each_setting(Visit visit) const {
    SettingPlace place;
    for (const SettingGroup& group : groups) {
      place.size = group.effects.size();
      for (std::size_t j = 0; j < group.settings; ++j, place.advance()) visit(place, group);
    }
  }
};

}  // namespace metabenefit::model::kernel
