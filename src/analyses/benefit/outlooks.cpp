#include "analyses/benefit/outlooks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/credible_region.hpp"
#include "analyses/benefit/information.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "model/prediction.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;

namespace {

// Enough for the default error in P(useful), whatever the number of posterior draws.
constexpr std::size_t kNewSettings = 48'000;
constexpr std::size_t kSettingsPerPrevalence = 8'000;
// A local estimate that rests on fewer posterior draws than this is not given.
constexpr double kLeastSupport = 100;

// Twenty to fifty round prevalences over the range that the studies saw.
std::vector<double> prevalence_grid(const StudyTable& table) {
  const Interval seen = observed_prevalences(table);
  const double width = std::max(seen.upper - seen.lower, seen.upper / 5);
  double per_unit = 10;
  for (int i = 0; width * per_unit < 20 && i < 30; ++i) per_unit *= i % 3 == 1 ? 2.5 : 2;
  std::vector<double> grid;
  const double first = std::max(std::floor(seen.lower * per_unit), 1.0);
  const double last = std::min(std::ceil(seen.upper * per_unit), per_unit - 1);
  for (int i = 0; first + i <= last; ++i) grid.push_back((first + i) / per_unit);
  return grid;
}

}  // namespace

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
  return model::new_logits(model, model::thinned(parameters, settings), first, settings,
                           numeric::RandomStream(seed, numeric::Purpose::new_settings));
}

Forecaster::Forecaster(const model::PopulationModel& model, const BenefitFit& fit,
                       const BenefitOptions& options, numeric::Runner& runner)
    : model_(&model),
      fit_(&fit),
      options_(&options),
      runner_(&runner),
      form_(fit.same_as == SameAs::neither ? options.form : Form::accuracy),
      harm_(options.harm_of(fit.table.test)),
      settings_(settings_wanted(options)),
      known_(model.lacks_prevalence ? 0 : 1) {
  known_.insert(known_.end(), options.prevalences.begin(), options.prevalences.end());
}

SettingDraws Forecaster::to_setting(std::vector<Series> logits, std::optional<double> known) const {
  SettingDraws drawn(std::move(logits), fit_->same_as, known);
  drawn.harm = harm_;
  if (form_ == Form::predictive) drawn.transpose();
  return drawn;
}

SettingDraws Forecaster::setting(const std::vector<Series>& parameters, Scope scope,
                                 std::optional<double> known, std::size_t count) const {
  return to_setting(logits_in(scope, *model_, parameters, known, count, options_->seed), known);
}

std::array<SettingDraws, 2> Forecaster::typical_and_new(const std::vector<Series>& parameters,
                                                        std::optional<double> known) const {
  std::array<SettingDraws, 2> drawn;
  runner_->for_each(drawn.size(), [&](std::size_t i, std::size_t /*worker*/) {
    drawn[i] = setting(parameters, i == 0 ? Scope::summary : Scope::new_setting, known, settings_);
  });
  return drawn;
}

SettingDraws Forecaster::local_setting(const std::vector<Series>& parameters) {
  const Margins margins(options_->local, form_);
  if (local_from_ != parameters[0].size()) {
    local_ = draw_local(*model_, parameters, margins, settings_, options_->seed, *runner_);
    local_from_ = parameters[0].size();
  }
  const std::optional<Rate>& first = margins.logits[0];
  return to_setting(local_.logits,
                    first && first->is_exact() ? std::optional(first->centre()) : std::nullopt);
}

// On the default curve net benefit can reach -99, where a fixed error would cost millions of
// draws and change no decision. Below -1 the error allowed there is relative.
double Forecaster::allowed_error(const Estimate& net_benefit) const {
  return kBenefitError * (options_->thresholds.empty() ? std::max(1.0, -net_benefit.value) : 1);
}

