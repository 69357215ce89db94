#include "metabenefit/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/validate/pooled_measures.hpp"
#include "analyses/validate/recalibration.hpp"
#include "numeric/runner.hpp"
#include "numeric/special.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::validate {
namespace {

constexpr std::array<Interval, 4> kRanges{
    {{0, 1}, {0, INFINITY}, {-INFINITY, INFINITY}, {-INFINITY, INFINITY}}};

std::array<Estimate, 4> own_estimates(const Risks& risks) {
  std::array<Estimate, 4> own;
  const std::array<Measured, 4> values = measure(risks);
  for (std::size_t m = 0; m < own.size(); ++m)
    own[m] = numeric::wald(values[m].value, std::sqrt(values[m].variance));
  own[0] = numeric::mapped(own[0], numeric::expit);
  own[1] = numeric::mapped(own[1], [](double x) { return std::exp(x); });
  return own;
}

std::string obstacle_of(const Patients& patients, std::size_t model) {
  if (patients.is_binary(model)) return "validation needs predicted risks, not binary results";
  for (std::size_t event = 0; event < 2; ++event) {
    if (std::all_of(patients.centres.begin(), patients.centres.end(),
                    [&](auto& x) { return patients.risks_of(x, model)[event].empty(); }))
      return event == 0 ? "every patient has the outcome" : "no patient has the outcome";
  }
  return {};
}

class Validator {
 public:
  Validator(const Evidence& evidence, std::size_t model, ValidateResult& result)
      : result_(&result) {
    const Patients& patients = evidence.patients;
    own_.model = patients.models[model];
    subject_ = patients.models.size() > 1 ? text::in_quotes(own_.model) + ": " : "";
    for (const StudyTable& table : evidence.tables) {
      if (table.test == own_.model) thresholds_.push_back(table.risk_threshold.value());
    }
    for (const CentrePatients& centre : patients.centres) {
      Risks risks = patients.risks_of(centre, model);
      if (risks[0].empty() && risks[1].empty()) continue;
      for (std::size_t event = 0; event < 2; ++event)
        all_[event].insert(all_[event].end(), risks[event].begin(), risks[event].end());
      own_.centres.push_back(
          {centre.label, std::ssize(risks[0]) + std::ssize(risks[1]), std::ssize(risks[1])});
      risks_.push_back(std::move(risks));
    }
  }

  ModelValidation run(numeric::Runner& runner) && {
    runner.for_each(all_.size(), [&](std::size_t event, std::size_t /*worker*/) {
      std::sort(all_[event].begin(), all_[event].end());
    });
    for (const std::vector<double>& group : all_)
      own_.expected_events += std::accumulate(group.begin(), group.end(), 0.0);
    const std::vector<std::array<Estimate, 4>> estimates = describe_centres(runner);
    if (risks_.size() > 1) {
      own_.measures = pool_measures(risks_, all_, result_->options, runner);
    } else {
      const std::array<Estimate, 4> alone = own_estimates(all_);
      for (std::size_t m = 0; m < alone.size(); ++m) own_.measures[m].summary = alone[m];
    }
    for (std::size_t m = 0; m < own_.measures.size(); ++m) {
      for (const std::array<Estimate, 4>& centre : estimates)
        own_.measures[m].centres.push_back(centre[m]);
    }
    for (RecalibrationGain& gain : own_.recalibration)
      gain.overall = overall_gain(gain.centres, own_.centres);
    own_.curve = calibration_curve(all_, risks_);
    add_notes();
    return std::move(own_);
  }

 private:
  std::vector<std::array<Estimate, 4>> describe_centres(numeric::Runner& runner) {
    std::vector<std::array<Estimate, 4>> estimates(risks_.size());
    for (const double threshold : thresholds_)
      own_.recalibration.push_back({threshold, {}, std::vector<double>(risks_.size())});
    runner.for_each(risks_.size(), [&](std::size_t i, std::size_t /*worker*/) {
      for (std::vector<double>& group : risks_[i]) std::sort(group.begin(), group.end());
      const numeric::RandomStream random(result_->options.seed, numeric::Purpose::simulation,
                                         static_cast<std::uint32_t>(i));
      const std::vector<double> gains = recalibration_gains(risks_[i], thresholds_, random);
      for (std::size_t t = 0; t < gains.size(); ++t) own_.recalibration[t].centres[i] = gains[t];
      if (!own_.centres[i].is_large()) return;
      estimates[i] = own_estimates(risks_[i]);
      own_.centres[i].curve = calibration_curve(risks_[i]);
    });
    return estimates;
  }

  void add_notes() {
    const auto note = [&](const std::string& remark) {
      result_->notes.push_back(subject_ + remark);
    };
    for (std::size_t m = 0; m < own_.measures.size(); ++m) {
      if (!own_.measures[m].converged || !std::isnan(own_.measures[m].summary.lower)) continue;
      note(fmt::format(
          "The {} has no interval, because the risks separate the outcomes wholly, do not vary, or "
          "never meet both outcomes in one centre.",
          kValidationNames[m]));
    }
    if (std::min(all_[0].front(), all_[1].front()) == 0 ||
        std::max(all_[0].back(), all_[1].back()) == 1) {
      note(fmt::format("For calibration, risks of exactly 0 and 1 count as {} and {}.", kLeastRisk,
                       1 - kLeastRisk));
    }
  }

  ValidateResult* result_;
  ModelValidation own_;
  std::string subject_;
  std::vector<double> thresholds_;
  std::vector<Risks> risks_;
  Risks all_;
};

}  // namespace

}  // namespace metabenefit::analyses::validate

namespace metabenefit {

ValidatedCentre ModelValidation::total() const {
  ValidatedCentre sum;
  for (const ValidatedCentre& centre : centres) {
    sum.patients += centre.patients;
    sum.events += centre.events;
  }
  return sum;
}

void ValidateOptions::validate() const {
  for (std::size_t m = 0; m < levels.size(); ++m) {
    const auto [lower, upper] = levels[m];
    if (lower < upper && lower >= analyses::validate::kRanges[m].lower &&
        upper <= analyses::validate::kRanges[m].upper)
      continue;
    throw InputError(fmt::format("{}: {} to {} is no range for the {}", text::option("meets"),
                                 lower, upper, kValidationNames[m]));
  }
}

std::string validation_obstacle(const Evidence& evidence) {
  const Patients& patients = evidence.patients;
  std::string cause = "validation needs patient rows, with the same risk columns in every file";
  for (std::size_t model = 0; model < patients.models.size(); ++model) {
    if ((cause = analyses::validate::obstacle_of(patients, model)).empty()) break;
  }
  return cause;
}

ValidateResult validate(const Evidence& evidence, const ValidateOptions& options,
                        const RunControl& control) {
  options.validate();
  if (const std::string obstacle = validation_obstacle(evidence); !obstacle.empty())
    throw InputError(obstacle);
  ValidateResult result{options};
  numeric::Runner runner(control);
  const Patients& patients = evidence.patients;
  for (std::size_t model = 0; model < patients.models.size(); ++model) {
    if (const std::string obstacle = analyses::validate::obstacle_of(patients, model);
        !obstacle.empty()) {
      result.notes.push_back(
          fmt::format("Left out {}: {}.", text::in_quotes(patients.models[model]), obstacle));
    } else {
      result.models.push_back(analyses::validate::Validator(evidence, model, result).run(runner));
    }
    runner.advance(1 / static_cast<double>(patients.models.size()));
  }
  return result;
}

}  // namespace metabenefit
