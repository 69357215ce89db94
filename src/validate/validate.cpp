#include "metabenefit/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "data/text.hpp"
#include "numeric/runner.hpp"
#include "numeric/special.hpp"
#include "validate/recalibration.hpp"
#include "validate/reml.hpp"

namespace metabenefit {
namespace {

constexpr std::size_t kFewestInGroup = 5;

struct Scale {
  const char* name;
  double (*to)(double);
  double (*from)(double);
  Interval range;
};

double same(double x) { return x; }

const std::array<Scale, 4> kScales{{{"c-statistic", logit, expit, {0, 1}},
                                    {"O:E ratio",
                                     [](double x) { return std::log(x); },
                                     [](double x) { return std::exp(x); },
                                     {0, INFINITY}},
                                    {"calibration intercept", same, same, {-INFINITY, INFINITY}},
                                    {"calibration slope", same, same, {-INFINITY, INFINITY}}}};

bool is_large(const Risks& risks) {
  return std::min(risks[0].size(), risks[1].size()) >= kFewestInGroup;
}

bool has_large_centre(const Patients& patients, std::size_t model) {
  return std::any_of(patients.centres.begin(), patients.centres.end(),
                     [&](auto& x) { return is_large(patients.risks_of(x, model)); });
}

PooledMeasure pool_measure(const std::vector<Measured>& centres, const Scale& scale,
                           Interval level) {
  PooledMeasure pooled;
  std::vector<Measured> usable;
  for (const Measured& centre : centres) {
    pooled.centres.push_back(mapped(wald(centre.value, std::sqrt(centre.variance)), scale.from));
    if (!std::isnan(centre.value)) usable.push_back(centre);
  }
  if (usable.size() == 1)
    pooled.summary = mapped(wald(usable[0].value, std::sqrt(usable[0].variance)), scale.from);
  if (usable.size() < 2) return pooled;
  const auto count = static_cast<double>(usable.size());
  const RandomEffectsFit fit = pool_by_reml(usable);
  pooled.variance = fit.variance;
  pooled.summary =
      mapped(wald(fit.mean, fit.error, student_quantile(0.975, count - 1)), scale.from);
  const double spread = std::sqrt(fit.variance + fit.error * fit.error);
  if (usable.size() < 3 || spread == 0) return pooled;
  pooled.new_centre =
      mapped(wald(fit.mean, spread, student_quantile(0.975, count - 2)), scale.from);
  const auto below = [&](double limit) {
    return student_cdf((scale.to(limit) - fit.mean) / spread, count - 2);
  };
  pooled.p_meets = below(level.upper) - below(level.lower);
  return pooled;
}

class Validator {
 public:
  Validator(const Evidence& evidence, std::size_t model, ValidateResult& result)
      : result_(&result) {
    const Patients& patients = evidence.patients;
    own_.model = patients.models[model];
    subject_ = patients.models.size() > 1 ? in_quotes(own_.model) + ": " : "";
    for (const StudyTable& table : evidence.tables) {
      if (table.test == own_.model) thresholds_.push_back(table.risk_threshold.value());
    }
    std::vector<std::string> small;
    for (const CentrePatients& centre : patients.centres) {
      Risks risks = patients.risks_of(centre, model);
      for (std::size_t event = 0; event < 2; ++event)
        all_[event].insert(all_[event].end(), risks[event].begin(), risks[event].end());
      if (!is_large(risks)) {
        small.push_back(in_quotes(centre.label));
        continue;
      }
      own_.centres.push_back({centre.label,
                              static_cast<std::int64_t>(risks[0].size() + risks[1].size()),
                              static_cast<std::int64_t>(risks[1].size())});
      risks_.push_back(std::move(risks));
    }
    if (!small.empty()) {
      note(
          fmt::format("Left out of discrimination and calibration, with under {0} events or {0} "
                      "non-events (net benefit counts them): {1}.",
                      kFewestInGroup, listed(small, small.size())));
    }
  }