double Forecaster::worst_ratio(const SettingDraws& drawn, Scope scope) const {
  std::vector<BenefitSummariser> summarisers(runner_->workers());
  std::vector<double> ratios(fit_->thresholds.size());
  runner_->for_each(ratios.size(), [&](std::size_t i, std::size_t worker) {
    if (scope == Scope::summary) {
      const Estimate benefit = summarisers[worker].mean_net_benefit(drawn, fit_->thresholds[i]);
      ratios[i] = benefit.mcse / allowed_error(benefit);
    } else {
      ratios[i] = summarisers[worker].p_useful(drawn, fit_->thresholds[i]).mcse / kUsefulError;
    }
  });
  return *std::max_element(ratios.begin(), ratios.end());
}

double Forecaster::shortfall(const std::vector<Series>& parameters) {
  double worst = 0;
  for (const std::optional<double> known : known_) {
    const auto [typical, next] = typical_and_new(parameters, known);
    worst = std::max(
        {worst, worst_ratio(typical, Scope::summary), worst_ratio(next, Scope::new_setting)});
  }
  // The local estimate costs most, so it waits until the rest is precise enough.
  if (worst > 1 || options_->local.empty()) return worst * worst;
  worst = worst_ratio(local_setting(parameters), Scope::local);
  return std::max(worst * worst, 10 * kLeastSupport / std::max(local_.support, 1.0));
}

void Forecaster::add_local(const std::vector<Series>& parameters, BenefitFit& fit) {
  const SettingDraws drawn = local_setting(parameters);
  fit.local_is_out_of_reach = local_.support < kLeastSupport;
  if (fit.local_is_out_of_reach) return;
  Outlook& outlook = fit.outlooks.emplace_back();
  outlook.local = true;
  outlook.summary = outlook.new_setting =
      summarise_performance(drawn, fit.thresholds, Scope::local, *runner_);
  outlook.conflict_p = local_.conflict_p;
  outlook.credible_region = credible_region(drawn);
}

std::vector<UsefulAtPrevalence> Forecaster::by_prevalence(
    const std::vector<Series>& parameters) const {
  const std::vector<Series> few = model::thinned(parameters, kSettingsPerPrevalence);
  std::vector<UsefulAtPrevalence> rows;
  for (const double prevalence : prevalence_grid(fit_->table)) rows.push_back({prevalence});
  std::vector<BenefitSummariser> summarisers(runner_->workers());
  runner_->for_each(rows.size(), [&](std::size_t i, std::size_t worker) {
    const SettingDraws drawn =
        setting(few, Scope::new_setting, rows[i].prevalence, kSettingsPerPrevalence);
    for (const double threshold : fit_->thresholds)
      rows[i].p_useful.push_back(summarisers[worker].p_useful(drawn, threshold));
  });
  return rows;
}

void Forecaster::forecast(const std::vector<Series>& parameters, BenefitFit& fit) {
  fit.outlooks.clear();
  for (const std::optional<double> known : known_) {
    Outlook& outlook = fit.outlooks.emplace_back(Outlook{known});
    const auto [typical, next] = typical_and_new(parameters, known);
    outlook.summary = summarise_performance(typical, fit.thresholds, Scope::summary, *runner_);
    outlook.new_setting = summarise_performance(next, fit.thresholds, Scope::new_setting, *runner_);
    if (!known && options_->value_of_information) {
      fit.information = value_of_information(
          next, *model_, parameters, [this](auto logits) { return to_setting(std::move(logits)); },
          fit.thresholds);
    }
  }
  if (!options_->local.empty()) add_local(parameters, fit);
  if (options_->by_prevalence && !model_->lacks_prevalence)
    fit.by_prevalence = by_prevalence(parameters);
}

std::vector<std::string> Forecaster::imprecision(const BenefitFit& fit) const {
  double largest = 0;
  double from = 1;
  double useful_error = 0;
  for (const Outlook& outlook : fit.outlooks) {
    for (const Benefit& point : outlook.summary.curve) {
      if (outlook.local || point.test.mcse <= allowed_error(point.test)) continue;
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
