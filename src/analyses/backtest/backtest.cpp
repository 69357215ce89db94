#include "metabenefit/backtest.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/accuracy/pooling.hpp"
#include "analyses/backtest/coverage.hpp"
#include "analyses/benefit/local.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/reweighting.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/tailor/selection.hpp"
#include "data/usable.hpp"
#include "model/kernel/fit.hpp"
#include "numeric/arrays.hpp"
#include "numeric/random.hpp"
#include "numeric/selection.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::backtest {
namespace {

constexpr std::int64_t kFewestPatients = 150;
constexpr std::int64_t kLargestAudit = 200;
constexpr std::size_t kFewestStudies = 5;
// Each one left out is a fit of all the others, so a huge review is sampled.
constexpr std::size_t kMostLeftOut = 100;
constexpr int kAuditsPerStudy = 10;
constexpr std::size_t kDraws = 1600;
// The draws cannot resolve a narrower likelihood, so larger groups are scaled down to this.
constexpr double kLargestScored = 1000;

/// Draws of sensitivity and specificity.
using Prediction = std::array<mcmc::Series, 2>;
using Scores = std::array<MethodScore, 3>;

// Takes patients at random from `rest`.
Counts draw_audit(Counts& rest, std::int64_t size, numeric::ScalarRandom& random) {
  Counts audit;
  for (std::int64_t i = 0; i < size; ++i) {
    auto place = static_cast<std::int64_t>(random.uniform() * static_cast<double>(rest.patients()));
    for (std::int64_t Counts::*cell : {&Counts::tp, &Counts::fp, &Counts::fn, &Counts::tn}) {
      if ((place -= rest.*cell) >= 0) continue;
      --(rest.*cell);
      ++(audit.*cell);
      break;
    }
  }
  return audit;
}

bool is_regular(const PooledAccuracy& fit) {
  return fit.converged && !std::isnan(fit.estimate_covariance);
}

// A new study's logits, with the uncertainty of the means; antithetic, so the median is the
// summary.
Prediction predict(const PooledAccuracy& fit, numeric::ScalarRandom& random) {
  const auto or_zero = [](double x) { return std::isnan(x) ? 0 : x; };
  const auto variance = [&](const Margin& x) {
    return x.logit_error * x.logit_error + or_zero(x.variance.value);
  };
  const double a = std::sqrt(variance(fit.sensitivity));
  const double b = (fit.estimate_covariance + or_zero(fit.covariance)) / a;
  const double c = std::sqrt(std::max(variance(fit.specificity) - b * b, 0.0));
  Prediction draws;
  while (draws[0].size() < kDraws) {
    const double first = random.normal();
    const double second = random.normal();
    for (const double sign : {1.0, -1.0}) {
      draws[0].push_back(fit.sensitivity.logit.value + sign * a * first);
      draws[1].push_back(fit.specificity.logit.value + sign * (b * first + c * second));
    }
  }
  mcmc::Series complements(kDraws);
  for (mcmc::Series& logits : draws) numeric::split_probabilities(logits, complements);
  return draws;
}

void add_score(Prediction draws, const Counts& truth, MethodScore& score) {
  const std::array<model::observation::Binomial, 3> counts = benefit::binomials({"", truth});
  const std::size_t count = draws[0].size();
  mcmc::Series log_chances(count);
  mcmc::Series logarithms(count);
  for (std::size_t k = 0; k < 2; ++k) {
    const double kept = std::min(1.0, kLargestScored / counts[k + 1].trials);
    const double hits = std::round(kept * counts[k + 1].successes);
    const double trials = std::round(kept * counts[k + 1].trials);
    for (const bool of_hits : {true, false}) {
      for (std::size_t i = 0; i < count; ++i)
        logarithms[i] = std::max(of_hits ? draws[k][i] : 1 - draws[k][i], 1e-12);
      numeric::take_logarithms(logarithms);
      numeric::combine({1, log_chances}, {of_hits ? hits : trials - hits, logarithms},
                       of_hits ? numeric::log_choose(trials, hits) : 0, log_chances);
    }
    score.coverage[k] += covers(draws[k], {hits, trials}) ? 1 : 0;
    score.error[k] +=
        std::abs(numeric::select_at(draws[k], static_cast<double>(count - 1) / 2, std::less()) -
                 counts[k + 1].successes / counts[k + 1].trials);
  }
  const double largest = *std::max_element(log_chances.begin(), log_chances.end());
  numeric::combine({1, log_chances}, {0, log_chances}, -largest, log_chances);
  numeric::exponentiate(log_chances);
  score.log_score += largest + std::log(std::reduce(log_chances.begin(), log_chances.end()) /
                                        static_cast<double>(count));
}

struct Tally {
  Scores sums;
  std::size_t trials = 0;
};

// Draws of the parameters without one study; none if its refit fails.
std::vector<mcmc::Series> posterior_without(std::size_t left_out, const model::Model& of_others,
                                            const std::optional<benefit::Reweighting>& all,
                                            const BenefitOptions& options,
                                            numeric::Runner& runner) {
  if (const auto weights = all ? all->weights_without(left_out) : std::nullopt)
    return all->resampled(*weights, kDraws);
  numeric::Job job(runner, 0);
  const model::kernel::ModelFit sampled =
      model::kernel::fit_model(of_others.posterior(), {options.seed}, job);
  return sampled.diagnostics.converged ? sampled.draws.parameters() : std::vector<mcmc::Series>();
}

model::ModelPrior prior_for(const StudyTable& table, const BenefitOptions& options) {
  return benefit::prior_at(options.prior, table.risk_threshold.value_or(0));
}

Tally leave_out(const StudyTable& table, std::size_t left_out,
                const std::optional<benefit::Reweighting>& all, const BenefitOptions& options,
                numeric::Runner& runner) {
  BenefitFit others{table};
  others.table.studies.erase(others.table.studies.begin() + static_cast<std::ptrdiff_t>(left_out));
  if (!benefit::benefit_obstacle(others.table, {}).empty()) return {};
  numeric::Maximum start;
  const PooledAccuracy conventional = accuracy::pool_margins(others.table, 1, runner, &start);
  if (!is_regular(conventional)) return {};
  const model::Model model =
      benefit::build_model(others.table, prior_for(table, options), options).model;
  const std::vector<mcmc::Series> parameters =
      posterior_without(left_out, model, all, options, runner);
  if (parameters.empty()) return {};
  const benefit::Forecaster forecaster(model, options, runner);

  numeric::RandomStream stream(options.seed, numeric::Purpose::simulation,
                               static_cast<std::uint32_t>(left_out));
  numeric::ScalarRandom random(stream);
  Tally tally;
  for (int audit = 0; audit < kAuditsPerStudy; ++audit) {
    Counts rest = table.studies[left_out].counts;
    const std::int64_t size = std::min(kLargestAudit, rest.patients() / 4);
    const Counts tested = draw_audit(rest, size, random);
    const Counts verified = draw_audit(rest, size, random);
    if (rest.diseased() == 0 || rest.healthy() == 0) continue;
    const LocalSetting setting{Rate::counted(tested.tp + tested.fp, size),
                               Rate::counted(verified.diseased(), size)};

    const StudyTable kept = tailor::compatible_studies(
        others.table, tailor::region_of({setting.positive_rate, setting.prevalence}));
    const bool needs_fit =
        kept.studies.size() < others.table.studies.size() && data::missing_group(kept).empty();
    const PooledAccuracy tailored =
        needs_fit ? accuracy::pool_margins(kept, 1, runner, &start) : PooledAccuracy();
    const benefit::SettingDraws local = forecaster.to_setting(
        {&others}, benefit::draw_local(model, parameters, benefit::Margins(setting, options.form),
                                       kDraws, options.seed, runner)
                       .logits);
    add_score(predict(conventional, random), rest, tally.sums[0]);
    add_score(predict(is_regular(tailored) ? tailored : conventional, random), rest, tally.sums[1]);
    add_score({local.sensitivity, local.specificity}, rest, tally.sums[2]);
    ++tally.trials;
  }
  return tally;
}

Backtest backtest_table(const StudyTable& table, const BenefitOptions& options,
                        numeric::Runner& runner, double share) {
  std::vector<std::size_t> large;
  for (std::size_t i = 0; i < table.studies.size() && table.studies.size() >= kFewestStudies; ++i) {
    const Study& study = table.studies[i];
    if (study.informs_prevalence && study.counts.patients() >= kFewestPatients) large.push_back(i);
  }
  std::vector<Tally> tallies(std::min(large.size(), kMostLeftOut));
  const std::optional<benefit::Reweighting> all =
      tallies.empty()
          ? std::nullopt
          : benefit::Reweighting::of(table, prior_for(table, options), options, 2 * kDraws, runner);
  runner.for_each(tallies.size(), [&](std::size_t i, std::size_t /*worker*/) {
    tallies[i] = leave_out(table, large[i * large.size() / tallies.size()], all, options, runner);
    runner.advance(share / static_cast<double>(tallies.size()));
  });

  Backtest result{table.test};
  for (const Tally& tally : tallies) {
    result.studies += tally.trials > 0 ? 1 : 0;
    result.trials += tally.trials;
  }
  const auto trials = static_cast<double>(std::max<std::size_t>(result.trials, 1));
  for (const Tally& tally : tallies) {
    for (std::size_t m = 0; m < result.methods.size(); ++m) {
      result.methods[m].log_score += tally.sums[m].log_score / trials;
      for (std::size_t k = 0; k < 2; ++k) {
        result.methods[m].error[k] += tally.sums[m].error[k] / trials;
        result.methods[m].coverage[k] += tally.sums[m].coverage[k] / trials;
      }
    }
  }
  return result;
}

}  // namespace

}  // namespace metabenefit::analyses::backtest

namespace metabenefit {

std::vector<Backtest> backtest(const Evidence& evidence, const BenefitOptions& options,
                               const RunControl& control) {
  options.validate();
  analyses::benefit::require_known_designs(evidence);
  numeric::Runner runner(control);
  std::vector<Backtest> results;
  for (const StudyTable& table : evidence.tables) {
    table.validate();
    results.push_back(analyses::backtest::backtest_table(
        table, options, runner, 1 / static_cast<double>(evidence.tables.size())));
  }
  return results;
}

}  // namespace metabenefit
