#include "analyses/benefit/setting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/relative_utility.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;

namespace {

constexpr std::array<std::pair<Series SettingDraws::*, Estimate Performance::*>, 7> kRates{
    {{&SettingDraws::prevalence, &Performance::prevalence},
     {&SettingDraws::sensitivity, &Performance::sensitivity},
     {&SettingDraws::specificity, &Performance::specificity},
     {&SettingDraws::tp, &Performance::tp},
     {&SettingDraws::fp, &Performance::fp},
     {&SettingDraws::fn, &Performance::fn},
     {&SettingDraws::tn, &Performance::tn}}};

}  // namespace

void add_rates(const SettingDraws& setting, mcmc::Summariser& summarise, Performance& performance) {
  for (const auto& [draws, estimate] : kRates) performance.*estimate = summarise(setting.*draws);
}

void add_predictive(const SettingDraws& setting, mcmc::Summariser& summarise,
                    Performance& performance) {
  Series values(setting.tp.size());
  const auto summary_of = [&](double (*function)(double tp, double fp, double fn, double tn)) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = function(setting.tp[i], setting.fp[i], setting.fn[i], setting.tn[i]);
      if (!std::isfinite(values[i])) return Estimate();
    }
    return summarise(values);
  };
  performance.positive_rate =
      summary_of([](double tp, double fp, double, double) { return tp + fp; });
  performance.ppv = summary_of([](double tp, double fp, double, double) { return tp / (tp + fp); });
  performance.npv = summary_of([](double, double, double fn, double tn) { return tn / (tn + fn); });
  performance.lr_positive =
      from_logarithm(summary_of([](double tp, double fp, double fn, double tn) {
        return std::log(tp * (fp + tn) / (fp * (tp + fn)));
      }));
  performance.lr_negative =
      from_logarithm(summary_of([](double tp, double fp, double fn, double tn) {
        return std::log(fn * (fp + tn) / (tn * (tp + fn)));
      }));
}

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
    numeric::split_probabilities(prevalence, healthy);
  }
  if (same_as == SameAs::neither) {
    sensitivity = std::move(logits[1]);
    specificity = std::move(logits[2]);
    numeric::split_probabilities(sensitivity, fn);
    numeric::split_probabilities(specificity, fp);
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

SettingDraws SettingDraws::thinned(std::size_t fewest) const {
  SettingDraws few;
  few.harm = harm;
  for (const auto own : {&SettingDraws::prevalence, &SettingDraws::tp, &SettingDraws::fp,
                         &SettingDraws::fn, &SettingDraws::tn})
    few.*own = model::thinned(this->*own, fewest);
  return few;
}

const Series& SettingDraws::net_benefit(double threshold, Series& out) const {
  out.resize(tp.size());
  numeric::combine({1, tp}, {-harm_ratio(threshold), fp}, -harm, out);
  return out;
}

const Series& SettingDraws::gain_over_treating_all(double threshold, Series& out) const {
  out.resize(tp.size());
  numeric::combine({harm_ratio(threshold), tn}, {-1, fn}, -harm, out);
  return out;
}

const Series& SettingDraws::is_useful(double threshold, Series& out, Series& spare) const {
  net_benefit(threshold, out);
  numeric::indicate_both_above(out, gain_over_treating_all(threshold, spare), 0, out);
  return out;
}

Estimate BenefitSummariser::net_benefit(const SettingDraws& setting, double threshold) {
  return summarise_(setting.net_benefit(threshold, first_));
}

Estimate BenefitSummariser::mean_net_benefit(const SettingDraws& setting, double threshold) {
  return summarise_.mean(setting.net_benefit(threshold, first_));
}

Estimate BenefitSummariser::standardised(const SettingDraws& setting, double threshold) {
  setting.net_benefit(threshold, first_);
  numeric::divide(first_, setting.prevalence);
  return summarise_(first_);
}

Estimate BenefitSummariser::relative_utility(const SettingDraws& setting, double threshold) {
  const double ratio = harm_ratio(threshold);
  const auto gains_at = [&](std::size_t i) {
    return std::pair(setting.tp[i] - ratio * setting.fp[i] - setting.harm,
                     ratio * setting.tn[i] - setting.fn[i] - setting.harm);
  };
  return summarise_relative_utility(setting.tp.size(), gains_at, threshold, summarise_);
}

// The mean regret of the policy that is best on average. Policies are measured against testing.
Estimate BenefitSummariser::value_of_truth(const SettingDraws& setting, double threshold) {
  setting.net_benefit(threshold, first_);
  setting.gain_over_treating_all(threshold, second_);
  const double over_none = std::reduce(first_.begin(), first_.end());
  const double over_all = std::reduce(second_.begin(), second_.end());
  const double treats_none = over_none < std::min(over_all, 0.0) ? 1 : 0;
  const double treats_all = over_all < 0 ? 1 - treats_none : 0;
  for (std::size_t i = 0; i < first_.size(); ++i) {
    first_[i] = treats_none * first_[i] + treats_all * second_[i] -
                std::min(std::min(first_[i], second_[i]), 0.0);
  }
  return rescaled(summarise_.mean(first_), 1000);
}

Estimate BenefitSummariser::difference(const SettingDraws& setting, double threshold) {
  return summarise_(setting.gain_over_treating_all(threshold, first_));
}

Estimate BenefitSummariser::p_useful(const SettingDraws& setting, double threshold) {
  return summarise_.mean(setting.is_useful(threshold, first_, second_));
}

Performance summarise_performance(const SettingDraws& setting, std::span<const double> thresholds,
                                  Scope scope, numeric::Runner& runner, const SettingDraws* few) {
  std::vector<BenefitSummariser> summarisers(runner.workers());
  Performance performance;
  runner.for_each(kRates.size(), [&](std::size_t i, std::size_t worker) {
    performance.*kRates[i].second = summarisers[worker].plain()(setting.*kRates[i].first);
  });
  if (scope == Scope::local) add_predictive(setting, summarisers[0].plain(), performance);
  performance.curve.resize(thresholds.size());
  runner.for_each(thresholds.size(), [&](std::size_t i, std::size_t worker) {
    BenefitSummariser& summariser = summarisers[worker];
    Benefit& point = performance.curve[i];
    const double threshold = point.threshold = thresholds[i];
    const SettingDraws& spread = few != nullptr ? *few : setting;
    point.test = summariser.net_benefit(spread, threshold);
    point.treat_all = treat_all_benefit(performance.prevalence, threshold);
    point.difference = summariser.difference(spread, threshold);
    point.standardised = summariser.standardised(spread, threshold);
    point.relative_utility = summariser.relative_utility(spread, threshold);
    if (few != nullptr) {
      const double ratio = harm_ratio(threshold);
      point.test =
          sharpened(point.test, performance.tp, rescaled(performance.fp, ratio), setting.harm);
      point.difference = sharpened(point.difference, rescaled(performance.tn, ratio),
                                   performance.fn, setting.harm);
    }
    point.avoided = rescaled(point.difference, 100 / harm_ratio(threshold));
    if (scope != Scope::summary) point.p_useful = summariser.p_useful(setting, threshold);
  });
  return performance;
}

}  // namespace metabenefit::analyses::benefit
