// The fits for machines: their options, diagnostics, priors and scales.
#include <array>

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/cutoffs/finding.hpp"
#include "analyses/cutoffs/model.hpp"

namespace metabenefit::analyses::cutoffs {

using output::table::Json;

namespace {

constexpr std::array<std::string_view, 3> kScaleNames{"log", "identity", "logit"};

void record_fits(const CutoffResult& result, Json& json) {
  const CutoffOptions& options = result.options;
  json["settings"].update({{"cutoffs", options.at}, {"audit_cutoff", options.audit_cutoff()}});
  for (const CutoffFit& fit : result.fits) {
    const CutoffModel model(fit.table, fit.is_joint_curve, options.benefit);
    Json& entry = common::record_fit(sampled(fit), json);
    entry["prior"] = benefit::prior_json(model.sampled_population(), model.parameter_names());
    const Curves curves;
    for (const model::kernel::ScalarParameter& shape : curves.parameters())
      entry["prior"][shape.name] = benefit::distribution_json({Family::normal, shape.a, shape.b});
    const Scale& scale = model.scale();
    entry["cutoff_scale"] =
        Json::Object{{"transformation", kScaleNames[static_cast<std::size_t>(scale.kind())]},
                     {"centre", scale.mean()},
                     {"divisor", scale.signed_sd()}};
  }
}

}  // namespace

output::SampledFit sampled(const CutoffFit& fit) {
  output::SampledFit view =
      common::judged({fit.table.test, &fit.thresholds, false, &fit.diagnostics, &fit.parameters});
  if (fit.local_is_out_of_reach) view.failure = benefit::out_of_reach(view);
  return view;
}

std::vector<output::SampledFit> CutoffFinding::sampled_fits() const {
  std::vector<output::SampledFit> all;
  for (const CutoffFit& fit : result().fits) all.push_back(sampled(fit));
  return all;
}

void CutoffFinding::record(Json& json) const {
  const CutoffOptions& options = result().options;
  const CutoffFit& first = result().fits[0];
  if (options.question == CutoffQuestion::accuracy) {
    json["settings"].update({{"ess", options.benefit.ess},
                             {"seed", options.benefit.seed},
                             {"prevalences", options.predictive_prevalences}});
  } else {
    benefit::record_options(first.featured.options, json);
    json["settings"].update({{"focus", first.featured.focus()},
                             {"focus_is_example", first.featured.focus_is_example()},
                             {"customary", first.customary},
                             {"curve", first.is_joint_curve ? Json("joint") : Json()}});
  }
  record_fits(result(), json);
}

void LocalAtCutoffFinding::record(Json& json) const {
  BenefitOptions options = result().options.benefit;
  // The rates are the same at any threshold.
  options.thresholds.clear();
  benefit::record_options(options, json);
  record_fits(result(), json);
}

}  // namespace metabenefit::analyses::cutoffs
