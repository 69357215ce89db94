#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "metabenefit/evidence.hpp"
#include "metabenefit/run.hpp"

namespace metabenefit {

inline constexpr std::array<std::string_view, 4> kValidationMeasures{
    "c_statistic", "oe_ratio", "calibration_intercept", "calibration_slope"};

struct ValidateOptions {
  /// What a new centre should meet, for each measure.
  std::array<Interval, 4> levels{{{0.7, 1}, {0.8, 1.25}, {-0.25, 0.25}, {0.8, 1.25}}};
  std::uint64_t seed = 1;

  /// Throws InputError, naming the option, its value and the rule.
  void validate() const;
};

struct PooledMeasure {
  std::vector<Estimate> centres;  ///< Missing where a centre does not give this measure.
  Estimate summary;
  Estimate new_centre;
  double variance = kMissing;  ///< Between centres, on the scale of pooling.
  double p_meets = kMissing;
};

/// Observed against predicted risk, smoothed so that no patient shows.
struct CalibrationCurve {
  std::vector<double> predicted;
  std::vector<Estimate> observed;
};

struct ValidatedCentre {
  std::string label;
  std::int64_t patients = 0;
  std::int64_t events = 0;
  CalibrationCurve curve;
};

/// The change in net benefit from a new intercept per centre, on patients held out from it.
struct RecalibrationGain {
  double threshold = 0;
  Estimate overall;
  std::vector<double> centres;
};

struct ModelValidation {
  std::string model;
  std::vector<ValidatedCentre> centres;  ///< Those with 5 events and 5 non-events.
  std::array<PooledMeasure, 4> measures;
  CalibrationCurve curve;  ///< Of all patients.
  std::vector<RecalibrationGain> recalibration;
};

struct ValidateResult {
  ValidateOptions options;
  std::vector<ModelValidation> models;
  std::vector<std::string> notes;
};

/// Why the evidence allows no validation, or nothing.
std::string validation_obstacle(const Evidence& evidence);

/// Discrimination and calibration across centres. The evidence has kept its patients.
ValidateResult validate(const Evidence& evidence, const ValidateOptions& options = {},
                        const RunControl& control = {});

}  // namespace metabenefit
