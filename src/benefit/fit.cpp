#include "benefit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "benefit/formulas.hpp"
#include "benefit/matched_prior.hpp"
#include "benefit/setting.hpp"
#include "benefit/trivariate.hpp"
#include "mcmc/sampler.hpp"
#include "model/posterior.hpp"
#include "model/prediction.hpp"
#include "numeric/special.hpp"

namespace metabenefit {
namespace {

constexpr double kDefaultEss = 1000;
constexpr double kUsefulError = 0.003;
constexpr double kBenefitError = 0.001;
// Enough for that error in P(useful), whatever the number of posterior draws.
constexpr std::size_t kFewestNewSettings = 48'000;

double observed_rate(const Binomial& count) {
  return count.trials > 0 ? count.successes / count.trials : kMissing;
}

class Fitter {
 public:
  Fitter(const FitPlan& plan, const BenefitOptions& options, Job& job)
      : options_(&options), job_(&job), built_(build_model(*plan.table, plan.prior)) {
    fit_.table = *plan.table;
    fit_.thresholds = plan.thresholds;
    fit_.per_threshold = plan.per_threshold;
    fit_.same_as = same_as_default(plan.table->total());
    known_.emplace_back();
    known_.insert(known_.end(), options.prevalences.begin(), options.prevalences.end());
  }

  FitOutcome run() && {
    Goal goal{.ess = options_->ess.value_or(kDefaultEss)};
    if (!options_->ess) goal.shortfall = [this](const Draws& draws) { return shortfall(draws); };
    const Posterior posterior = sample(ModelPosterior(built_.model), goal, options_->seed, *job_);
    fit_.diagnostics = posterior.diagnostics;
    if (fit_.diagnostics.converged) {
      summarise(posterior.draws);
      if (!options_->ess) note_imprecision();
    }
    job_->reached(1);
    return {std::move(fit_), std::move(built_.notes)};
  }

 private:
  [[nodiscard]] SettingDraws setting(const Draws& draws, Scope scope,
                                     std::optional<double> known) const {
    const std::optional<double> first = known ? std::optional(logit(*known)) : std::nullopt;
    if (scope == Scope::summary) {
      return {typical_logits(built_.model, draws.parameters(), first), fit_.same_as, known};
    }
    const auto wanted =
        std::max(kFewestNewSettings, static_cast<std::size_t>(options_->ess.value_or(0)));
    return {new_logits(built_.model, thinned(draws.parameters(), wanted), first, wanted,
                       RandomStream(options_->seed, Purpose::new_settings)),
            fit_.same_as, known};
  }

  // On the default curve net benefit can reach -99, where a fixed error would cost millions of
  // draws and change no decision. Below -1 the error allowed there is relative.
  [[nodiscard]] double allowed_error(const Estimate& net_benefit) const {
    return kBenefitError * (options_->thresholds.empty() ? std::max(1.0, -net_benefit.value) : 1);
  }

  [[nodiscard]] double shortfall(const Draws& draws) const {
    Runner& runner = job_->runner();
    std::vector<BenefitSummariser> summarisers(runner.workers());
    std::vector<double> worst(runner.workers());
    for (const std::optional<double> known : known_) {
      for (const Scope scope : {Scope::summary, Scope::new_setting}) {
        const SettingDraws drawn = setting(draws, scope, known);
        runner.for_each(fit_.thresholds.size(), [&](std::size_t i, std::size_t worker) {
          BenefitSummariser& summariser = summarisers[worker];
          double ratio = 0;
          if (scope == Scope::summary) {
            const Estimate benefit = summariser.mean_net_benefit(drawn, fit_.thresholds[i]);
            ratio = benefit.mcse / allowed_error(benefit);
          } else {
            ratio = summariser.p_useful(drawn, fit_.thresholds[i]).mcse / kUsefulError;
          }
          worst[worker] = std::max(worst[worker], ratio * ratio);
        });
      }
    }
    return *std::max_element(worst.begin(), worst.end());
  }

