#include "analyses/compare/network/forecast.hpp"

#include <algorithm>

#include "analyses/benefit/credible_region.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/studies.hpp"
#include "model/kernel/fit.hpp"

namespace metabenefit::analyses::compare::network {

using benefit::Scope;
using benefit::SettingDraws;
using mcmc::Series;

namespace {

// Behind a pair's intervals and chances, however many pairs and thresholds there are.
constexpr std::size_t kFewestForPairs = 4'000;
// Behind all the tests' own intervals together, and behind any one.
constexpr std::size_t kCurveBudget = 6'000'000;
constexpr std::size_t kFewestForCurves = 12'000;
constexpr std::size_t kSettingsPerChoice = 4'000;
// The chances at neighbouring thresholds have nearly the same error.
constexpr std::size_t kThresholdsJudged = 7;

std::size_t anchor_of(const Question& question) {
  return question.answer->options.local.has_positives()
             ? question.built->test_places[question.audited]
             : 0;
}

}  // namespace

NetworkForecaster::NetworkForecaster(const Question& question,
                                     const std::vector<Series>& parameters, numeric::Runner& runner)
    : question_(&question),
      runner_(&runner),
      settings_(benefit::settings_wanted(options())),
      predictor_(question.built->model, parameters, question.terms, anchor_of(question)) {}

std::vector<SettingDraws> NetworkForecaster::field(const std::vector<Series>& anchor, Scope scope,
                                                   std::optional<double> known) const {
  std::vector<std::vector<Series>> logits =
      scope == Scope::summary
          ? predictor_.typical(anchor)
          : predictor_.around(
                anchor, numeric::RandomStream(options().seed, numeric::Purpose::new_settings, 1));
  std::vector<SettingDraws> all(logits.size());
  runner_->for_each(all.size(), [&](std::size_t test, std::size_t /*worker*/) {
    all[test] = SettingDraws(std::move(logits[question_->built->test_places[test]]),
                             tests()[test].same_as, known);
    all[test].harm = options().harm_of(question_->answer->tests[test]);
  });
  return all;
}

std::vector<SettingDraws> NetworkForecaster::drawn(Scope scope, std::optional<double> known,
                                                   std::size_t settings) const {
  return field(benefit::logits_in(scope, shared(), predictor_.anchor_parameters(), known, settings,
                                  options().seed),
               scope, known);
}

// The positives of a test that calls every patient alike say nothing.
benefit::LocalDraws NetworkForecaster::local() const {
  benefit::Margins margins(options().local, Form::accuracy);
  if (tests()[question_->audited].same_as != SameAs::neither)
    margins.mixture = margins.logits[1] = margins.logits[2] = {};
  return benefit::draw_local(shared(), predictor_.anchor_parameters(), margins, settings_,
                             options().seed, *runner_);
}

std::vector<SettingDraws> NetworkForecaster::local_field(const benefit::LocalDraws& drawn) const {
  return field(drawn.logits, Scope::local,
               benefit::Margins(options().local, Form::accuracy).exact_first());
}

// Net benefit grows with the harm ratio, and so does the error that it is allowed.
double NetworkForecaster::worst_ratio(contest::Field drawn, Scope scope) const {
  std::vector<double> ratios(std::min(thresholds().size(), kThresholdsJudged));
  runner_->for_each(ratios.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const double threshold = thresholds()[(2 * i + 1) * thresholds().size() / (2 * ratios.size())];
    benefit::BenefitSummariser summariser;
    if (scope == Scope::summary) {
      const double allowed = benefit::kBenefitError * std::max(1.0, benefit::harm_ratio(threshold));
      for (const SettingDraws& test : drawn)
        ratios[i] = std::max(ratios[i],
                             summariser.mean_net_benefits(test, {&threshold, 1})[0].mcse / allowed);
      return;
    }
    std::vector<Estimate> chances = summariser.chances_of_being_best(drawn, threshold);
    for (const SettingDraws& test : drawn) chances.push_back(summariser.p_useful(test, threshold));
    for (const Estimate& chance : chances)
      ratios[i] = std::max(ratios[i], chance.mcse / benefit::kUsefulError);
  });
  return *std::max_element(ratios.begin(), ratios.end());
}

double NetworkForecaster::shortfall() const {
  double worst = 0;
  for (const ComparisonCurve& curve : question_->answer->curves) {
    if (curve.local) continue;
    for (const Scope scope : {Scope::summary, Scope::new_setting})
      worst = std::max(worst, worst_ratio(drawn(scope, curve.known_prevalence, settings_), scope));
  }
  // The local estimate costs most, so it waits until the rest is precise enough.
  if (worst > 1 || options().local.empty()) return worst * worst;
  const benefit::LocalDraws own = local();
  return own.shortfall(predictor_.anchor_parameters()[0].size(),
                       [&] { return worst_ratio(local_field(own), Scope::local); });
}

