#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/compare/network/build.hpp"
#include "calibration.hpp"
#include "mcmc/sampler.hpp"
#include "model/network/posterior.hpp"
#include "model/network/prediction.hpp"
#include "model/simulation.hpp"

namespace metabenefit::validation {
namespace {

namespace benefit = analyses::benefit;
using analyses::compare::network::BuiltNetwork;
using mcmc::Series;
using numeric::expit;

constexpr double kContestThreshold = 0.2;
constexpr std::size_t kSettingsDrawn = 2000;
constexpr double kCovariateAsked = 0.7;  // In standard deviations from its mean.
const std::array<std::string, 2> kRates{"sensitivity", "specificity"};

std::string of_test(const std::string& prefix, std::size_t rate, std::size_t test) {
  return prefix + kRates[rate] + "[" + test_name(test) + "]";
}

// The priors are written out here, so that the check does not share the model's constants.
class NetworkReplicate {
 public:
  NetworkReplicate(const NetworkScenario& scenario, std::size_t number)
      : scenario_(&scenario),
        number_(number),
        dice_(std::accumulate(scenario.name.begin(), scenario.name.end(), 0U), number),
        prior_(benefit::prior_at(scenario.prior, kContestThreshold)),
        evidence_(empty_network(scenario.tests)) {
    prior_.means[0] = {Family::normal, -1, 1};
    draw_shared();
    draw_tests();
    draw_slopes("age_effect_", 2.5, 1);
    draw_slopes("case_control_effect_", 1, 0.5);
    named_["age_effect_prevalence"] = 2.5 * dice_.scalar.normal();
    draw_studies(draw_layout(scenario.tests, scenario.studies, scenario.links, dice_));
  }

  Ranks ranks(numeric::Runner& runner) {
    const BuiltNetwork built = build();
    const model::network::NetworkPosterior posterior(built.model);
    numeric::Job job(runner, 0);
    const auto [draws, diagnostics] = mcmc::sample(posterior, {.effects = true}, number_, job);
    if (!diagnostics.converged) return {};
    for (std::size_t i = 0; i < posterior.names().size(); ++i)
      ranks_[posterior.names()[i]] =
          rank_among(named_.at(posterior.names()[i]), draws.parameters()[i]);
    for (std::size_t k = 0; k < 2; ++k)
      ranks_["first row's " + kRates[k]] =
          rank_among(first_row_[k], draws.effect(built.study_places[0][0].accuracy + k));
    rank_predictions(built, draws.parameters(), runner);
    return std::move(ranks_);
  }

 private:
  [[nodiscard]] bool has_prevalence() const { return scenario_->case_control < scenario_->studies; }

  void draw_shared() {
    model::PopulationModel shared{3, {"prevalence", "sensitivity", "specificity"}, {}, prior_};
    if (!has_prevalence()) benefit::drop_prevalence(shared);
    std::vector<Series> drawn;
    while (drawn.empty() || drawn[0].empty()) drawn = model::draw_prior(shared, 1, dice_.stream);
    const std::vector<std::string> names = shared.parameter_names();
    for (std::size_t i = 0; i < names.size(); ++i) named_[names[i]] = drawn[i][0];
    const model::Population population(shared, drawn, 0);
    truth_.typical.prevalence = population.mean[0];
    for (std::size_t k = 0; k < 3; ++k)
      std::copy_n(population.factor[k].begin(), k + 1, truth_.shared[k].begin());
    truth_.heavy_tails = scenario_->heavy_tails;
  }

  // A prior file gives the intercepts of the product-normal form.
  std::array<double, 2> draw_means() {
    if (scenario_->prior.entries.empty())
      return {2.5 * dice_.scalar.normal(), 2.5 * dice_.scalar.normal()};
    std::array<double, 3> standardised{truth_.typical.prevalence / truth_.shared[0][0]};
    std::array<double, 2> means{};
    for (std::size_t k = 1; k < 3; ++k) {
      standardised[k] =
          (prior_.means[k].a + prior_.means[k].b * dice_.scalar.normal()) / truth_.shared[k][k];
      for (std::size_t m = 0; m <= k; ++m) means[k - 1] += truth_.shared[k][m] * standardised[m];
    }
    return means;
  }