  ModelValidation run(Runner& runner) && {
    const std::size_t count = risks_.size();
    std::array<std::vector<Measured>, 4> measured;
    measured.fill(std::vector<Measured>(count));
    for (const double threshold : thresholds_)
      own_.recalibration.push_back({threshold, {}, std::vector<double>(count)});
    runner.for_each(count, [&](std::size_t i, std::size_t /*worker*/) {
      for (std::vector<double>& group : risks_[i]) std::sort(group.begin(), group.end());
      const std::array<Measured, 4> values = measure(risks_[i]);
      for (std::size_t m = 0; m < values.size(); ++m) measured[m][i] = values[m];
      own_.centres[i].curve = calibration_curve(risks_[i]);
      const RandomStream random(result_->options.seed, Purpose::simulation,
                                static_cast<std::uint32_t>(i));
      const std::vector<double> gains = recalibration_gains(risks_[i], thresholds_, random);
      for (std::size_t t = 0; t < gains.size(); ++t) own_.recalibration[t].centres[i] = gains[t];
    });
    for (std::size_t m = 0; m < measured.size(); ++m) {
      own_.measures[m] = pool_measure(measured[m], kScales[m], result_->options.levels[m]);
      note_unmeasured(measured[m], kScales[m].name);
    }
    for (RecalibrationGain& gain : own_.recalibration)
      gain.overall = overall_gain(gain.centres, own_.centres);
    for (std::vector<double>& group : all_) std::sort(group.begin(), group.end());
    own_.curve = calibration_curve(all_);
    if (std::min(all_[0].front(), all_[1].front()) == 0 ||
        std::max(all_[0].back(), all_[1].back()) == 1) {
      note(fmt::format("For calibration, risks of exactly 0 and 1 count as {} and {}.", kLeastRisk,
                       1 - kLeastRisk));
    }
    return std::move(own_);
  }

 private:
  void note(const std::string& remark) { result_->notes.push_back(subject_ + remark); }

  void note_unmeasured(const std::vector<Measured>& centres, std::string_view name) {
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < centres.size(); ++i) {
      if (std::isnan(centres[i].value)) labels.push_back(in_quotes(own_.centres[i].label));
    }
    if (labels.empty()) return;
    note(
        fmt::format("Left out of the {}, because the risks there separate the outcomes wholly or "
                    "do not vary: {}.",
                    name, listed(labels, labels.size())));
  }

  ValidateResult* result_;
  ModelValidation own_;
  std::string subject_;
  std::vector<double> thresholds_;
  std::vector<Risks> risks_;
  Risks all_;
};

}  // namespace

void ValidateOptions::validate() const {
  for (std::size_t m = 0; m < levels.size(); ++m) {
    const auto [lower, upper] = levels[m];
    if (lower < upper && lower >= kScales[m].range.lower && upper <= kScales[m].range.upper)
      continue;
    throw InputError(
        fmt::format("--meets: {} to {} is no range for the {}", lower, upper, kScales[m].name));
  }
}

std::string validation_obstacle(const Evidence& evidence) {
  const Patients& patients = evidence.patients;
  std::string cause = "validation needs patient rows, with the same risk columns in every file";
  for (std::size_t model = 0; model < patients.models.size(); ++model) {
    if (patients.is_binary(model)) {
      cause = "validation needs predicted risks, not binary results";
    } else if (has_large_centre(patients, model)) {
      return {};
    } else {
      cause = fmt::format("no centre has {0} events and {0} non-events", kFewestInGroup);
    }
  }
  return cause;
}

ValidateResult validate(const Evidence& evidence, const ValidateOptions& options,
                        const RunControl& control) {
  options.validate();
  if (const std::string obstacle = validation_obstacle(evidence); !obstacle.empty())
    throw InputError(obstacle);
  ValidateResult result{options};
  Runner runner(control);
  const Patients& patients = evidence.patients;
  for (std::size_t model = 0; model < patients.models.size(); ++model) {
    if (patients.is_binary(model) || !has_large_centre(patients, model)) {
      result.notes.push_back(
          in_quotes(patients.models[model]) +
          " is not validated: it is a binary result, or has too few patients in every centre.");
    } else {
      result.models.push_back(Validator(evidence, model, result).run(runner));
    }
    runner.advance(1 / static_cast<double>(patients.models.size()));
  }
  return result;
}

}  // namespace metabenefit
