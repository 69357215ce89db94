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

using Gain = numeric::Sum (SettingDraws::*)(double threshold) const;

std::vector<Estimate> means_of(const SettingDraws& setting, Gain gain,
                               std::span<const double> thresholds, mcmc::Summariser& summarise) {
  std::vector<numeric::Sum> sums;
  for (const double threshold : thresholds) sums.push_back((setting.*gain)(threshold));
  return summarise.means(sums);
}

// A few thresholds at a time, whose totals then stay in the cache.
template <class Total>
std::vector<Estimate> tallied(const SettingDraws& setting, std::span<const double> thresholds,
                              Series& totals, mcmc::Summariser& summarise, const Total& total) {
  constexpr std::size_t kAtOnce = 16;
  const mcmc::Runs runs(setting.tp.size());
  std::vector<Estimate> all;
  totals.resize(std::min(kAtOnce, thresholds.size()) * runs.totals());
  for (std::size_t first = 0; first < thresholds.size(); first += kAtOnce) {
    std::vector<Gains> gains;
    for (std::size_t i = first; i < std::min(first + kAtOnce, thresholds.size()); ++i)
      gains.push_back(setting.gains(thresholds[i]));
    const std::span<double> own(totals.data(), gains.size() * runs.totals());
    total(first, gains, own);
    std::ranges::copy(summarise.means(runs, own), std::back_inserter(all));
  }
  return all;
}

// Its net benefit is the setting's over the prevalence.
SettingDraws per_diseased(const SettingDraws& setting) {
  SettingDraws scaled;
  scaled.tp = setting.tp;
  scaled.fp = setting.fp;
  numeric::combine({1, scaled.tp}, {0, scaled.tp}, -setting.harm, scaled.tp);
  numeric::divide(scaled.tp, setting.prevalence);
  numeric::divide(scaled.fp, setting.prevalence);
  return scaled;
}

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
  numeric::multiply(prevalence, sensitivity, tp);
  numeric::multiply(prevalence, fn, fn);
  numeric::multiply(healthy, fp, fp);
  numeric::multiply(healthy, specificity, tn);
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

numeric::Sum SettingDraws::over_none(double threshold) const {
  return {{1, tp}, {-harm_ratio(threshold), fp}, -harm};
}

numeric::Sum SettingDraws::over_all(double threshold) const {
  return {{harm_ratio(threshold), tn}, {-1, fn}, -harm};
}

const Series& SettingDraws::net_benefit(double threshold, Series& out) const {
  out.resize(tp.size());
  numeric::combine(over_none(threshold), out);
  return out;
}

const Series& SettingDraws::is_useful(double threshold, Series& out) const {
  out.resize(tp.size());
  numeric::indicate_both_positive(over_none(threshold), over_all(threshold), out);
  return out;
}

Estimate BenefitSummariser::net_benefit(const SettingDraws& setting, double threshold) {
  return summarise_(setting.net_benefit(threshold, values_));
}

std::vector<Estimate> BenefitSummariser::mean_net_benefits(const SettingDraws& setting,
                                                           std::span<const double> thresholds) {
  return means_of(setting, &SettingDraws::over_none, thresholds, summarise_);
}

Estimate BenefitSummariser::relative_utility(const SettingDraws& setting, double threshold) {
  const double ratio = harm_ratio(threshold);
  const auto gains_at = [&](std::size_t i) {
    return std::pair(setting.tp[i] - ratio * setting.fp[i] - setting.harm,
                     ratio * setting.tn[i] - setting.fn[i] - setting.harm);
  };
  return summarise_relative_utility(setting.tp.size(), gains_at, threshold, summarise_);
}

// The mean regret of the policy that is best on average.
std::vector<Estimate> BenefitSummariser::value_of_truth(const SettingDraws& setting,
                                                        std::span<const double> thresholds) {
  const auto mean_of = [](const Series& cell) {
    return std::reduce(cell.begin(), cell.end()) / static_cast<double>(cell.size());
  };
  const std::array cells{mean_of(setting.tp), mean_of(setting.fp), mean_of(setting.fn),
                         mean_of(setting.tn)};
  std::vector<Policy> best;
  for (const double threshold : thresholds) {
    const double over_none = cells[0] - harm_ratio(threshold) * cells[1] - setting.harm;
    const double over_all = harm_ratio(threshold) * cells[3] - cells[2] - setting.harm;
    best.push_back(over_none < std::min(over_all, 0.0) ? Policy::treat_none
                   : over_all < 0                      ? Policy::treat_all
                                                       : Policy::test);
  }
  std::vector<Estimate> values = tallied(
      setting, thresholds, totals_, summarise_, [&](std::size_t first, auto& gains, auto totals) {
        total_regret(gains, std::span(best).subspan(first), totals);
      });
  for (Estimate& value : values) value = rescaled(value, 1000);
  return values;
}

