#include "analyses/benefit/outlooks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/credible_region.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/information.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;

namespace {

// Enough for the default error in P(useful), whatever the number of posterior draws.
constexpr std::size_t kNewSettings = 48'000;
constexpr std::size_t kMostThresholdsInFull = 12;

}  // namespace

std::vector<double> prevalence_grid(const StudyTable& table,
                                    std::span<const ReferenceEstimate> references) {
  Interval seen = observed_prevalences(table, references);
  // The reference's false alarms may explain every positive.
  if (seen.upper == 0) seen = observed_prevalences(table);
  const double width = std::max(seen.upper - seen.lower, seen.upper / 5);
  double per_unit = 10;
  for (int i = 0; width * per_unit < 20 && i < 30; ++i) per_unit *= i % 3 == 1 ? 2.5 : 2;
  std::vector<double> grid;
  const double first = std::max(std::floor(seen.lower * per_unit), 1.0);
  const double last = std::min(std::ceil(seen.upper * per_unit), per_unit - 1);
  for (int i = 0; first + i <= last; ++i) grid.push_back((first + i) / per_unit);
  return grid;
}

std::size_t settings_wanted(const BenefitOptions& options) {
  return options.settings.value_or(
      std::max(kNewSettings, static_cast<std::size_t>(options.ess.value_or(0))));
}

std::vector<Series> logits_in(Scope scope, const model::PopulationModel& model,
                              const std::vector<Series>& parameters,
                              std::optional<double> known_prevalence, std::size_t settings,
                              std::uint64_t seed) {
  const std::optional<double> first =
      known_prevalence ? std::optional(numeric::logit(*known_prevalence)) : std::nullopt;
  if (scope == Scope::summary) return model::typical_logits(model, parameters, first);
  const bool is_thinned = 2 * settings <= parameters[0].size();
  const std::vector<Series> few =
      is_thinned ? model::thinned(parameters, settings) : std::vector<Series>();
  return model::new_logits(model, is_thinned ? few : parameters, first, settings,
                           numeric::RandomStream(seed, numeric::Purpose::new_settings));
}

SettingsByPrevalence::SettingsByPrevalence(const model::PopulationModel& model,
                                           const std::vector<Series>& parameters,
                                           std::size_t settings, std::uint64_t seed)
    : simulate_([&model, &parameters, settings, seed](double prevalence) {
        return logits_in(Scope::new_setting, model, parameters, prevalence, settings, seed);
      }) {
  if (model.heavy_tails) return;
  at_even_odds_ = simulate_(0.5);
  slopes_ = simulate_(numeric::expit(1));
  for (std::size_t k = 0; k < slopes_.size(); ++k)
    numeric::add_scaled(slopes_[k], -1, at_even_odds_[k], slopes_[k]);
}

std::vector<Series> SettingsByPrevalence::operator()(double prevalence) const {
  if (slopes_.empty()) return simulate_(prevalence);
  std::vector<Series> effects = at_even_odds_;
  for (std::size_t k = 0; k < effects.size(); ++k)
    numeric::add_scaled(effects[k], numeric::logit(prevalence), slopes_[k], effects[k]);
  return effects;
}

Forecaster::Forecaster(const model::PopulationModel& model, const BenefitOptions& options,
                       numeric::Runner& runner, Offsets of_local_counts)
    : model_(&model),
      options_(&options),
      runner_(&runner),
      offsets_(std::move(of_local_counts)),
      form_(model.logits > 1 ? options.form : Form::accuracy),
      settings_(settings_wanted(options)),
      known_(model.lacks_prevalence ? 0 : 1) {
  known_.insert(known_.end(), options.prevalences.begin(), options.prevalences.end());
}

SettingDraws Forecaster::to_setting(const Subject& subject, const std::vector<Series>& effects,
                                    std::optional<double> known) const {
  SettingDraws drawn(subject.lens ? subject.lens(effects) : effects, subject.fit->same_as, known);
  drawn.harm = options_->harm_of(subject.fit->table.test);
  if (form_ == Form::predictive) drawn.transpose();
  return drawn;
}

