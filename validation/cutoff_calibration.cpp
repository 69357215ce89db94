#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/studies.hpp"
#include "analyses/cutoffs/model.hpp"
#include "calibration.hpp"
#include "mcmc/sampler.hpp"
#include "model/prediction.hpp"
#include "model/simulation.hpp"

namespace metabenefit::validation {
namespace {

using analyses::cutoffs::CutoffModel;
using mcmc::Series;
using numeric::expit;

constexpr double kRiskThreshold = 0.2;

// The scale w as docs/method.md defines it.
class Standardiser {
 public:
  explicit Standardiser(const CutoffTable& table) {
    std::vector<double> all;
    for (const CutoffStudy& study : table.studies) {
      for (const AtCutoff& row : study.rows) all.push_back(row.cutoff);
    }
    range = {std::ranges::min(all), std::ranges::max(all)};
    const auto rows = static_cast<double>(all.size());
    for (const double cutoff : all) mean_ += transformed(cutoff) / rows;
    double squares = 0;
    for (const double cutoff : all) squares += std::pow(transformed(cutoff) - mean_, 2);
    sd_ = (table.low_is_positive ? -1 : 1) * std::sqrt(squares / (rows - 1));
  }

  double operator()(double cutoff) const { return (transformed(cutoff) - mean_) / sd_; }

  Interval range;

 private:
  [[nodiscard]] double transformed(double x) const { return range.lower > 0 ? std::log(x) : x; }

  double mean_ = 0;
  double sd_ = 1;
};

class CutoffReplicate {
 public:
  CutoffReplicate(const CutoffScenario& scenario, std::size_t number)
      : scenario_(&scenario),
        number_(number),
        dice_(std::accumulate(scenario.name.begin(), scenario.name.end(), 0U), number),
        table_(empty_review(scenario.plan, dice_)),
        w_(table_) {
    for (std::size_t j = 0; j < scenario.plan.case_control; ++j)
      table_.studies[j].case_control = true;
    for (CutoffStudy& study : table_.studies) study.counts = {1, 1, 1, 1};
    population_ = model_of(table_).sampled_population();
    while (truth_.empty() || truth_[0].empty())
      truth_ = model::draw_prior(population_, 1, dice_.stream);
    for (double& lambda : lambdas_) truth_.emplace_back(1, lambda = 0.5 * dice_.scalar.normal());
    for (std::size_t j = 0; j < table_.studies.size(); ++j) {
      Effects& effects = effects_.emplace_back(draw_setting());
      for (std::size_t k = 1; k < 3 && j < scenario.plan.case_control; ++k)
        effects[k] += truth_[population_.slope_at(0, k)][0];
      fill_study(
          scenario.plan, j, expit(effects[0]),
          [&](std::size_t g, double cutoff) { return positive(effects, g, cutoff); }, dice_,
          table_);
    }
  }

  Ranks ranks(numeric::Runner& runner) {
    const CutoffModel model = model_of(as_counted());
    numeric::Job job(runner, 0);
    const auto [draws, diagnostics] =
        mcmc::sample(model.posterior(), {.effects = true}, number_, job);
    if (!diagnostics.converged) return {};
    const std::vector<std::string> names = model.parameter_names();
    for (const std::size_t i : model.reported_parameters())
      ranks_[names[i]] = rank_among(truth_[i][0], draws.parameters()[i]);
    rank_studies(model, draws);

    const std::vector<Series> parameters = model.predictive(draws.parameters());
    const double cutoff = any_cutoff();
    Effects means{};
    for (std::size_t k = 0; k < means.size(); ++k) means[k] = truth_[k][0];
    rank_at("summary", model, cutoff, means,
            model::typical_logits(model.population(), parameters, {}));
    const Effects next = draw_setting();
    rank_at("new", model, cutoff, next,
            model::new_logits(model.population(), parameters, {}, 1,
                              numeric::RandomStream(number_, numeric::Purpose::new_settings)));
    const double audited = any_cutoff();
    rank_at("local", model, cutoff, next,
            analyses::benefit::draw_local(model.population(), parameters,
                                          {audits(next, audited), Form::accuracy}, 8000, number_,
                                          runner, model.offsets(audited))
                .logits);
    return std::move(ranks_);
  }

 private:
  // The default priors, but with means that give possible data.
  [[nodiscard]] CutoffModel model_of(const CutoffTable& table) const {
    CutoffModel model(table, false, {.heavy_tails = scenario_->heavy_tails});
    std::vector<Distribution> means = model.sampled_population().prior.means;
    means[0] = {Family::normal, scenario_->logit_prevalence, 1};
    means[1] = means[2] = {Family::normal, 1, 1};
    means[3] = means[4] = {Family::normal, 0, 0.5};
    model.set_mean_priors(std::move(means));
    return model;
  }

  [[nodiscard]] CutoffTable as_counted() const {
    const auto repeat = [times = scenario_->times_counted](Counts& n) {
      n = {times * n.tp, times * n.fp, times * n.fn, times * n.tn};
    };
    CutoffTable table = table_;
    for (CutoffStudy& study : table.studies) {
      repeat(study.counts);
      for (AtCutoff& row : study.rows) repeat(row.counts);
    }
    return table;
  }

