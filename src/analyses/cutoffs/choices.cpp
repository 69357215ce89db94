#include "analyses/cutoffs/choices.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analyses/benefit/curve.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "model/prediction.hpp"

namespace metabenefit::analyses::cutoffs {

using benefit::Scope;
using mcmc::Series;

namespace {

constexpr std::size_t kCandidates = 150;
constexpr std::size_t kCandidatesByRatio = 80;
// The typical setting varies far less than new ones do.
constexpr std::size_t kTypicalDraws = 8'000;
constexpr std::size_t kSettingsInMap = 4'000;

}  // namespace

Chooser::Chooser(const CutoffModel& model, const BenefitOptions& options,
                 benefit::Forecaster& forecaster, CutoffFit& fit, numeric::Runner& runner)
    : model_(&model),
      options_(&options),
      forecaster_(&forecaster),
      fit_(&fit),
      runner_(&runner),
      harm_(options.harm_of(fit.table.test)) {
  const Scale& scale = model.scale();
  std::vector<double> candidates =
      scale.round_values(scale.is_wide() ? kCandidatesByRatio : kCandidates);
  const std::vector<double> grid = scale.grid();
  candidates.insert(candidates.end(), grid.begin(), grid.end());
  candidates.insert(candidates.end(),
                    {scale.range().lower, scale.range().upper, fit.customary.value_or(grid[0])});
  candidates = distinct(std::move(candidates));
  if (candidates != fit.candidates) fit.youden = {};
  fit.candidates = std::move(candidates);
}

// It is the best cut-off where half have the condition, and both errors weigh the same. So it
// stands when a fit is reconsidered among the same candidates.
void Chooser::add_youden(const std::vector<Series>& parameters) {
  if (!std::isnan(fit_->youden.value)) return;
  const std::vector<Series> typical =
      model::typical_logits(model_->population(), model::thinned(parameters, kTypicalDraws), {});
  fit_->youden = CutoffSearch(*model_, fit_->candidates, typical, 0.5, true, *runner_)
                     .best({0.5}, 0)[0]
                     .cutoff;
}

CutoffChoice Chooser::choose(const std::vector<Series>& effects, std::optional<double> known,
                             Scope scope) const {
  const std::vector<Series> fewer =
      scope == Scope::summary ? model::thinned(effects, kTypicalDraws) : std::vector<Series>();
  const CutoffSearch search(*model_, fit_->candidates, fewer.empty() ? effects : fewer, known, true,
                            *runner_);
  CutoffChoice choice{search.best(fit_->thresholds, harm_),
                      search.profile(fit_->thresholds[focus_place(*fit_)], harm_),
                      search.prevalence()};
  std::map<double, std::vector<BestCutoff*>> by_cutoff;
  for (BestCutoff& best : choice.best) {
    const auto loss = [&](double cutoff) {
      return best.net_benefit.value - search.expected(cutoff, best.threshold, harm_);
    };
    if (fit_->customary) best.customary_loss = loss(*fit_->customary);
    best.youden_loss = loss(fit_->youden.value);
    by_cutoff[best.cutoff.value].push_back(&best);
  }
  const std::vector<std::pair<double, std::vector<BestCutoff*>>> groups(by_cutoff.begin(),
                                                                        by_cutoff.end());
  std::vector<benefit::BenefitSummariser> summarisers(runner_->workers());
  runner_->for_each(groups.size(), [&](std::size_t i, std::size_t worker) {
    benefit::SettingDraws drawn(model_->lens(groups[i].first)(fewer.empty() ? effects : fewer),
                                SameAs::neither, known);
    drawn.harm = harm_;
    for (BestCutoff* best : groups[i].second) {
      best->net_benefit = summarisers[worker].net_benefit(drawn, best->threshold);
      if (scope != Scope::summary)
        best->p_useful = summarisers[worker].p_useful(drawn, best->threshold);
    }
  });
  return choice;
}

void Chooser::add_map(const std::vector<Series>& parameters) {
  const std::vector<Series> few = model::thinned(parameters, kSettingsInMap);
  for (const double prevalence : benefit::prevalence_grid(plain_table(fit_->table)))
    fit_->by_prevalence.push_back({{prevalence}});
  const benefit::SettingsByPrevalence settings_at(model_->population(), few, kSettingsInMap,
                                                  options_->seed);
  runner_->for_each(fit_->by_prevalence.size(), [&](std::size_t i, std::size_t /*worker*/) {
    CutoffOutlook& row = fit_->by_prevalence[i];
    const std::vector<Series> effects = settings_at(row.known_prevalence.value_or(0));
    row.new_setting.best =
        CutoffSearch(*model_, fit_->candidates, effects, row.known_prevalence, false, *runner_)
            .best(fit_->thresholds, harm_);
  });
}

void Chooser::add_outlooks(const std::vector<Series>& parameters) {
  fit_->outlooks.clear();
  fit_->by_prevalence.clear();
  for (const std::optional<double> known : forecaster_->known_prevalences()) {
    const auto [typical, next] = forecaster_->typical_and_new(parameters, known);
    fit_->outlooks.push_back(
        {{known}, choose(typical, known, Scope::summary), choose(next, known, Scope::new_setting)});
  }
  if (const std::vector<Series>* local =
          options_->local.empty() ? nullptr : forecaster_->local_effects(parameters))
    fit_->outlooks.push_back(
        {{.local = true}, {}, choose(*local, forecaster_->local_prevalence(), Scope::local)});
  if (options_->by_prevalence && !model_->population().lacks_prevalence) add_map(parameters);
}

std::span<const CutoffOutlook> asked_outlooks(const CutoffFit& fit) {
  return benefit::asked_among(std::span(fit.outlooks), [](const Assumption& own) { return own; });
}

std::size_t focus_place(const CutoffFit& fit) {
  const std::vector<double>& thresholds = fit.thresholds;
  return static_cast<std::size_t>(
      std::lower_bound(thresholds.begin(), thresholds.end(), fit.featured.focus()) -
      thresholds.begin());
}

double answering_cutoff(const CutoffFit& fit) {
  if (const std::span<const CutoffOutlook> asked = asked_outlooks(fit); !asked.empty()) {
    const BestCutoff& best = asked[0].new_setting.best[focus_place(fit)];
    if (best.gain > 0) return best.cutoff.value;
  }
  return fit.customary.value_or(fit.youden.value);
}

}  // namespace metabenefit::analyses::cutoffs
