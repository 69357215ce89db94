#include "output/table/rows.hpp"

#include <fmt/format.h>

#include "analyses/validate/finding.hpp"
#include "output/table/json.hpp"

namespace metabenefit::analyses::validate {

void ValidationFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const ModelValidation& model : result().models) {
    const output::table::RowWriter own = rows.of_test(model.model);
    own.add(in_report_ ? "validated_centres" : "studies",
            static_cast<double>(model.centres.size()));
    if (!in_report_) own.add("patients", static_cast<double>(model.total().patients));
    own.add("observed_events", static_cast<double>(model.total().events));
    own.add("expected_events", model.expected_events);
    for (std::size_t m = 0; m < model.measures.size(); ++m) {
      const std::string name(kValidationMeasures[m]);
      const PooledMeasure& measure = model.measures[m];
      const Interval level = result().options.levels[m];
      own.add(name, measure.summary);
      own.add("tau2_" + name, measure.variance);
      own.in("new").add(name, measure.new_centre);
      own.in("new")
          .given(fmt::format("{}={}:{}", name, level.lower, level.upper))
          .add("p_meets", measure.p_meets);
      for (std::size_t i = 0; i < model.centres.size(); ++i)
        own.of_study(model.centres[i].label).add(name, measure.centres[i]);
    }
    for (const RecalibrationGain& gain : model.recalibration) {
      const output::table::RowWriter at = own.at(gain.threshold);
      at.add("recalibration_gain", gain.overall);
      for (std::size_t i = 0; i < model.centres.size(); ++i) {
        if (model.centres[i].is_large())
          at.of_study(model.centres[i].label).add("recalibration_gain", gain.centres[i]);
      }
    }
  }
}

void ValidationFinding::record(output::table::Json& json) const {
  const ValidateOptions& options = result().options;
  json["settings"]["seed"] = options.seed;
  for (std::size_t m = 0; m < options.levels.size(); ++m) {
    json["settings"]["meets"][kValidationMeasures[m]] =
        output::table::Json::Array{options.levels[m].lower, options.levels[m].upper};
  }
}

}  // namespace metabenefit::analyses::validate