  [[nodiscard]] double positive(const Effects& effects, std::size_t group, double cutoff) const {
    return expit(positive_logit(effects, group, w_(cutoff), lambdas_[group]));
  }

  double any_cutoff() { return std::lerp(w_.range.lower, w_.range.upper, dice_.scalar.uniform()); }

  Effects draw_setting() {
    const model::Population population(population_, truth_, 0);
    const double scale = model::tail_scale(population_, dice_.scalar);
    Effects effects{};
    std::copy_n(population.mean.begin(), effects.size(), effects.begin());
    for (std::size_t m = 0; m < effects.size(); ++m) {
      const double deviation = scale * dice_.scalar.normal();
      for (std::size_t k = m; k < effects.size(); ++k)
        effects[k] += population.factor[k][m] * deviation;
    }
    return effects;
  }

  // Of 20 to 20,000 patients.
  LocalSetting audits(const Effects& effects, double cutoff) {
    const auto audit = [&](double rate) {
      const auto size = static_cast<std::int64_t>(20 * std::pow(1000, dice_.scalar.uniform()));
      return Rate::counted(dice_.binomial(size, rate), size);
    };
    const double prevalence = expit(effects[0]);
    return {
        audit(std::lerp(positive(effects, 1, cutoff), positive(effects, 0, cutoff), prevalence)),
        audit(prevalence)};
  }

  void rank_at(const std::string& scope, const CutoffModel& model, double cutoff,
               const Effects& truth, const std::vector<Series>& draws) {
    const std::vector<Series> logits = model.lens(cutoff)(draws);
    ranks_[scope + " sensitivity"] =
        rank_among(positive_logit(truth, 0, w_(cutoff), lambdas_[0]), logits[1]);
    ranks_[scope + " specificity"] =
        rank_among(-positive_logit(truth, 1, w_(cutoff), lambdas_[1]), logits[2]);
    Series benefit;
    analyses::benefit::SettingDraws(logits, SameAs::neither, {})
        .net_benefit(kRiskThreshold, benefit);
    // Where nobody is positive, both are 0 but for rounding. The rank of a tie is at random.
    const auto jitter = [&] { return 1e-9 * dice_.scalar.normal(); };
    for (double& x : benefit) x += jitter();
    ranks_[scope + " net benefit"] = rank_among(
        jitter() + analyses::benefit::net_benefit(expit(truth[0]), positive(truth, 0, cutoff),
                                                  1 - positive(truth, 1, cutoff), kRiskThreshold),
        benefit);
  }

  // The first study's own effects, and its accuracy at a cut-off that it reports.
  void rank_studies(const CutoffModel& model, const mcmc::Draws& draws) {
    const std::size_t lambdas_at = population_.globals();
    const std::vector<Series> own = analyses::benefit::effects_of_study(
        model.population(), draws, model.places()[0],
        {draws.beside_effects(lambdas_at), draws.beside_effects(lambdas_at + 1)});
    for (std::size_t k = 1; k < effects_[0].size(); ++k)
      ranks_["first study's " + std::string(population_.names[k])] =
          rank_among(effects_[0][k], own[k]);
    const double cutoff = table_.studies[0].rows[0].cutoff;
    const std::vector<Series> logits = model.lens(cutoff)(own);
    for (std::size_t g = 0; g < 2; ++g) {
      ranks_["first study's reported rate " + std::to_string(g + 1)] =
          rank_among((g == 0 ? 1 : -1) * positive_logit(effects_[0], g, w_(cutoff), lambdas_[g]),
                     logits[1 + g]);
    }
  }

  const CutoffScenario* scenario_;
  std::size_t number_;
  Dice dice_;
  CutoffTable table_;
  Standardiser w_;
  model::PopulationModel population_;
  std::vector<Series> truth_;  ///< In the posterior's order.
  std::array<double, 2> lambdas_{};
  std::vector<Effects> effects_;
  Ranks ranks_;
};

}  // namespace

const std::vector<CutoffScenario>& cutoff_scenarios() {
  static const std::vector<CutoffScenario> kScenarios{
      {"15 studies", {15}},
      {"4 studies", {4}},
      {"small centres",
       {.studies = 12,
        .fewest_patients = 5,
        .most_patients = 30,
        .cutoffs = {10, 20, 30, 50, 80},
        .reports_all = true}},
      {"rare outcome", {}, -4},
      {"one giant study", {.studies = 8, .giant = 100'000}},
      {"one cut-off each",
       {.studies = 12, .fewest_patients = 30, .most_patients = 120, .single_percent = 100}},
      {"ordinal, low is positive", {.cutoffs = {0, 1, 2, 3, 4, 5}, .low_is_positive = true}},
      {.name = "case-control, heavy tails", .plan = {.case_control = 4}, .heavy_tails = true},
      {.name = "planted error", .plan = {12}, .times_counted = 2}};
  return kScenarios;
}

Calibration calibrate(const CutoffScenario& scenario, std::size_t fits, unsigned threads) {
  return judge_ranks(fits, threads, [&](std::size_t number, numeric::Runner& runner) {
    return CutoffReplicate(scenario, number).ranks(runner);
  });
}

}  // namespace metabenefit::validation