const std::array<std::vector<Series>, 2>& Forecaster::typical_and_new(
    const std::vector<Series>& parameters, std::optional<double> known) {
  const std::pair asked(mark_of(parameters), known);
  if (drawn_from_ == asked) return drawn_;
  runner_->for_each(drawn_.size(), [&](std::size_t i, std::size_t /*worker*/) {
    drawn_[i] = {};
    drawn_[i] = logits_in(i == 0 ? Scope::summary : Scope::new_setting, *model_, parameters, known,
                          settings_, options_->seed);
  });
  drawn_from_ = asked;
  return drawn_;
}

const std::vector<Series>* Forecaster::local_effects(const std::vector<Series>& parameters) {
  if (local_from_ != mark_of(parameters)) {
    local_ = draw_local(*model_, parameters, Margins(options_->local, form_), settings_,
                        options_->seed, *runner_, offsets_);
    local_from_ = mark_of(parameters);
  }
  return local_.is_supported() ? &local_.logits : nullptr;
}

std::optional<double> Forecaster::local_prevalence() const {
  return Margins(options_->local, form_).exact_first();
}

// On the default curve net benefit can reach -99, where a fixed error would cost millions of
// draws and change no decision. Below -1 the error allowed there is relative. An imperfect
// reference leaves false positives far less certain, so above a threshold of 0.5 the error is
// counted in those.
double Forecaster::allowed_error(const Estimate& net_benefit, double threshold) const {
  if (!options_->thresholds.empty()) return kBenefitError;
  return kBenefitError *
         std::max(1.0, model_->references.empty() ? -net_benefit.value : harm_ratio(threshold));
}

double Forecaster::worst_ratio(Subjects subjects, const std::vector<Series>& effects,
                               std::optional<double> known, Scope scope) const {
  std::vector<double> worst(subjects.size());
  runner_->for_each(subjects.size(), [&](std::size_t s, std::size_t /*worker*/) {
    const SettingDraws drawn = to_setting(subjects[s], effects, known);
    const std::vector<double>& thresholds = subjects[s].fit->thresholds;
    BenefitSummariser summariser;
    const bool is_summary = scope == Scope::summary;
    const std::vector<Estimate> means = is_summary ? summariser.mean_net_benefits(drawn, thresholds)
                                                   : summariser.p_useful(drawn, thresholds);
    for (std::size_t i = 0; i < means.size(); ++i)
      worst[s] = std::max(
          worst[s],
          means[i].mcse / (is_summary ? allowed_error(means[i], thresholds[i]) : kUsefulError));
  });
  return *std::max_element(worst.begin(), worst.end());
}

double Forecaster::shortfall(const std::vector<Series>& parameters, Subjects subjects) {
  double worst = 0;
  for (const std::optional<double> known : known_) {
    const auto& [typical, next] = typical_and_new(parameters, known);
    worst = std::max({worst, worst_ratio(subjects, typical, known, Scope::summary),
                      worst_ratio(subjects, next, known, Scope::new_setting)});
  }
  // The local estimate costs most, so it waits until the rest is precise enough.
  if (worst > 1 || options_->local.empty()) return worst * worst;
  local_effects(parameters);
  return local_.shortfall(parameters[0].size(), [&] {
    return worst_ratio(subjects, local_.logits, local_prevalence(), Scope::local);
  });
}

void Forecaster::add_local(const std::vector<Series>& parameters, Subjects subjects) {
  const std::vector<Series>* effects = local_effects(parameters);
  runner_->for_each(subjects.size(), [&](std::size_t s, std::size_t /*worker*/) {
    BenefitFit& fit = *subjects[s].fit;
    fit.local_is_out_of_reach = effects == nullptr;
    if (effects == nullptr) return;
    const SettingDraws drawn = to_setting(subjects[s], *effects, local_prevalence());
    Outlook& outlook = fit.outlooks.emplace_back();
    outlook.local = true;
    outlook.summary = outlook.new_setting =
        summarise_performance(drawn, fit.thresholds, Scope::local, *runner_);
    outlook.conflict_p = local_.conflict_p;
    if (subjects[s].in_full) outlook.credible_region = credible_region(drawn);
  });
}

