// The fits for machines: their diagnostics and their priors.
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/compare/network/build.hpp"

namespace metabenefit::analyses::compare {

using output::table::Json;

namespace {

// The means' priors hold for every test.
Json network_prior(const Comparison& comparison, const ComparisonFit& fit) {
  contest::Tables tables;
  for (const BenefitFit& test : comparison.each.fits) {
    if (test.thresholds == fit.thresholds) tables.push_back(&test.table);
  }
  const model::network::NetworkModel model =
      network::build_network(tables, benefit::prior_at(comparison.options.prior, fit.thresholds[0]),
                             comparison.options)
          .model;
  Json json = benefit::prior_json(model.shared, model.shared.parameter_names(),
                                  std::span(model.on_intercept).subspan(model.first_margin()));
  for (const model::kernel::ScalarParameter& own : model::network::departure_parameters()) {
    const bool is_uniform = own.law == model::kernel::ScalarParameter::Law::uniform;
    json[own.name] = benefit::distribution_json(
        {is_uniform ? Family::uniform : Family::halfnormal, own.a, own.b});
  }
  json["sigma_factor"] =
      benefit::distribution_json({Family::lognormal, 0, model::network::kSpreadOfSds});
  for (const model::network::Term& term : model.terms)
    json[term.name + "_effect"] = benefit::distribution_json({Family::normal, 0, term.sd});
  return json;
}

void record_fits(const Comparison& comparison, Json& json) {
  if (comparison.paired) return benefit::record_fits(comparison.each, json);
  const std::vector<output::SampledFit> fits = sampled_fits_of(comparison);
  for (std::size_t i = 0; i < fits.size(); ++i) {
    Json& entry = common::record_fit(fits[i], json);
    entry["prior"] = network_prior(comparison, comparison.fits[i]);
  }
}

}  // namespace

std::vector<output::SampledFit> sampled_fits_of(const Comparison& comparison) {
  if (comparison.paired) return benefit::sampled_fits_of(comparison.each);
  std::vector<output::SampledFit> all;
  for (const ComparisonFit& fit : comparison.fits) {
    output::SampledFit& view = all.emplace_back(
        common::judged({comparison.name(), &fit.thresholds, comparison.fits.size() > 1,
                        &fit.diagnostics, &fit.parameters}));
    if (fit.local_is_out_of_reach) view.failure = benefit::out_of_reach(view);
  }
  return all;
}

std::vector<output::SampledFit> ComparisonFinding::sampled_fits() const {
  return sampled_fits_of(result());
}

void ComparisonFinding::record(Json& json) const {
  const Comparison& comparison = result();
  if (!in_report_ || !comparison.audited.empty()) benefit::record_options(comparison.options, json);
  if (!in_report_)
    json["settings"].update(
        {{"focus", comparison.focus()}, {"focus_is_example", comparison.each.focus_is_example()}});
  json["settings"].update({{"compare", comparison.tests},
                           {"direct", comparison.direct},
                           {"paired", comparison.paired},
                           {"audited_test", output::table::or_null(comparison.audited)}});
  record_fits(comparison, json);
}

std::vector<output::SampledFit> ComparisonRegressionFinding::sampled_fits() const {
  std::vector<output::SampledFit> all;
  for (const Comparison& prediction : result().predictions) {
    for (output::SampledFit& fit : sampled_fits_of(prediction)) all.push_back(std::move(fit));
  }
  return all;
}

void ComparisonRegressionFinding::record(Json& json) const {
  for (const Comparison& prediction : result().predictions) record_fits(prediction, json);
}

}  // namespace metabenefit::analyses::compare