  void draw_tests() {
    named_["rho_departures"] = truth_.departure_correlation = 2 * dice_.scalar.uniform() - 1;
    for (const std::string& rate : kRates)
      named_["sigma_" + rate] = std::abs(dice_.scalar.normal());
    for (std::size_t test = 0; test < scenario_->tests; ++test) {
      const std::array<double, 2>& means = truth_.typical.tests.emplace_back(draw_means());
      std::array<double, 2>& sds = truth_.departure_sds.emplace_back();
      for (std::size_t k = 0; k < 2; ++k) {
        named_[of_test("mu_", k, test)] = means[k];
        named_[of_test("sigma_", k, test)] = sds[k] =
            named_["sigma_" + kRates[k]] * std::exp(0.4 * dice_.scalar.normal());
      }
    }
  }

  void draw_slopes(const std::string& prefix, double sd, double own_sd) {
    for (std::size_t k = 0; k < 2; ++k) {
      const double common = std::sqrt(sd * sd - own_sd * own_sd) * dice_.scalar.normal();
      for (std::size_t test = 0; test < scenario_->tests; ++test)
        named_[of_test(prefix, k, test)] = common + own_sd * dice_.scalar.normal();
    }
  }

  [[nodiscard]] NetworkSetting moved(NetworkSetting setting, double age, bool by_design) const {
    if (!scenario_->covariate) age = 0;
    setting.prevalence += age * named_.at("age_effect_prevalence");
    for (std::size_t test = 0; test < setting.tests.size(); ++test) {
      for (std::size_t k = 0; k < 2; ++k)
        setting.tests[test][k] +=
            age * named_.at(of_test("age_effect_", k, test)) +
            (by_design ? named_.at(of_test("case_control_effect_", k, test)) : 0);
    }
    return setting;
  }

  // One for each study, with a mean of 0 and a standard deviation of 1 over the rows.
  std::vector<double> draw_ages(const Layout& layout) {
    std::vector<double> ages;
    std::array<double, 3> moments{};
    for (const std::vector<std::size_t>& ran : layout) {
      const double age = ages.emplace_back(dice_.scalar.normal());
      for (std::size_t power = 0; power < 3; ++power)
        moments[power] += static_cast<double>(ran.size()) * std::pow(age, power);
    }
    const double mean = moments[1] / moments[0];
    for (double& age : ages)
      age = (age - mean) / std::sqrt((moments[2] - mean * moments[1]) / (moments[0] - 1));
    return ages;
  }

  void draw_studies(const Layout& layout) {
    const std::vector<double> ages = draw_ages(layout);
    for (std::size_t j = 0; j < layout.size(); ++j) {
      const bool is_case_control = j < scenario_->case_control;
      const NetworkSetting setting =
          moved(truth_.draw(dice_), ages[j], is_case_control && has_prevalence());
      if (j == 0) first_row_ = setting.tests[0];
      const std::int64_t patients =
          j == 0 && scenario_->giant > 0
              ? scenario_->giant
              : dice_.between(scenario_->fewest_patients, scenario_->most_patients);
      const std::int64_t diseased =
          dice_.binomial(patients, is_case_control ? 0.4 : expit(setting.prevalence));
      for (const std::size_t test : layout[j]) {
        Study& row = add_row(std::to_string(j) + (scenario_->splits_studies ? test_name(test) : ""),
                             {diseased, patients - diseased}, setting, test, dice_, evidence_);
        row.case_control = is_case_control;
        row.informs_prevalence = !is_case_control;
        row.covariates = {std::to_string(60 + 10 * ages[j])};
      }
    }
  }

  [[nodiscard]] BuiltNetwork build() const {
    namespace network = analyses::compare::network;
    analyses::compare::contest::Tables tables;
    for (const StudyTable& table : evidence_.tables) tables.push_back(&table);
    const BenefitOptions options{.heavy_tails = scenario_->heavy_tails};
    if (!scenario_->covariate) return network::build_network(tables, prior_, options);
    std::vector<std::string> notes;
    const network::RowDesign rows(tables, {"age"}, {}, notes);
    return network::build_network(tables, prior_, options, &rows.design);
  }

  // Of the first test's positives and of prevalence, each in 20 to 20,000 patients.
  LocalSetting audits(const NetworkSetting& setting) {
    const auto audit = [&](double rate) {
      const auto size = static_cast<std::int64_t>(20 * std::pow(1000, dice_.scalar.uniform()));
      return Rate::counted(dice_.binomial(size, rate), size);
    };
    const double prevalence = expit(setting.prevalence);
    return {audit(std::lerp(expit(-setting.tests[0][1]), expit(setting.tests[0][0]), prevalence)),
            audit(prevalence)};
  }

