#include "analyses/reference/tipping.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/benefit/contradiction.hpp"
#include "analyses/benefit/fit.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/benefit/verdicts.hpp"
#include "analyses/reference/refit.hpp"

namespace metabenefit::analyses::reference {
namespace {

// The poorest references that the counts allow, since those matter most. For a rare condition even
// a specificity of 99.9% may be out of the question.
TippingAxis axis_for(const StudyTable& table, benefit::ReferenceRate rate, double dependence) {
  constexpr std::array kLevels{0.6,   0.7,   0.8,   0.85,  0.9,    0.95,   0.97,   0.98,  0.99,
                               0.995, 0.997, 0.998, 0.999, 0.9995, 0.9997, 0.9998, 0.9999};
  constexpr double kWidestSpan = 9;  // The ratio of the largest error to the smallest.
  std::vector<const Study*> studies;
  for (const Study& study : table.studies) studies.push_back(&study);
  TippingAxis axis;
  for (std::size_t i = rate == benefit::ReferenceRate::sensitivity ? 0 : 2; i < kLevels.size();
       ++i) {
    if (auto study = benefit::ruling_out(studies, rate, kLevels[i], dependence)) {
      axis = {{}, kLevels[i], std::move(*study)};
    } else if (axis.levels.empty() || 1 - axis.levels[0] < kWidestSpan * (1 - kLevels[i])) {
      axis.levels.push_back(kLevels[i]);
    }
  }
  axis.levels.push_back(1);
  std::reverse(axis.levels.begin(), axis.levels.end());
  return axis;
}

bool has_changed(const Estimate& chance, const Estimate& perfect) {
  return !std::isnan(chance.value + perfect.value) && benefit::verdicts_differ(chance, perfect);
}

// At each of the fit's thresholds. Nothing if there is no verdict.
std::vector<Estimate> useful_under(BenefitFit fit, const BenefitOptions& options,
                                   numeric::Job& job) {
  const model::Model model = benefit::model_of(fit, options);
  const model::kernel::ModelFit sampled = model.fit(benefit::fit_request(options), job);
  if (!sampled.diagnostics.converged) return {};
  const std::vector<mcmc::Series>& parameters = sampled.draws.parameters();
  benefit::Forecaster forecaster(model, options, job.runner());
  benefit::SettingDraws setting;
  if (options.local.empty()) {
    const std::optional<double> known = forecaster.known_prevalences().back();
    setting =
        forecaster.to_setting({&fit}, forecaster.typical_and_new(parameters, known)[1], known);
  } else if (const auto* effects = forecaster.local_effects(parameters)) {
    setting = forecaster.to_setting({&fit}, *effects, forecaster.local_prevalence());
  } else {
    return {};
  }
  return benefit::BenefitSummariser().p_useful(setting, fit.thresholds);
}

Tipping tipping_of(const benefit::CurvePoint& point, const BenefitOptions& options,
                   numeric::Runner& runner, double share) {
  const StudyTable& table = point.fit->table;
  const BenefitFit blank{table, point.fit->thresholds, point.fit->per_threshold,
                         point.fit->same_as};
  Tipping grid{{table.test},
               {.local = !options.local.empty()},
               blank.thresholds,
               point.index,
               shown_places(point)};
  if (!grid.setting.local && !options.prevalences.empty())
    grid.setting.known_prevalence = options.prevalences[0];
  grid.dependence = options.reference.dependence.value_or(grid.dependence);
  const double most = grid.dependence.range().upper;
  grid.axes = {axis_for(table, benefit::ReferenceRate::sensitivity, most),
               axis_for(table, benefit::ReferenceRate::specificity, most)};
  const std::size_t columns = grid.axes[1].levels.size();
  const std::size_t cells = grid.axes[0].levels.size() * columns;
  grid.p_useful.assign(grid.thresholds.size(), std::vector<Estimate>(cells));
  runner.for_each(cells, [&](std::size_t cell, std::size_t /*worker*/) {
    numeric::Job job(runner, share / static_cast<double>(cells));
    const StatedAccuracy stated{"", fixed_rate(grid.axes[0].levels[cell / columns]),
                                fixed_rate(grid.axes[1].levels[cell % columns])};
    const std::vector<Estimate> chances =
        useful_under(blank, refit_options(options, {{stated}, options.reference.dependence}), job);
    for (std::size_t t = 0; t < chances.size(); ++t) grid.p_useful[t][cell] = chances[t];
    job.reached(1);
  });
  return grid;
}

}  // namespace

std::optional<TippingPoint> Tipping::along(std::size_t axis, std::size_t threshold) const {
  const auto chance = [&](std::size_t i) -> const Estimate& {
    return at(threshold, {axis == 0 ? i : 0, axis == 0 ? 0 : i});
  };
  const std::vector<double>& levels = axes[axis].levels;
  const Verdict perfect = verdict(chance(0).value);
  std::size_t last_same = 0;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (!has_changed(chance(i), chance(0))) {
      if (!std::isnan(chance(i).value) && verdict(chance(i).value) == perfect) last_same = i;
      continue;
    }
    const double from = chance(last_same).value;
    const double to = chance(i).value;
    const bool is_upper = perfect == Verdict::depends ? to > from : perfect == Verdict::recommend;
    const double cut = is_upper ? kVerdictCuts.upper : kVerdictCuts.lower;
    TippingPoint point{.verdict = perfect == Verdict::depends ? verdict(to) : Verdict::depends};
    point.accuracy[axis] = std::lerp(levels[last_same], levels[i], (cut - from) / (to - from));
    return point;
  }
  return {};
}

std::optional<TippingPoint> Tipping::nearest(std::size_t threshold) const {
  std::optional<TippingPoint> best;
  std::size_t fewest = SIZE_MAX;
  for (std::size_t i = 0; i < axes[0].levels.size(); ++i) {
    for (std::size_t j = 0; j < axes[1].levels.size() && i + j < fewest; ++j) {
      if (!has_changed(at(threshold, {i, j}), at(threshold, {0, 0}))) continue;
      best = {{axes[0].levels[i], axes[1].levels[j]}, verdict(at(threshold, {i, j}).value)};
      fewest = i + j;
    }
  }
  return best;
}

std::vector<Tipping> find_tipping(const BenefitResult& result, const RunControl& control) {
  const std::vector<benefit::CurvePoint> points = benefit::focus_points(result);
  numeric::Runner runner(control);
  std::vector<Tipping> all;
  for (const benefit::CurvePoint& point : points)
    all.push_back(
        tipping_of(point, result.options, runner, 1 / static_cast<double>(points.size())));
  return all;
}

}  // namespace metabenefit::analyses::reference
