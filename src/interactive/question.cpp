#include "interactive/question.hpp"

#include <fmt/format.h>

#include "interactive/controls.hpp"
#include "metabenefit/error.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

// Fits stop at these effective sample sizes. A risk model has many fits to wait for.
constexpr int kStudyEss = 15'000;
constexpr int kRiskModelEss = 4'000;

void add_counts(const char* key, const TypedCounts& counts, std::vector<Argument>& arguments) {
  const std::string_view part = text::trim(counts.part);
  const std::string_view whole = text::trim(counts.whole);
  if (part.empty() != whole.empty()) throw InputError("Give both numbers of a pair, or neither.");
  if (!part.empty()) arguments.push_back({key, fmt::format("{}/{}", part, whole)});
}

}  // namespace

std::vector<Argument> reading_arguments(const Question& question) {
  std::vector<Argument> arguments;
  for (const auto& [column, role] : question.roles) {
    if (!role.empty()) arguments.push_back(role_argument(column, role));
  }
  for (const Argument& argument : question.options) {
    if (is_reading_control(argument.name)) arguments.push_back(argument);
  }
  return arguments;
}

Plan::Plan(const Question& question) : fit(reading_arguments(question)) {
  const ThresholdScale& scale = question.scale;
  const double threshold = scale.stops.at(scale.nearest(question.threshold));
  add_counts("positive-rate", question.positives, local);
  const bool has_one_threshold = scale.of_risk_model && !local.empty();
  add_counts("prevalence", question.diseased, local);

  rest.push_back({"focus", fmt::to_string(threshold)});
  for (const Argument& argument : question.options) {
    if (is_reading_control(argument.name)) continue;
    (argument.name == "compare" ? rest : fit).push_back(argument);
  }
  const std::vector<double> thresholds = has_one_threshold ? std::vector{threshold} : scale.stops;
  fit.push_back({"thresholds", fmt::format("{}", fmt::join(thresholds, ","))});
  fit.push_back({"ess", fmt::to_string(scale.of_risk_model ? kRiskModelEss : kStudyEss)});
}

std::vector<Argument> Plan::all() const {
  std::vector<Argument> arguments = fit;
  arguments.insert(arguments.end(), local.begin(), local.end());
  arguments.insert(arguments.end(), rest.begin(), rest.end());
  return arguments;
}

}  // namespace metabenefit::interactive
