#include "analyses/benefit/studies.hpp"

#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/trivariate.hpp"

namespace metabenefit::analyses::benefit {
namespace {

double observed_rate(const model::observation::Binomial& count) {
  return count.trials > 0 ? count.successes / count.trials : kMissing;
}

StudyBenefit summarise_study(const Study& study, const SettingDraws& drawn,
                             std::optional<double> known, const BenefitFit& fit,
                             BenefitSummariser& summariser) {
  const std::array<model::observation::Binomial, 3> counts = binomials(study);
  StudyBenefit result;
  result.sensitivity = {observed_rate(counts[1]), summariser.plain()(drawn.sensitivity)};
  result.specificity = {observed_rate(counts[2]), summariser.plain()(drawn.specificity)};
  if (!known && !study.informs_prevalence) return result;

  const double prevalence = known.value_or(observed_rate(counts[0]));
  result.prevalence = {prevalence, summariser.plain()(drawn.prevalence)};
  // A group with no patients has no rate, and at the study's own prevalence no weight either.
  const double sensitivity = prevalence == 0 ? 0 : result.sensitivity.observed;
  const double specificity = prevalence == 1 ? 0 : result.specificity.observed;
  const std::vector<Estimate> means = summariser.mean_net_benefits(drawn, fit.thresholds);
  for (std::size_t i = 0; i < means.size(); ++i) {
    const double threshold = fit.thresholds[i];
    result.test.push_back(
        {net_benefit(prevalence, sensitivity, specificity, threshold) - drawn.harm,
         summariser.plain().with_interval(means[i], drawn.over_none(threshold))});
    result.treat_all.push_back({net_benefit(prevalence, 1, 0, threshold),
                                treat_all_benefit(result.prevalence.posterior, threshold)});
  }
  if (!known && !fit.information.empty())
    result.information = summariser.value_of_truth(drawn, fit.thresholds);
  return result;
}

}  // namespace

std::vector<mcmc::Series> effects_of_study(const model::PopulationModel& model,
                                           const mcmc::Draws& draws, std::size_t place,
                                           const std::vector<mcmc::Series>& own) {
  std::vector<mcmc::Series> effects;
  for (std::size_t k = 0; k < model.logits; ++k)
    effects.push_back(draws.effect(place * model.logits + k));
  // Any series holds the place of a prevalence that is known.
  if (model.lacks_prevalence) effects.insert(effects.begin(), mcmc::Series(effects[0].size()));
  effects.insert(effects.end(), own.begin(), own.end());
  return effects;
}

void add_studies(const std::function<std::vector<mcmc::Series>(std::size_t study)>& effects_of,
                 const Forecaster& forecaster, Subjects subjects, numeric::Runner& runner) {
  const std::size_t studies = subjects[0].fit->table.studies.size();
  for (const Subject& subject : subjects) {
    for (Outlook& outlook : subject.fit->outlooks)
      outlook.studies.resize(outlook.local ? 0 : studies);
  }
  std::vector<BenefitSummariser> summarisers(runner.workers());
  runner.for_each(studies, [&](std::size_t i, std::size_t worker) {
    const std::vector<mcmc::Series> effects = effects_of(i);
    for (const Subject& subject : subjects) {
      const BenefitFit& fit = *subject.fit;
      for (Outlook& outlook : subject.fit->outlooks) {
        if (outlook.local) continue;
        const std::optional<double> known = outlook.known_prevalence;
        outlook.studies[i] =
            summarise_study(fit.table.studies[i], forecaster.to_setting(subject, effects, known),
                            known, fit, summarisers[worker]);
      }
    }
  });
}

}  // namespace metabenefit::analyses::benefit
