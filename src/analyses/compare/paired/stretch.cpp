#include "analyses/compare/paired/stretch.hpp"

#include <algorithm>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::compare::paired {

using benefit::Scope;
using benefit::SettingDraws;
using mcmc::Series;

namespace {

template <class Holds>
double share_where(const Series& values, const Holds& holds) {
  return static_cast<double>(std::count_if(values.begin(), values.end(), holds)) /
         static_cast<double>(values.size());
}

void negate(Series& values) { numeric::combine({-1, values}, {0, values}, 0, values); }

// The lower net benefit sets the level, so that the other is seldom below zero.
Estimate benefit_ratio(const std::array<Estimate, 2>& own, const Estimate& difference,
                       const std::array<Series, 3>& drawn) {
  if (!(own[0].lower > 0 && own[1].lower > 0)) return {};
  const std::size_t lower = own[0].value < own[1].value ? 0 : 1;
  const double sign = lower == 1 ? 1 : -1;
  const Series& level = drawn[lower];
  Series ratios = drawn[2];
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = 1 + sign * ratios[i] / level[i % level.size()];
  const Interval limits = numeric::IntervalFinder()(ratios);
  if (!(limits.lower > 0)) return {};
  const Estimate x{1 + sign * difference.value / own[lower].value, limits.lower, limits.upper,
                   difference.mcse / own[lower].value};
  if (lower == 1) return x;
  return {1 / x.value, 1 / x.upper, 1 / x.lower, x.mcse / (x.value * x.value)};
}

}  // namespace

Simulation::Simulation(std::size_t models, std::size_t count, std::uint64_t seed)
    : draws(count),
      noise(draws, numeric::RandomStream(seed, numeric::Purpose::new_settings, 1)),
      ranker(models, draws, numeric::RandomStream(seed, numeric::Purpose::new_settings, 2)) {}

/// One kind of setting, with each model's own draws of it.
struct Stretch::Scene {
  Scope scope;
  std::optional<double> prevalence;
  const Simulation* simulation;
  std::vector<SettingDraws> own;  ///< By name.
  /// By pair, where one model is only treating all or none: both, in the other's settings.
  std::vector<std::vector<SettingDraws>> beside_default;
};

Stretch::Stretch(const Roster& roster, const OwnFits& own, std::size_t first)
    : roster_(&roster), own_(&own), first_(first) {
  for (const std::size_t test : roster.by_name) fits_.push_back(&own.at(test, first));
  const BenefitOptions& options = roster.blank->options;
  for (const PairData& pair : roster.pairs) {
    std::optional<PairFit>& fit = pairs_.emplace_back();
    if (fits_[pair.models[0]]->result->same_as != SameAs::neither ||
        fits_[pair.models[1]]->result->same_as != SameAs::neither)
      continue;
    const std::vector<Centre>& centres = pair.centres[first];
    fit = {{centres, pair.prevalences, false},
           {},
           {{{centres, 0, pair.prevalences}, {centres, 1, pair.prevalences}}}};
    if (options.by_prevalence || !options.prevalences.empty())
      fit->at_prevalence.emplace(centres, pair.prevalences, true);
  }
}

Stretch::Scene Stretch::scene(Scope scope, std::optional<double> prevalence,
                              const Simulation& simulation, const LogitsOf& logits_of) const {
  const auto drawn = [&](std::size_t model, std::size_t source) {
    const BenefitFit& fit = *fits_[model]->result;
    SettingDraws setting(logits_of(source), fit.same_as, prevalence);
    setting.harm = roster_->blank->options.harm_of(fit.table.test);
    return setting;
  };
  Scene made{scope, prevalence, &simulation};
  for (std::size_t model = 0; model < fits_.size(); ++model)
    made.own.push_back(drawn(model, model));
  made.beside_default.resize(pairs_.size());
  for (std::size_t p = 0; p < pairs_.size(); ++p) {
    if (pairs_[p]) continue;
    const auto [a, b] = roster_->pairs[p].models;
    const std::size_t source = fits_[b]->result->same_as == SameAs::neither ? b : a;
    std::vector<SettingDraws>& both = made.beside_default[p];
    for (const std::size_t model : {a, b})
      both.push_back(model == source ? made.own[model] : drawn(model, source));
    if (roster_->pairs[p].is_reversed) std::swap(both[0], both[1]);
  }
  return made;
}