  void summarise(const Draws& draws) {
    Summariser summary;
    const std::vector<std::string> names = parameter_names(built_.model);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Series& series = draws.parameters()[i];
      Parameter& parameter = fit_.parameters.emplace_back(Parameter{names[i], summary(series)});
      if (options_->keep_draws) parameter.draws.assign(series.begin(), series.end());
    }
    if (options_->fit_priors) fit_.as_prior = matched_prior(built_.model, draws.parameters());
    Runner& runner = job_->runner();
    for (const std::optional<double> known : known_) {
      Outlook& outlook = fit_.outlooks.emplace_back(Outlook{known});
      const auto performance = [&](Scope scope) {
        return summarise_performance(setting(draws, scope, known), fit_.thresholds, scope, runner);
      };
      outlook.summary = performance(Scope::summary);
      outlook.new_setting = performance(Scope::new_setting);
      if (options_->per_study) {
        outlook.studies.resize(fit_.table.studies.size());
        std::vector<BenefitSummariser> summarisers(runner.workers());
        runner.for_each(outlook.studies.size(), [&](std::size_t i, std::size_t worker) {
          outlook.studies[i] = summarise_study(draws, i, known, summarisers[worker]);
        });
      }
      job_->reached(std::lerp(
          0.75, 1, static_cast<double>(fit_.outlooks.size()) / static_cast<double>(known_.size())));
    }
  }

  StudyBenefit summarise_study(const Draws& draws, std::size_t index, std::optional<double> known,
                               BenefitSummariser& summariser) const {
    std::vector<Series> logits;
    for (std::size_t k = 0; k < built_.model.logits; ++k) {
      logits.push_back(draws.effect(built_.places[index] * built_.model.logits + k));
    }
    const SettingDraws drawn(std::move(logits), fit_.same_as, known);
    const Study& study = fit_.table.studies[index];
    const std::array<Binomial, 3> counts = binomials(study);
    StudyBenefit result;
    result.sensitivity = {observed_rate(counts[1]), summariser.plain()(drawn.sensitivity)};
    result.specificity = {observed_rate(counts[2]), summariser.plain()(drawn.specificity)};
    if (!known && !study.informs_prevalence) return result;

    const double prevalence = known.value_or(observed_rate(counts[0]));
    result.prevalence = {prevalence, summariser.plain()(drawn.prevalence)};
    // A group with no patients has no rate, and at the study's own prevalence no weight either.
    const double sensitivity = prevalence == 0 ? 0 : result.sensitivity.observed;
    const double specificity = prevalence == 1 ? 0 : result.specificity.observed;
    for (const double threshold : fit_.thresholds) {
      result.test.push_back({net_benefit(prevalence, sensitivity, specificity, threshold),
                             summariser.net_benefit(drawn, threshold)});
      result.treat_all.push_back({net_benefit(prevalence, 1, 0, threshold),
                                  treat_all_benefit(result.prevalence.posterior, threshold)});
    }
    return result;
  }

  void note_imprecision() {
    double largest = 0;
    double from = 1;
    double useful_error = 0;
    for (const Outlook& outlook : fit_.outlooks) {
      for (const Benefit& point : outlook.summary.curve) {
        if (point.test.mcse <= allowed_error(point.test)) continue;
        largest = std::max(largest, point.test.mcse);
        from = std::min(from, point.threshold);
      }
      for (const Benefit& point : outlook.new_setting.curve) {
        useful_error = std::max(useful_error, point.p_useful.mcse);
      }
    }
    if (largest > 0) {
      built_.notes.push_back(fmt::format(
          "Sampling stopped at its limit of draws. From threshold {} up, the Monte Carlo error of "
          "the summary net benefit is above {}, and at most {:.2g}.",
          from, kBenefitError, largest));
    }
    if (useful_error > kUsefulError) {
      built_.notes.push_back(fmt::format(
          "Sampling stopped at its limit of draws, with a Monte Carlo error of up to {:.2g} in "
          "P(useful).",
          useful_error));
    }
  }

  const BenefitOptions* options_;
  Job* job_;
  TrivariateModel built_;
  BenefitFit fit_;
  std::vector<std::optional<double>> known_;
};

}  // namespace

FitOutcome run_fit(const FitPlan& plan, const BenefitOptions& options, Job& job) {
  return Fitter(plan, options, job).run();
}

}  // namespace metabenefit
