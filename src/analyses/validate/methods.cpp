#include <fmt/format.h>

#include <algorithm>

#include "analyses/validate/finding.hpp"
#include "text/join.hpp"

namespace metabenefit::analyses::validate {
namespace {

using output::document::Methods;

void describe_weights(const Weighting& weighting, Methods& methods) {
  if (!weighting.any()) return;
  std::vector<std::string> causes;
  if (weighting.horizon) {
    causes.push_back(fmt::format(
        "by the inverse of their chance of remaining uncensored, estimated within each centre and "
        "taken as unrelated to risk, for the event by time {}",
        *weighting.horizon));
  }
  if (weighting.by_sampling) causes.emplace_back("by their sampling weights");
  if (weighting.by_imputation)
    causes.emplace_back("so that each one's imputed copies together counted once");
  methods.add(fmt::format(
      "For discrimination and calibration, patients were weighted {}. Likelihoods and variances "
      "were scaled to effective sample sizes.",
      fmt::join(causes, ", and ")));
}

void describe_pooling(Methods& methods) {
  methods.add(
      "Every centre was included. The calibration intercept and slope came from one-stage "
      "random-effects logistic regressions on the logit of risk, and the O:E ratio from the "
      "intercept. Each centre's c-statistic entered a binomial-normal model with the size that "
      "Newcombe's variance gives at the pooled value, and its Brier score the same model with a "
      "size from the variance per patient, pooled over centres. Means had vague priors, and "
      "between-centre standard deviations half-normal priors (scale 0.5). The scaled Brier score "
      "was linearised around its pooled value and taken as normal between centres (half-normal "
      "scale 0.25 times one minus the score). We report posterior medians with 95% credible and "
      "prediction intervals.");
}

void describe_curve(const ModelValidation& model, Methods& methods) {
  if (model.curve.predicted.empty()) return;
  const char* shape = model.curve.bends
                          ? "a restricted cubic spline of the logit of risk (four knots)"
                          : "a line in the logit of risk";
  methods.add(model.centres.size() > 1
                  ? fmt::format("A pooled calibration curve was {}, about which the centres' "
                                "intercepts and slopes varied in a one-stage model.",
                                shape)
                  : fmt::format("A single centre's calibration curve was {}.", shape));
}

void describe_comparison(const ModelComparison& pair, Methods& methods) {
  methods.add(
      pair.centres.size() > 1
          ? "Models were compared within centres, on the patients who had both risks. Differences "
            "in the c-statistic and the Brier score were normal between centres (half-normal "
            "scales 0.05, and 0.1 times the Brier score). Each centre's variance came from its "
            "size and the variance components of the paired difference, pooled over centres."
          : "In a single centre, models were compared on the patients who had both risks, with "
            "DeLong's paired variance for the c-statistic and the variance of patients' "
            "differences for the Brier score.");
}

}  // namespace

void ValidationFinding::describe_methods(Methods& methods) const {
  describe_weights(result().weighting, methods);
  for (const ModelValidation& model : result().models) {
    if (model.centres.size() > 1) {
      describe_pooling(methods);
    } else {
      methods.add(
          "In a single centre, the c-statistic had DeLong's variance, the calibration intercept "
          "and slope came from logistic regressions on the logit of risk, and the O:E ratio and "
          "the Brier scores had intervals by the delta method.");
    }
    describe_curve(model, methods);
    if (model.recalibration.empty()) continue;
    methods.add(
        "The gain from recalibrating the intercept was estimated by ten-fold cross-validation "
        "within centres.");
  }
  for (const ModelComparison& pair : result().comparisons) describe_comparison(pair, methods);
}

}  // namespace metabenefit::analyses::validate
