#include "analyses/compare/paired/own_fits.hpp"

#include <algorithm>

#include "analyses/benefit/notes.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/trivariate.hpp"

namespace metabenefit::analyses::compare::paired {
namespace {

// Up to this many models times thresholds get the default precision of `benefit`.
constexpr std::size_t kMostInFull = 12;
// More share this effective sample size, down to the least that each must have.
constexpr double kSharedEss = 40'000;
constexpr double kLeastEss = 400;

}  // namespace

OwnFits::OwnFits(const contest::Lineup& lineup, const PairNoise& noise, numeric::Runner& runner)
    : result_{lineup.blank.options}, places_(lineup.blank.tests.size()) {
  BenefitOptions options = result_.options;
  std::vector<benefit::FitPlan> plans;
  for (std::size_t test = 0; test < places_.size(); ++test) {
    for (const auto& [threshold, tables] : lineup.tables) {
      const StudyTable* table = tables[test];
      if (places_[test].empty() || plans.back().table->studies != table->studies) {
        plans.push_back({table,
                         benefit::prior_at(options.prior, threshold),
                         {},
                         table->risk_threshold.has_value()});
      }
      plans.back().thresholds.push_back(threshold);
      places_[test].push_back(plans.size() - 1);
    }
  }
  if (places_.size() * lineup.tables.size() > kMostInFull && !options.ess)
    options.ess = std::max(kSharedEss / static_cast<double>(plans.size()), kLeastEss);
  options.settings = noise.size.normal.size();
  options.keep_draws = true;

  std::vector<benefit::FitOutcome> outcomes(plans.size());
  fits_.resize(plans.size());
  runner.for_each_job(plans.size(), [&](std::size_t i, numeric::Job& job) {
    outcomes[i] = benefit::run_fit(plans[i], options, job);
    fits_[i].model = benefit::model_of(outcomes[i].fit, options);
    for (Parameter& parameter : outcomes[i].fit.parameters) {
      fits_[i].parameters.emplace_back(parameter.draws.begin(), parameter.draws.end());
      if (!result_.options.keep_draws) parameter.draws = std::vector<double>();
    }
    BenefitFit& fit = outcomes[i].fit;
    if (fit.same_as != SameAs::neither || !fit.diagnostics.converged) return;
    const Usefulness& usefulness = fits_[i].usefulness.emplace(fit.table);
    for (Benefit& point : fit.outlooks[0].new_setting.curve)
      usefulness.revise(point, options.harm_of(fit.table.test), noise);
  });
  benefit::gather(std::move(outcomes), result_);
  for (std::size_t i = 0; i < fits_.size(); ++i) fits_[i].result = &result_.fits[i];
}

std::size_t OwnFits::Fit::place_of(double threshold) const {
  const std::vector<double>& all = result->thresholds;
  return static_cast<std::size_t>(std::find(all.begin(), all.end(), threshold) - all.begin());
}

std::vector<mcmc::Series> OwnFits::logits(const Fit& fit, benefit::Scope scope,
                                          std::optional<double> prevalence,
                                          std::size_t settings) const {
  return benefit::logits_in(scope, fit.model, fit.parameters, prevalence, settings,
                            result_.options.seed);
}

}  // namespace metabenefit::analyses::compare::paired