std::vector<Estimate> BenefitSummariser::p_useful(const SettingDraws& setting,
                                                  std::span<const double> thresholds) {
  return tallied(
      setting, thresholds, totals_, summarise_,
      [](std::size_t /*first*/, auto& gains, auto totals) { total_useful(gains, totals); });
}

std::vector<Estimate> BenefitSummariser::chances_of_being_best(std::span<const SettingDraws> tests,
                                                               double threshold) {
  std::vector<Gains> gains;
  for (const SettingDraws& test : tests) gains.push_back(test.gains(threshold));
  const mcmc::Runs runs(tests[0].tp.size());
  totals_.resize((tests.size() + 2) * runs.totals());
  total_wins(gains, tests[0].prevalence, threshold, totals_);
  return summarise_.means(runs, totals_);
}

Performance summarise_performance(const SettingDraws& setting, std::span<const double> thresholds,
                                  Scope scope, numeric::Runner& runner, std::size_t fewest) {
  const bool is_thinned = fewest <= setting.tp.size() / 2;
  const SettingDraws few = is_thinned ? setting.thinned(fewest) : SettingDraws();
  const SettingDraws& spread = is_thinned ? few : setting;
  const SettingDraws scaled = per_diseased(setting);
  const SettingDraws scaled_few = is_thinned ? per_diseased(few) : SettingDraws();
  struct Quantity {
    Estimate Benefit::*place;
    Gain gain;
    const SettingDraws* all;
    const SettingDraws* spread;
  };
  const std::array<Quantity, 3> quantities{
      {{&Benefit::test, &SettingDraws::over_none, &setting, &spread},
       {&Benefit::difference, &SettingDraws::over_all, &setting, &spread},
       {&Benefit::standardised, &SettingDraws::over_none, &scaled,
        is_thinned ? &scaled_few : &scaled}}};

  std::vector<BenefitSummariser> summarisers(runner.workers());
  Performance performance;
  performance.curve.resize(thresholds.size());
  runner.for_each(quantities.size() + kRates.size(), [&](std::size_t i, std::size_t worker) {
    mcmc::Summariser& summarise = summarisers[worker].plain();
    if (i >= quantities.size()) {
      const auto& [draws, estimate] = kRates[i - quantities.size()];
      performance.*estimate = summarise(setting.*draws);
      return;
    }
    const std::vector<Estimate> means =
        means_of(*quantities[i].all, quantities[i].gain, thresholds, summarise);
    for (std::size_t k = 0; k < means.size(); ++k)
      performance.curve[k].*quantities[i].place = means[k];
  });
  const std::vector<Estimate> chances =
      summarisers[0].p_useful(setting, scope == Scope::summary ? thresholds.first(0) : thresholds);
  if (scope == Scope::local) add_predictive(setting, summarisers[0].plain(), performance);
  runner.for_each(thresholds.size(), [&](std::size_t i, std::size_t worker) {
    BenefitSummariser& summariser = summarisers[worker];
    Benefit& point = performance.curve[i];
    const double threshold = point.threshold = thresholds[i];
    for (const Quantity& x : quantities)
      point.*x.place =
          summariser.plain().with_interval(point.*x.place, (x.spread->*x.gain)(threshold));
    point.treat_all = treat_all_benefit(performance.prevalence, threshold);
    point.relative_utility = summariser.relative_utility(spread, threshold);
    point.avoided = rescaled(point.difference, 100 / harm_ratio(threshold));
    if (scope != Scope::summary) point.p_useful = chances[i];
  });
  return performance;
}

Performance summarise_briefly(const SettingDraws& setting, std::span<const double> thresholds,
                              Scope scope) {
  BenefitSummariser summariser;
  Performance performance;
  for (const double threshold : thresholds) performance.curve.push_back({threshold});
  if (scope != Scope::summary) {
    const std::vector<Estimate> chances = summariser.p_useful(setting, thresholds);
    for (std::size_t i = 0; i < chances.size(); ++i) performance.curve[i].p_useful = chances[i];
    return performance;
  }
  add_rates(setting, summariser.plain(), performance);
  const std::vector<Estimate> means = summariser.mean_net_benefits(setting, thresholds);
  for (std::size_t i = 0; i < means.size(); ++i)
    performance.curve[i].test =
        summariser.plain().with_interval(means[i], setting.over_none(thresholds[i]));
  return performance;
}

}  // namespace metabenefit::analyses::benefit
