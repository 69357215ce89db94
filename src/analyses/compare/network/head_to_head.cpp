#include "analyses/compare/network/head_to_head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyses/benefit/trivariate.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "model/kernel/fit.hpp"
#include "model/network/posterior.hpp"
#include "numeric/arrays.hpp"
#include "numeric/special.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare::network {

using contest::Tables;
using mcmc::Series;

namespace {

constexpr double kPairEss = 2'000;

StudyTable shared_with(StudyTable table, const StudyTable& other) {
  std::set<std::string_view> labels;
  for (const Study& study : other.studies) labels.insert(study.label);
  std::erase_if(table.studies, [&](const Study& study) { return !labels.contains(study.label); });
  return table;
}

/// A network's draws, and the pair's places among its tables.
struct PairDraws {
  const BuiltNetwork& built;
  const std::vector<Series>& parameters;
  std::array<std::size_t, 2> tables;

  [[nodiscard]] const Series& mean(std::size_t margin, std::size_t side) const {
    return parameters[built.model.mean_at(margin, built.test_places[tables[side]])];
  }
  [[nodiscard]] mcmc::SplitChains contrast(std::size_t margin) const {
    Series gap = mean(margin, 0);
    numeric::add_scaled(gap, -1, mean(margin, 1), gap);
    mcmc::SplitChains moments;
    moments.assign(gap);
    return moments;
  }
};

// Of the contrast from head-to-head studies, with the whole network's heterogeneity: a few studies
// often show too little of their own.
double expected_variance(const PairDraws& direct, const PairDraws& whole, std::size_t margin) {
  double departures = 0;
  for (const std::size_t table : whole.tables) {
    const Series& sd =
        whole.parameters[whole.built.model.sd_at(margin, whole.built.test_places[table])];
    departures += numeric::dot(sd, sd) / static_cast<double>(sd.size());
  }
  if (whole.built.model.shared.heavy_tails) departures *= 2;  // The variance of t with 4 degrees.
  double precision = 0;
  for (const model::network::Setting& setting : direct.built.model.settings) {
    double variance = departures;
    for (const model::network::Row& row : setting.rows) {
      const auto [successes, trials] = row.counts[margin - 1];
      variance += 1 / (successes + 0.5) + 1 / (trials - successes + 0.5);
    }
    precision += 1 / variance;
  }
  return 1 / precision;
}

// Where they agree, the variance of the gap between an estimate and a more efficient one is the
// difference of theirs (Hausman 1978). The two fits weigh the studies a little differently, which a
// tenth of the smaller variance allows for. The two margins give a chi-square.
double disagreement_p(const PairDraws& direct, const PairDraws& whole) {
  double chi_square = 0;
  for (std::size_t margin = 1; margin < model::network::kMargins; ++margin) {
    const mcmc::SplitChains all = whole.contrast(margin);
    const double least = all.sd() * all.sd();
    chi_square += std::pow(direct.contrast(margin).mean() - all.mean(), 2) /
                  (std::max(expected_variance(direct, whole, margin) - least, 0.0) + least / 10);
  }
  return numeric::chi_square_above(chi_square, 2);
}

// At the whole network's typical prevalence, so that only accuracy can make the two differ.
void add_contrasts(const PairDraws& direct, const Tables& all, const Comparison& comparison,
                   numeric::Runner& runner, HeadToHead& result) {
  const RivalPair& pair = comparison.pairs[result.pair];
  std::vector<benefit::SettingDraws> tests;
  std::array<Series, 2> benefits;
  for (std::size_t side = 0; side < 2; ++side) {
    const StudyTable& table = *all[pair.tests[side]];
    tests.emplace_back(
        std::vector{direct.mean(1, side), direct.mean(1, side), direct.mean(2, side)},
        benefit::same_as_default(table.total()), result.prevalence);
    tests.back().harm = comparison.options.harm_of(table.test);
    tests.back().net_benefit(comparison.focus(), benefits[side]);
  }
  result.accuracy = contest::accuracy_contrasts(tests, std::array{RivalPair{{0, 1}}}, runner)[0];
  numeric::add_scaled(benefits[0], -1, benefits[1], benefits[0]);
  result.difference = mcmc::Summariser()(benefits[0]);
}

}  // namespace

std::vector<HeadToHead> fit_pairs(const Tables& tables, const model::ModelPrior& prior,
                                  const BuiltNetwork& whole, const std::vector<Series>& draws,
                                  const Comparison& comparison, numeric::Runner& runner) {
  const std::vector<Outlook>& outlooks = comparison.each.fits[0].outlooks;
  std::vector<HeadToHead> all;
  for (std::size_t p = 0; p < comparison.pairs.size() && !outlooks.empty(); ++p) {
    const auto [tests, studies, linked] = comparison.pairs[p];
    if (studies > 0 &&
        studies < std::max(tables[tests[0]]->studies.size(), tables[tests[1]]->studies.size()))
      all.push_back({.pair = p, .prevalence = outlooks[0].summary.prevalence.value});
  }
  runner.for_each(all.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const std::array<std::size_t, 2> pair = comparison.pairs[all[i].pair].tests;
    std::array both{shared_with(*tables[pair[0]], *tables[pair[1]]),
                    shared_with(*tables[pair[1]], *tables[pair[0]])};
    // Only accuracy is asked of this fit, so few studies need not give a distribution of
    // prevalence.
    for (StudyTable& table : both) {
      for (Study& study : table.studies) study.informs_prevalence = false;
    }
    model::ModelPrior own = prior;
    own.means = benefit::prior_at({}, 0).means;
    const BuiltNetwork built = build_network({both.data(), &both[1]}, own, comparison.options);
    numeric::Job job(runner, 0);
    const model::kernel::ModelFit fit = model::kernel::fit_model(
        model::network::NetworkPosterior(built.model), {comparison.options.seed, kPairEss}, job);
    all[i].converged = fit.diagnostics.converged;
    if (!all[i].converged) return;
    const PairDraws direct{built, fit.draws.parameters(), {0, 1}};
    add_contrasts(direct, tables, comparison, runner, all[i]);
    // Bonferroni's adjustment, so that many pairs do not make a doubt by chance.
    all[i].disagreement_p = std::min(
        static_cast<double>(all.size()) * disagreement_p(direct, {whole, draws, pair}), 1.0);
  });
  return all;
}

void note_disagreement(Comparison& comparison) {
  std::vector<std::string> pairs;
  for (const HeadToHead& own : comparison.head_to_head) {
    if (own.disagreement_p < kDisagreementLevel)
      pairs.push_back(text::in_quotes(comparison.name_of(comparison.pairs[own.pair])));
  }
  if (!pairs.empty())
    comparison.doubts.push_back("head-to-head studies disagree with the whole network on " +
                                text::listed(pairs));
}

}  // namespace metabenefit::analyses::compare::network
