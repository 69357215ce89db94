#include <cmath>
#include <nlohmann/json.hpp>

#include "analyses/benefit/trivariate.hpp"
#include "data/priors/prior_entries.hpp"
#include "metabenefit/results.hpp"
#include "report/check_output.hpp"
#include "report/phrases.hpp"
#include "report/sampled.hpp"

namespace metabenefit {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json or_null(const std::optional<Rate>& rate) { return rate ? Json(rate->text()) : Json(); }

// JSON has no infinity, and null already means that there is no value.
Json number(double value) {
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  return value;
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

Json describe(const Distribution& prior) {
  Json json{{"distribution", kFamilyNames[static_cast<std::size_t>(prior.family)]}};
  if (prior.family != Family::logistic) json.update({{"a", prior.a}, {"b", prior.b}});
  return json;
}

// The prior that a fit really had.
Json describe_prior(const BenefitFit& fit, const BenefitOptions& options) {
  const Model model = model_of(fit, options);
  const ModelPrior& prior = model.prior;
  const std::vector<std::string> names = model.parameter_names();
  Json json;
  for (std::size_t k = 0; k < model.logits; ++k) {
    const std::size_t place = k + (model.lacks_prevalence ? 1 : 0);
    json[prior.is_on_intercept(k) ? std::string(kPriorParameters[place]) : names[k]] =
        describe(prior.means[k]);
    if (model.case_control_effect && place > 0)
      json[names[model.slope_at(0, k)]] = describe(Distribution{Family::normal, 0, 1});
    if (prior.wishart) continue;
    json[names[model.variance_at(k)]] = describe(prior.variances[k]);
    for (std::size_t m = 0; m < k; ++m) {
      json[names[model.correlation_at(k, m)]] = describe(prior.correlations[pair_index(k, m)]);
    }
  }
  if (prior.wishart) {
    json["covariance"] = {
        {"distribution", "inverse_wishart"}, {"scale", prior.wishart_scale}, {"df", model.logits}};
  }
  return json;
}

Json describe(const Convergence& x) {
  return {{"rhat", x.rhat}, {"ess_bulk", x.ess_bulk}, {"ess_tail", x.ess_tail}};
}

Json describe(const SampledFit& fit) {
  const Diagnostics& d = *fit.diagnostics;
  Json parameters = Json::object();
  for (std::size_t i = 0; i < fit.parameters->size(); ++i)
    parameters[(*fit.parameters)[i].name] = describe(d.parameters[i]);
  return {{"test", or_null(fit.test)},
          {"thresholds", *fit.thresholds},
          {"converged", d.converged},
          {"problem", or_null(d.problem)},
          {"attempts", d.attempts},
          {"chains", d.chains},
          {"warmup", d.warmup},
          {"draws", d.draws},
          {"divergences", d.divergences},
          {"step_size", d.step_size},
          {"gradients_per_draw", d.gradients_per_draw},
          {"worst", describe(d.worst)},
          {"parameters", parameters}};
}

void add_settings(const BenefitOptions& options, Json& json) {
  const std::optional<Counts>& table = options.local.table;
  json["settings"].update(
      {{"thresholds", options.thresholds},
       {"prevalences", options.prevalences},
       {"prior", prior_name(options.prior)},
       {"positive_rate", or_null(options.local.positive_rate)},
       {"prevalence", or_null(options.local.prevalence)},
       {"table",
        table ? Json{{"tp", table->tp}, {"fp", table->fp}, {"fn", table->fn}, {"tn", table->tn}}
              : Json()},
       {"form", options.form == Form::accuracy ? "accuracy" : "predictive"},
       {"tails", options.heavy_tails ? "heavy" : "normal"},
       {"harms", options.harms},
       {"ess", or_null(options.ess)},
       {"seed", options.seed}});
}

// One analysis speaks for all that are sampled, so no key is written twice.
void add_sampling_settings(const Results& results, Json& json) {
  Json& settings = json["settings"];
  if (results.benefit) {
    add_settings(results.benefit->options, json);
    settings["focus"] = results.benefit->focus();
    settings["focus_is_example"] = results.benefit->focus_is_example();
  } else if (results.comparison) {
    add_settings(results.comparison->options, json);
  } else if (results.local) {
    add_settings(results.local->options, json);
    // The local estimate of a binary test's accuracy is the same at any threshold.
    if (!results.local->fits[0].table.risk_threshold) settings["thresholds"] = Json::array();
  }
}

void add_benefit(const BenefitResult& result, Json& json) {
  for (const BenefitFit& fit : result.fits) {
    json["fits"].push_back(describe(sampled(fit)));
    json["fits"].back()["prior"] = describe_prior(fit, result.options);
  }
}

Json describe(const std::vector<RocPoint>& points) {
  Json json = Json::array();
  for (const RocPoint& x : points) json.push_back({x.sensitivity, x.specificity});
  return json;
}

Json describe(const PooledAccuracy& fit, std::string_view given) {
  return {{"test", or_null(fit.table.test)},
          {"threshold", or_null(fit.table.risk_threshold)},
          {"given", or_null(given)},
          {"model", fit.model},
          {"converged", fit.converged},
          {"remarks", fit.remarks},
          {"confidence_region", describe(fit.confidence_region)},
          {"prediction_region", describe(fit.prediction_region)},
          {"hsroc_curve", describe(fit.hsroc.value_or(Hsroc()).curve)}};
}

void add_tailor(const TailorResult& result, Json& json) {
  const TailorOptions& options = result.options;
  json["settings"].update(
      {{"positive_rate", or_null(options.positive_rate)},
       {"prevalence", or_null(options.prevalence)},
       {"interval", options.method == IntervalMethod::wilson ? "wilson" : "clopper-pearson"},
       {"level", options.level},
       {"bonferroni", options.bonferroni},
       {"exclusion", options.exclusion},
       {"quadrature", options.quadrature}});
  json["applicable_region"] = describe(result.region.corners());
  for (const TailoredTable& table : result.tables) {
    const StudyTable& all = table.conventional.table;
    for (std::size_t i = 0; i < table.studies.size(); ++i) {
      json["decisions"].push_back({{"test", or_null(all.test)},
                                   {"study", all.studies[i].label},
                                   {"included", table.studies[i].included},
                                   {"reason", table.studies[i].reason()}});
    }
  }
}

Json describe(const Row& row) {
  const Estimate& x = row.estimate;
  return {{"quantity", row.quantity},    {"test", or_null(row.test)},
          {"threshold", row.threshold},  {"scope", row.scope},
          {"study", or_null(row.study)}, {"given", or_null(row.given)},
          {"estimate", number(x.value)}, {"lower", number(x.lower)},
          {"upper", number(x.upper)},    {"mcse", x.mcse}};
}

}  // namespace

void write_json(const Results& results, std::ostream& out) {
  if (results.command == "check") return write_check_json(results, out);
  Json json{{"format", "metabenefit-results"},
            {"format_version", kFormatVersion},
            {"version", version()},
            {"vector_target", vector_target()},
            {"command", results.command},
            {"arguments", Json::array()},
            {"settings", Json::object()},
            {"converged", results.failures().empty()},
            {"notes", results.notes()}};
  for (const Argument& argument : results.arguments) {
    json["arguments"].push_back({{"name", argument.name}, {"value", argument.value}});
  }
  for (const Source& source : results.sources)
    json["sources"].push_back({{"name", source.name}, {"checksum", source.checksum}});
  add_sampling_settings(results, json);
  if (results.benefit) add_benefit(*results.benefit, json);
  if (results.benefit_regression) add_benefit(results.benefit_regression->predictions, json);
  if (results.comparison) {
    for (const SampledFit& fit : sampled_fits(*results.comparison))
      json["fits"].push_back(describe(fit));
  }
  if (results.validation) {
    const ValidateOptions& options = results.validation->options;
    json["settings"]["seed"] = options.seed;
    for (std::size_t m = 0; m < options.levels.size(); ++m) {
      json["settings"]["meets"][std::string(kValidationMeasures[m])] = {
          number(options.levels[m].lower), number(options.levels[m].upper)};
    }
  }
  if (results.local) add_benefit(*results.local, json);
  if (results.accuracy) {
    const AccuracyOptions& options = results.accuracy->options;
    json["settings"]["quadrature"] = options.quadrature;
    json["settings"][results.command == "report" ? "ml_prevalences" : "prevalences"] =
        options.prevalences;
  }
  if (results.tailor) add_tailor(*results.tailor, json);
  for (const auto& [fit, given] : results.pooled()) json["pooled"].push_back(describe(*fit, given));

  // The rows are streamed into the open object, one to a line.
  const std::string head = dump(json, 2);
  out << head.substr(0, head.rfind('\n')) << ",\n  \"results\": [";
  const char* separator = "\n    ";
  for_each_row(results, [&](const Row& row) {
    out << separator << dump(describe(row), -1);
    separator = ",\n    ";
  });
  out << "\n  ]\n}\n";
}

}  // namespace metabenefit