  void rank_predictions(const BuiltNetwork& built, const std::vector<Series>& parameters,
                        numeric::Runner& runner) {
    const std::vector<double> terms(scenario_->covariate ? 1 : 0, kCovariateAsked);
    const model::network::NetworkPredictor predictor(built.model, parameters, terms,
                                                     built.test_places[0]);
    const auto anchor = [&](benefit::Scope scope) {
      return benefit::logits_in(scope, built.model.shared, predictor.anchor_parameters(), {},
                                kSettingsDrawn, number_);
    };
    const numeric::RandomStream random(number_, numeric::Purpose::new_settings, 1);
    rank_contest("summary", moved(truth_.typical, kCovariateAsked, false), built,
                 predictor.typical(anchor(benefit::Scope::summary)));
    const NetworkSetting next = moved(truth_.draw(dice_), kCovariateAsked, false);
    rank_contest("new", next, built, predictor.around(anchor(benefit::Scope::new_setting), random));
    if (!has_prevalence()) return;
    const benefit::LocalDraws local =
        benefit::draw_local(built.model.shared, predictor.anchor_parameters(),
                            {audits(next), Form::accuracy}, kSettingsDrawn, number_, runner);
    rank_contest("local", next, built, predictor.around(local.logits, random));
  }

  // The last test, and its differences from the first, which was audited, and from the second.
  void rank_contest(const std::string& scope, const NetworkSetting& truth,
                    const BuiltNetwork& built, const std::vector<std::vector<Series>>& logits) {
    const std::size_t last = scenario_->tests - 1;
    const auto drawn = [&](std::size_t test, std::size_t k) {
      const std::vector<Series>& own = logits[built.test_places[test]];
      if (k < 2) return own[1 + k];
      Series net;
      return benefit::SettingDraws(own, SameAs::neither, {}).net_benefit(kContestThreshold, net);
    };
    const auto actual = [&](std::size_t test, std::size_t k) {
      return k < 2 ? truth.tests[test][k] : truth.net_benefit(test, kContestThreshold);
    };
    for (std::size_t k = 0; k < (has_prevalence() ? 3U : 2U); ++k) {
      const std::string name = scope + " " + (k < 2 ? kRates[k] : "net benefit");
      ranks_[name] = rank_among(actual(last, k), drawn(last, k));
      for (std::size_t rival = 0; rival < std::min<std::size_t>(last, 2); ++rival) {
        Series gap = drawn(last, k);
        const Series other = drawn(rival, k);
        for (std::size_t i = 0; i < gap.size(); ++i) gap[i] -= other[i];
        ranks_[name + " minus " + test_name(rival) + "'s"] =
            rank_among(actual(last, k) - actual(rival, k), gap);
      }
    }
  }

  const NetworkScenario* scenario_;
  std::size_t number_;
  Dice dice_;
  model::ModelPrior prior_;
  NetworkTruth truth_;
  std::map<std::string, double> named_;  ///< The truth, by the model's names.
  Evidence evidence_;
  std::array<double, 2> first_row_{};
  Ranks ranks_;
};

}  // namespace

const std::vector<NetworkScenario>& network_scenarios() {
  static const std::vector<NetworkScenario> kScenarios{
      {"2 tests in 4 studies", 2, 4, Links::complete},
      {"2 tests in 40 studies", 2, 40},
      {"5 tests, complete", 5, 8, Links::complete},
      {"5 tests, sparse", 5, 15},
      {"10 tests", 10, 20},
      {"unlinked", 4, 10, Links::unlinked},
      {.name = "small studies", .fewest_patients = 5, .most_patients = 30},
      {.name = "one giant study", .studies = 8, .giant = 100'000},
      {.name = "covariate, case-control", .case_control = 3, .covariate = true},
      {.name = "heavy tails", .heavy_tails = true},
      {.name = "no prevalence", .case_control = 12},
      {.name = "prior file",
       .prior = {.entries = {{{}, "lambda20", {Family::normal, 1.5, 0.5}},
                             {{}, "lambda30", {Family::normal, 1, 1}},
                             {{}, "tau2_prevalence", {Family::lognormal, -0.5, 0.5}},
                             {{}, "tau2_sensitivity", {Family::lognormal, -1, 0.7}},
                             {{}, "tau2_specificity", {Family::lognormal, -1, 0.7}}}}},
      {.name = "Wishart", .prior = {.wishart = true}},
      {.name = "planted error", .splits_studies = true}};
  return kScenarios;
}

Calibration calibrate(const NetworkScenario& scenario, std::size_t fits, unsigned threads) {
  return judge_ranks(fits, threads, [&](std::size_t number, numeric::Runner& runner) {
    return NetworkReplicate(scenario, number).ranks(runner);
  });
}

}  // namespace metabenefit::validation