// The first's net benefit, the second's, and their difference, as `Comparison::pairs` has them.
std::array<Series, 3> Stretch::draw_pair(const Scene& scene, std::size_t pair,
                                         double threshold) const {
  std::array<Series, 3> drawn;
  auto& [first, second, gap] = drawn;
  const std::optional<PairFit>& fit = pairs_[pair];
  const PairData& data = roster_->pairs[pair];
  if (!fit) {
    const std::vector<SettingDraws>& both = scene.beside_default[pair];
    gap = both[0].net_benefit(threshold, first);
    numeric::add_scaled(first, -1, both[1].net_benefit(threshold, second), gap);
    for (std::size_t side = 0; side < 2 && !scene.prevalence; ++side) {
      const std::size_t sorted = data.is_reversed ? 1 - side : side;
      const std::optional<Usefulness>& usefulness = fits_[data.models[sorted]]->usefulness;
      if (!usefulness) continue;
      const bool of_all = fits_[data.models[1 - sorted]]->result->same_as == SameAs::treat_all;
      gap = usefulness->draw(scene.scope, threshold, both[side].harm - both[1 - side].harm,
                             scene.simulation->noise)[of_all ? 0 : 1];
      if (side == 1) negate(gap);
    }
    return drawn;
  }
  const SettingDraws& a = scene.own[data.models[data.is_reversed ? 1 : 0]];
  const SettingDraws& b = scene.own[data.models[data.is_reversed ? 0 : 1]];
  a.net_benefit(threshold, first);
  b.net_benefit(threshold, second);
  const BenefitDifference& model =
      scene.prevalence && fit->at_prevalence ? *fit->at_prevalence : fit->overall;
  model.draw(scene.scope, threshold, scene.prevalence, scene.simulation->noise, gap);
  numeric::combine({data.is_reversed ? -1.0 : 1.0, gap}, {0, gap}, b.harm - a.harm, gap);
  return drawn;
}

AccuracyContrast Stretch::accuracy(const Scene& scene, std::size_t pair,
                                   numeric::Runner& runner) const {
  const std::optional<PairFit>& fit = pairs_[pair];
  if (!fit) {
    return contest::accuracy_contrasts(scene.beside_default[pair], std::array{RivalPair{{0, 1}}},
                                       runner)[0];
  }
  const PairData& data = roster_->pairs[pair];
  const PairNoise& noise = scene.simulation->noise;
  const Series prevalences = data.prevalences.draw(scene.scope, scene.prevalence, noise);
  mcmc::Summariser summarise;
  AccuracyContrast contrast;
  for (std::size_t group = 0; group < 2; ++group) {
    std::array<Series, 2> drawn = fit->rates[group].draw(scene.scope, prevalences, noise);
    if (data.is_reversed) std::for_each(drawn.begin(), drawn.end(), negate);
    contrast.difference[group] = summarise(drawn[0]);
    contrast.ratio[group] = benefit::from_logarithm(summarise(drawn[1]));
  }
  return contrast;
}

// Adds to a contest that has the tests' own net benefits. `useful` is by name. Unless `in_full`, it
// adds no more than a choice of policy needs.
void Stretch::play(const Scene& scene, double threshold, std::span<const Estimate> useful,
                   bool in_full, Contest& contest) const {
  const std::size_t models = fits_.size();
  const auto size = static_cast<Eigen::Index>(models);
  Chances chances{.beats = Eigen::MatrixXd::Zero(size, size)};
  Distances distances(models, threshold, scene.prevalence);
  mcmc::Summariser summarise;
  for (std::size_t p = 0; p < pairs_.size(); ++p) {
    std::array<Series, 3> drawn = draw_pair(scene, p, threshold);
    Series& gap = drawn[2];
    contest.differences.push_back(in_full ? summarise(gap) : summarise.mean(gap));
    const auto [first, second] = roster_->blank->pairs[p].tests;
    contest.ratios.push_back(benefit_ratio({contest.tests[first], contest.tests[second]},
                                           contest.differences[p], drawn));
    if (scene.scope == Scope::summary) continue;
    const PairData& data = roster_->pairs[p];
    const auto a = static_cast<Eigen::Index>(data.models[data.is_reversed ? 1 : 0]);
    const auto b = static_cast<Eigen::Index>(data.models[data.is_reversed ? 0 : 1]);
    chances.beats(a, b) = share_where(gap, [](double x) { return x > 0; });
    chances.beats(b, a) = share_where(gap, [](double x) { return x < 0; });
    distances.add(data.models, data.centres[first_]);
    if (!in_full) continue;
    for (double& x : gap) x = (x > 0 ? 0.5 : 0.0) + (x < 0 ? 0.0 : 0.5);
    contest.p_higher.push_back(summarise.mean(gap));
  }
  if (scene.scope == Scope::summary) return;

  for (std::size_t model = 0; model < models; ++model) {
    const bool is_default = fits_[model]->result->same_as != SameAs::neither;
    chances.useful.push_back(is_default ? std::nullopt : std::optional(useful[model]));
    chances.all_beats_none +=
        share_where(scene.own[model].prevalence, [&](double x) { return x > threshold; }) /
        static_cast<double>(models);
  }
  const Ranking ranking = scene.simulation->ranker(chances, distances);
  contest.p_best = ranking.p_best;
  for (std::size_t model = 0; model < models; ++model)
    contest.p_best[roster_->by_name[model]] = ranking.p_best[model];
  for (const PairData& pair : roster_->pairs) {
    const auto [a, b] = pair.models;
    contest.p_better.push_back({ranking.p_better[a][b], ranking.p_better[b][a]});
    if (pair.is_reversed) std::swap(contest.p_better.back()[0], contest.p_better.back()[1]);
  }
}

