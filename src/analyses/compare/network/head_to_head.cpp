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

// Where they agree, the variance of the gap between an estimate and a more efficient one is the
// difference of theirs (Hausman 1978). The two fits have heterogeneity of their own, which a part
// of the smaller variance allows for. Sensitivity and specificity share the level.
double disagreement_p(const PairDraws& direct, const PairDraws& whole) {
  double largest = 0;
  for (std::size_t margin = 1; margin < model::network::kMargins; ++margin) {
    const mcmc::SplitChains part = direct.contrast(margin);
    const mcmc::SplitChains all = whole.contrast(margin);
    const auto [less, more] = std::minmax({part.sd() * part.sd(), all.sd() * all.sd()});
    largest =
        std::max(largest, std::abs(part.mean() - all.mean()) / std::sqrt(more - less + less / 4));
  }
  return std::min(4 * numeric::normal_cdf(-largest), 1.0);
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
    all[i].disagreement_p = disagreement_p(direct, {whole, draws, pair});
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
