#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analyses/common/phrases.hpp"
#include "analyses/validate/finding.hpp"
#include "numeric/special.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::validate {
namespace {

Table measures_table(const ModelValidation& model, const ValidateOptions& options) {
  constexpr std::array kNames{"C-statistic", "O:E ratio", "Calibration intercept",
                              "Calibration slope"};
  Table table{"", {"", "Summary (95% CrI)", "New centre (95% PI)", "Level", "Chance to meet it"}};
  if (model.centres.size() == 1) table.header[1] = "Estimate (95% CI)";
  for (std::size_t m = 0; m < kNames.size(); ++m) {
    const PooledMeasure& x = model.measures[m];
    const bool predicted = !std::isnan(x.p_meets);
    table.rows.push_back({kNames[m], text::with_interval(x.summary, 2),
                          predicted ? fmt::format("{} to {}", text::fixed(x.new_centre.lower, 2),
                                                  text::fixed(x.new_centre.upper, 2))
                                    : "-",
                          fmt::format("{} to {}", options.levels[m].lower, options.levels[m].upper),
                          predicted ? benefit::chance(x.p_meets) : "-"});
  }
  return table;
}

std::string totals_sentence(const ModelValidation& model) {
  const ValidatedCentre total = model.total();
  return fmt::format(
      "Of {}, {} had the outcome, and the risks add up to {}.{}",
      text::counted(static_cast<std::size_t>(total.patients), "patient", "patients"),
      text::with_commas(total.events),
      model.expected_events < 100 ? text::fixed(model.expected_events, 1)
                                  : text::with_commas(std::llround(model.expected_events)),
      model.centres.size() > 1 ? " The summary describes a typical centre and not a typical "
                                 "patient, so its O:E ratio need not be that of these totals."
                               : "");
}

Table recalibration_table(const ModelValidation& model) {
  Table table{
      "Giving each centre its own intercept would change net benefit as follows, in true "
      "positives per 1,000 patients. Each patient is judged with an intercept fitted to others.",
      {"Threshold", "Gain (95% CI)", "Centres that gain", "That lose"}};
  const ValidatedCentre total = model.total();
  std::vector<double> thresholds;
  for (const RecalibrationGain& gain : model.recalibration) thresholds.push_back(gain.threshold);
  for (const std::size_t i : benefit::landmark_places(
           thresholds, static_cast<double>(total.events) <
                           data::patients::kRareCondition * static_cast<double>(total.patients))) {
    const auto& [threshold, overall, centres] = model.recalibration[i];
    table.rows.push_back(
        {fmt::to_string(threshold),
         text::with_interval(numeric::mapped(overall, [](double x) { return 1000 * x; }), 1),
         std::to_string(
             std::count_if(centres.begin(), centres.end(), [](double x) { return x > 1e-12; })),
         std::to_string(
             std::count_if(centres.begin(), centres.end(), [](double x) { return x < -1e-12; }))});
  }
  return table;
}

}  // namespace

void ValidationFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[kValidateTopic];
  for (const ModelValidation& model : result().models) {
    document.emplace_back(
        Heading{fmt::format("Validation{}: {}", common::of_test(model.model),
                            text::counted(model.centres.size(), "centre", "centres"))});
    document.emplace_back(measures_table(model, result().options));
    document.emplace_back(Paragraph{totals_sentence(model)});
    document.emplace_back(recalibration_table(model));
  }
}

void ValidationFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "Every centre was included. The calibration intercept and slope came from one-stage "
      "random-effects logistic regressions on the logit of risk, and the O:E ratio from the "
      "intercept. Each centre's c-statistic entered a binomial-normal model with the size that "
      "Newcombe's variance gives at the pooled value. Means had vague priors, and between-centre "
      "standard deviations half-normal priors (scale 0.5); we report posterior medians with 95% "
      "credible and prediction intervals. The gain from recalibrating the intercept was "
      "estimated by ten-fold cross-validation within centres.");
}

std::vector<std::string> ValidationFinding::failures() const {
  std::vector<std::string> all;
  for (const ModelValidation& model : result().models) {
    for (std::size_t m = 0; m < model.measures.size(); ++m) {
      if (model.measures[m].converged) continue;
      all.push_back(fmt::format(
          "No estimate: the posterior of the {}{} could not be integrated. Check the risks.",
          kValidationNames[m], common::of_test(model.model)));
    }
  }
  return all;
}

}  // namespace metabenefit::analyses::validate