void Stretch::add_curve(std::size_t place, const Simulation& simulation, ComparisonCurve& curve,
                        numeric::Runner& runner) const {
  AccuracyContrasts& contrasts = curve.accuracy.emplace_back();
  for (const Scope scope : {Scope::summary, Scope::new_setting}) {
    const bool is_new = scope == Scope::new_setting;
    const Scene drawn = scene(scope, curve.known_prevalence, simulation, [&](std::size_t model) {
      return own_->logits(*fits_[model], scope, curve.known_prevalence, simulation.draws);
    });
    for (std::size_t p = 0; p < pairs_.size(); ++p)
      (is_new ? contrasts.new_setting : contrasts.summary).push_back(accuracy(drawn, p, runner));
    runner.for_each(curve.points.size(), [&](std::size_t i, std::size_t /*worker*/) {
      ComparisonPoint& point = curve.points[i];
      Contest& contest = is_new ? point.new_setting : point.summary;
      contest.tests.resize(fits_.size());
      std::vector<Estimate> useful;
      // Every fit has its own view of treating all, and they differ only a little.
      Estimate all{0, 0, 0, 0};
      for (std::size_t model = 0; model < fits_.size(); ++model) {
        const Outlook& outlook = fits_[model]->result->outlooks[place];
        const Benefit& own = (is_new ? outlook.new_setting : outlook.summary)
                                 .curve[fits_[model]->place_of(point.threshold)];
        contest.tests[roster_->by_name[model]] = own.test;
        useful.push_back(own.p_useful);
        for (const auto part :
             {&Estimate::value, &Estimate::lower, &Estimate::upper, &Estimate::mcse})
          all.*part += own.treat_all.*part;
      }
      contest.treat_all = benefit::rescaled(all, 1 / static_cast<double>(fits_.size()));
      play(drawn, point.threshold, useful, true, contest);
    });
  }
}

std::vector<BestChoice> Stretch::best_choices(std::span<const double> prevalences,
                                              std::span<const double> thresholds,
                                              const Simulation& simulation,
                                              numeric::Runner& runner) const {
  std::vector<BestChoice> all(prevalences.size() * thresholds.size());
  if (all.empty()) return all;
  std::vector<benefit::SettingsByPrevalence> settings;
  for (const OwnFits::Fit* fit : fits_)
    settings.emplace_back(fit->model, fit->parameters, simulation.draws,
                          roster_->blank->options.seed);
  runner.for_each(prevalences.size(), [&](std::size_t k, std::size_t /*worker*/) {
    const Scene drawn = scene(Scope::new_setting, prevalences[k], simulation,
                              [&](std::size_t model) { return settings[model](prevalences[k]); });
    std::ranges::copy(choices_in(drawn, thresholds), &all[k * thresholds.size()]);
  });
  return all;
}

std::vector<BestChoice> Stretch::choices_in(const Scene& drawn,
                                            std::span<const double> thresholds) const {
  const double prevalence = drawn.prevalence.value_or(0);
  benefit::BenefitSummariser summariser;
  std::vector<BestChoice> choices;
  for (const double threshold : thresholds) {
    Contest contest{.tests = std::vector<Estimate>(fits_.size()),
                    .treat_all = benefit::treat_all_benefit({prevalence}, threshold)};
    std::vector<Estimate> useful;
    for (std::size_t model = 0; model < fits_.size(); ++model) {
      contest.tests[roster_->by_name[model]] =
          summariser.mean_net_benefits(drawn.own[model], {&threshold, 1})[0];
      useful.push_back(summariser.p_useful(drawn.own[model], threshold));
    }
    play(drawn, threshold, useful, false, contest);
    const std::size_t policy = contest::best_policy(contest);
    choices.push_back({prevalence, threshold, policy, contest.p_best[policy]});
  }
  return choices;
}

}  // namespace metabenefit::analyses::compare::paired
