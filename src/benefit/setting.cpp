#include "benefit/setting.hpp"

#include <algorithm>
#include <cmath>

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

void add_predictive(const SettingDraws& setting, Summariser& summarise, Performance& performance) {
  Series values(setting.tp.size());
  const auto summary_of = [&](double (*function)(double tp, double fp, double fn, double tn)) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = function(setting.tp[i], setting.fp[i], setting.fn[i], setting.tn[i]);
      if (!std::isfinite(values[i])) return Estimate();
    }
    return summarise(values);
  };
  const auto from_log = [](const Estimate& x) {
    return Estimate{std::exp(x.value), std::exp(x.lower), std::exp(x.upper),
                    std::exp(x.value) * x.mcse};
  };
  performance.positive_rate =
      summary_of([](double tp, double fp, double, double) { return tp + fp; });
  performance.ppv = summary_of([](double tp, double fp, double, double) { return tp / (tp + fp); });
  performance.npv = summary_of([](double, double, double fn, double tn) { return tn / (tn + fn); });
  performance.lr_positive = from_log(summary_of([](double tp, double fp, double fn, double tn) {
    return std::log(tp * (fp + tn) / (fp * (tp + fn)));
  }));
  performance.lr_negative = from_log(summary_of([](double tp, double fp, double fn, double tn) {
    return std::log(fn * (fp + tn) / (tn * (tp + fn)));
  }));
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

void SettingDraws::transpose() {
  fp.swap(fn);
  for (std::size_t i = 0; i < prevalence.size(); ++i) {
    prevalence[i] = tp[i] + fn[i];
    sensitivity[i] = tp[i] / prevalence[i];
    specificity[i] = tn[i] / (tn[i] + fp[i]);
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
                          summarise(setting.tn)};
  if (scope == Scope::local) add_predictive(setting, summarise, performance);
  performance.curve.resize(thresholds.size());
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
    if (scope != Scope::summary) point.p_useful = summariser.p_useful(setting, threshold);
  });
  return performance;
}

}  // namespace metabenefit