void NetworkForecaster::add_scope(contest::Field drawn, Scope scope, ComparisonCurve& curve) const {
  Comparison& answer = *question_->answer;
  const bool has_regions =
      &curve == answer.curves.data() && !tests()[0].per_threshold && options().keep_draws;
  answer.regions.resize(has_regions ? drawn.size() : answer.regions.size());
  const auto asked = static_cast<std::size_t>(options().ess.value_or(0));
  const std::size_t allowed =
      std::max({kCurveBudget / drawn.size() / thresholds().size(), kFewestForCurves, asked});
  std::vector<Performance> own(drawn.size());
  runner_->for_each(drawn.size(), [&](std::size_t test, std::size_t /*worker*/) {
    own[test] = benefit::summarise_performance(drawn[test], thresholds(), scope, *runner_, allowed);
    if (!has_regions) return;
    RocRegions& regions = answer.regions[test];
    (scope == Scope::new_setting ? regions.prediction : regions.credible) =
        benefit::credible_region(drawn[test]);
  });

  const std::vector<Contest> contests = contest::contests(
      drawn, own, answer.pairs, scope, std::max(kFewestForPairs, asked), *runner_);
  const std::vector<AccuracyContrast> contrasts =
      contest::accuracy_contrasts(drawn, answer.pairs, *runner_);

  if (scope != Scope::new_setting) {
    for (std::size_t test = 0; test < own.size(); ++test)
      tests()[test].outlooks.push_back({curve, own[test]});
    for (std::size_t i = 0; i < contests.size(); ++i)
      curve.points.push_back({thresholds()[i], contests[i]});
    curve.accuracy = {{tests()[0].per_threshold ? thresholds() : std::vector<double>(), contrasts}};
  }
  if (scope == Scope::summary) return;
  for (std::size_t test = 0; test < own.size(); ++test)
    tests()[test].outlooks.back().new_setting = std::move(own[test]);
  for (std::size_t i = 0; i < contests.size(); ++i) curve.points[i].new_setting = contests[i];
  curve.accuracy[0].new_setting = contrasts;
}

void NetworkForecaster::add_local(ComparisonCurve& curve) const {
  const benefit::LocalDraws own = local();
  question_->answer->fits[0].local_is_out_of_reach = !own.is_supported();
  if (own.is_supported()) add_scope(local_field(own), Scope::local, curve);
  for (BenefitFit& test : tests()) {
    test.local_is_out_of_reach = !own.is_supported();
    if (own.is_supported()) test.outlooks.back().conflict_p = own.conflict_p;
  }
}

void NetworkForecaster::add_best_choices() const {
  Comparison& answer = *question_->answer;
  const std::vector<double> grid = benefit::prevalence_grid(answer.settings);
  answer.best_choices.resize(grid.size() * thresholds().size());
  // Each test's own map is a detail for the results table, as its studies are.
  const std::size_t mapped = options().per_study ? tests().size() : 0;
  for (std::size_t test = 0; test < mapped; ++test) tests()[test].by_prevalence.resize(grid.size());
  std::vector<benefit::BenefitSummariser> summarisers(runner_->workers());
  runner_->for_each(grid.size(), [&](std::size_t i, std::size_t worker) {
    const std::vector<SettingDraws> all = drawn(Scope::new_setting, grid[i], kSettingsPerChoice);
    const std::vector<BestChoice> choices = contest::best_choices(all, grid[i], thresholds());
    for (std::size_t k = 0; k < choices.size(); ++k)
      answer.best_choices[k * grid.size() + i] = choices[k];
    for (std::size_t test = 0; test < mapped; ++test)
      tests()[test].by_prevalence[i] = {grid[i],
                                        summarisers[worker].p_useful(all[test], thresholds())};
  });
}

void NetworkForecaster::answer() const {
  const std::vector<std::string> names = shared().parameter_names();
  for (std::size_t test = 0; test < tests().size(); ++test) {
    if (tests()[test].same_as != SameAs::neither) continue;
    tests()[test].parameters = model::kernel::summarise_parameters(
        names, predictor_.parameters_of(question_->built->test_places[test]), false, *runner_);
  }
  for (ComparisonCurve& curve : question_->answer->curves) {
    if (curve.local) {
      add_local(curve);
      continue;
    }
    for (const Scope scope : {Scope::summary, Scope::new_setting})
      add_scope(drawn(scope, curve.known_prevalence, settings_), scope, curve);
  }
  if (options().by_prevalence && !shared().lacks_prevalence) add_best_choices();
}

void NetworkForecaster::add_studies(const mcmc::Draws& draws) const {
  for (std::size_t test = 0; test < tests().size(); ++test) {
    const std::array subjects{benefit::Subject{&tests()[test]}};
    benefit::add_studies(
        [&](std::size_t study) {
          const BuiltNetwork::Place& place = question_->built->study_places[test][study];
          return std::vector{draws.effect(place.prevalence), draws.effect(place.accuracy),
                             draws.effect(place.accuracy + 1)};
        },
        benefit::Forecaster(shared(), options(), *runner_), subjects, *runner_);
  }
}

}  // namespace metabenefit::analyses::compare::network
