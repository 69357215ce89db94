#include "benefit/setting.hpp"

#include <algorithm>

#include "benefit/formulas.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit {
namespace {

// a - harm ratio * b
const Series& weigh(const Series& a, const Series& b, double threshold, Series& out) {
  out.resize(a.size());
  add_scaled(a, -harm_ratio(threshold), b, out);
  return out;
}

// Computed from the negatives alone, the gain over treating all suffers no cancellation, and is
// exactly zero where nobody is negative.
const Series& gain_over_treating_all(const SettingDraws& setting, double threshold, Series& out) {
  out.resize(setting.tn.size());
  std::transform(setting.tn.begin(), setting.tn.end(), setting.fn.begin(), out.begin(),
                 [ratio = harm_ratio(threshold)](double tn, double fn) { return ratio * tn - fn; });
  return out;
}

}  // namespace

SettingDraws::SettingDraws(std::vector<Series> logits, SameAs same_as,
                           std::optional<double> known_prevalence)
    : prevalence(std::move(logits[0])),
      tp(prevalence.size()),
      fp(prevalence.size()),
      fn(prevalence.size()),
      tn(prevalence.size()) {
  Series& healthy = tn;
  if (known_prevalence) {
    prevalence.assign(prevalence.size(), *known_prevalence);
    healthy.assign(prevalence.size(), 1 - *known_prevalence);
  } else {
    split_probabilities(prevalence, healthy);
  }
  if (same_as == SameAs::neither) {
    sensitivity = std::move(logits[1]);
    specificity = std::move(logits[2]);
    split_probabilities(sensitivity, fn);
    split_probabilities(specificity, fp);
  } else {
    const double positive = same_as == SameAs::treat_all ? 1 : 0;
    sensitivity = fp = Series(prevalence.size(), positive);
    specificity = fn = Series(prevalence.size(), 1 - positive);
  }
  for (std::size_t i = 0; i < prevalence.size(); ++i) {
    tp[i] = prevalence[i] * sensitivity[i];
    fn[i] *= prevalence[i];
    fp[i] *= healthy[i];
    tn[i] = healthy[i] * specificity[i];
  }
}

Estimate BenefitSummariser::weighed(const Series& a, const Series& b, double threshold) {
  return summarise_(weigh(a, b, threshold, first_));
}

Estimate BenefitSummariser::net_benefit(const SettingDraws& setting, double threshold) {
  return weighed(setting.tp, setting.fp, threshold);
}

Estimate BenefitSummariser::mean_net_benefit(const SettingDraws& setting, double threshold) {
  return summarise_.mean(weigh(setting.tp, setting.fp, threshold, first_));
}

Estimate BenefitSummariser::difference(const SettingDraws& setting, double threshold) {
  return summarise_(gain_over_treating_all(setting, threshold, first_));
}

Estimate BenefitSummariser::p_useful(const SettingDraws& setting, double threshold) {
  weigh(setting.tp, setting.fp, threshold, first_);
  gain_over_treating_all(setting, threshold, second_);
  indicate_both_above(first_, second_, 0, first_);
  return summarise_.mean(first_);
}

Performance summarise_performance(const SettingDraws& setting, std::span<const double> thresholds,
                                  Scope scope, Runner& runner) {
  std::vector<BenefitSummariser> summarisers(runner.workers());
  Summariser& summarise = summarisers[0].plain();
  Performance performance{summarise(setting.prevalence),  summarise(setting.sensitivity),
                          summarise(setting.specificity), summarise(setting.tp),
                          summarise(setting.fp),          summarise(setting.fn),
                          summarise(setting.tn),          std::vector<Benefit>(thresholds.size())};
  Series fp_per_case(setting.fp.size());
  std::transform(setting.fp.begin(), setting.fp.end(), setting.prevalence.begin(),
                 fp_per_case.begin(), std::divides());

  runner.for_each(thresholds.size(), [&](std::size_t i, std::size_t worker) {
    BenefitSummariser& summariser = summarisers[worker];
    Benefit& point = performance.curve[i];
    const double threshold = point.threshold = thresholds[i];
    point.test = summariser.net_benefit(setting, threshold);
    point.treat_all = treat_all_benefit(performance.prevalence, threshold);
    point.difference = summariser.difference(setting, threshold);
    point.standardised = summariser.weighed(setting.sensitivity, fp_per_case, threshold);
    point.avoided = rescaled(point.difference, 100 / harm_ratio(threshold));
    if (scope == Scope::new_setting) point.p_useful = summariser.p_useful(setting, threshold);
  });
  return performance;
}

}  // namespace metabenefit