void Forecaster::add_by_prevalence(const std::vector<Series>& parameters, Subjects subjects) const {
  const std::vector<Series> few = model::thinned(parameters, kSettingsPerPrevalence);
  const std::vector<double> grid =
      prevalence_grid(subjects[0].fit->table, subjects[0].fit->references);
  for (const Subject& subject : subjects)
    subject.fit->by_prevalence.resize(subject.in_full ? grid.size() : 0);
  std::vector<BenefitSummariser> summarisers(runner_->workers());
  const SettingsByPrevalence settings_at(*model_, few, kSettingsPerPrevalence, options_->seed);
  runner_->for_each(grid.size(), [&](std::size_t i, std::size_t worker) {
    const std::vector<Series> effects = settings_at(grid[i]);
    for (const Subject& subject : subjects) {
      if (!subject.in_full) continue;
      const SettingDraws drawn = to_setting(subject, effects, grid[i]);
      subject.fit->by_prevalence[i] = {
          grid[i], summarisers[worker].p_useful(drawn, subject.fit->thresholds)};
    }
  });
}

void Forecaster::forecast(const std::vector<Series>& parameters, Subjects subjects) {
  for (const Subject& subject : subjects) subject.fit->outlooks.clear();
  for (const std::optional<double> known : known_) {
    const std::array<std::vector<Series>, 2>& effects = typical_and_new(parameters, known);
    runner_->for_each(subjects.size(), [&](std::size_t s, std::size_t /*worker*/) {
      const Subject& subject = subjects[s];
      BenefitFit& fit = *subject.fit;
      Outlook& outlook = fit.outlooks.emplace_back(Outlook{{known}});
      const auto summarise = [&](const SettingDraws& drawn, Scope scope) {
        if (options_->brief) return summarise_briefly(drawn, fit.thresholds, scope);
        const bool needs_all = scope != Scope::summary || options_->ess ||
                               fit.thresholds.size() <= kMostThresholdsInFull;
        return summarise_performance(drawn, fit.thresholds, scope, *runner_,
                                     needs_all ? SIZE_MAX : kDrawsForIntervals);
      };
      outlook.summary = summarise(to_setting(subject, effects[0], known), Scope::summary);
      const SettingDraws next = to_setting(subject, effects[1], known);
      outlook.new_setting = summarise(next, Scope::new_setting);
      if (known || !subject.in_full || !options_->value_of_information) return;
      fit.information = value_of_information(
          next, *model_, parameters, [&](const auto& own) { return to_setting(subject, own); },
          fit.thresholds);
    });
  }
  if (!options_->local.empty()) add_local(parameters, subjects);
  const bool any_in_full =
      std::any_of(subjects.begin(), subjects.end(), [](auto& x) { return x.in_full; });
  if (options_->by_prevalence && !model_->lacks_prevalence && any_in_full)
    add_by_prevalence(parameters, subjects);
}

std::vector<std::string> Forecaster::imprecision(const BenefitFit& fit) const {
  double largest = 0;
  double from = 1;
  double useful_error = 0;
  for (const Outlook& outlook : fit.outlooks) {
    for (const Benefit& point : outlook.summary.curve) {
      if (outlook.local || point.test.mcse <= allowed_error(point.test, point.threshold)) continue;
      largest = std::max(largest, point.test.mcse);
      from = std::min(from, point.threshold);
    }
    for (const Benefit& point : outlook.new_setting.curve)
      useful_error = std::max(useful_error, point.p_useful.mcse);
  }
  std::vector<std::string> notes;
  if (largest > 0) {
    notes.push_back(
        fmt::format("Sampling stopped at its limit of draws. From threshold {} up, the Monte Carlo "
                    "error of the summary net benefit is above {}, and at most {:.2g}.",
                    from, kBenefitError, largest));
  }
  if (useful_error > kUsefulError) {
    notes.push_back(
        fmt::format("Sampling stopped at its limit of draws, with a Monte Carlo error of up to "
                    "{:.2g} in P(useful).",
                    useful_error));
  }
  return notes;
}

}  // namespace metabenefit::analyses::benefit
