#include "analyses/benefit/information.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"
#include "numeric/ranking.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;
using numeric::add_scaled;

namespace {

constexpr std::size_t kPrevalenceGroups = 100;
constexpr std::size_t kParameterDraws = 4000;
constexpr int kNodes = 11;
constexpr int kFurtherNodes = 3;
constexpr double kLeastWeight = 1e-7;

/// The four cells that are expected, per draw, given what would be known.
using Expected = std::array<Series, 4>;

Expected cells_of(const SettingDraws& setting) {
  return {setting.tp, setting.fp, setting.fn, setting.tn};
}

// The mean over the draws whose prevalence is nearest.
Expected given_prevalence(const SettingDraws& settings) {
  const std::size_t count = settings.prevalence.size();
  std::vector<numeric::Ranked> order;
  numeric::Ranker()(settings.prevalence, order);
  Expected expected = cells_of(settings);
  for (Series& cell : expected) {
    for (std::size_t group = 0; group < kPrevalenceGroups; ++group) {
      const std::size_t first = group * count / kPrevalenceGroups;
      const std::size_t end = (group + 1) * count / kPrevalenceGroups;
      double mean = 0;
      for (std::size_t i = first; i < end; ++i)
        mean += cell[order[i].index] / static_cast<double>(end - first);
      for (std::size_t i = first; i < end; ++i) cell[order[i].index] = mean;
    }
  }
  return expected;
}

// A cell involves the first logit, one of the next two, and that one's own further effect if the
// model has them. So three standard normal dimensions serve, and each logit has a loading on each.
std::vector<std::array<Series, 3>> loadings_of(const model::PopulationModel& model,
                                               const std::vector<Series>& parameters) {
  const std::size_t count = parameters[0].size();
  std::vector<std::array<Series, 3>> loadings(model.logits,
                                              {Series(count), Series(count), Series(count)});
  for (std::size_t draw = 0; draw < count; ++draw) {
    const model::Population population(model, parameters, draw);
    const auto given_first = [&](std::size_t k, std::size_t m) {
      return std::inner_product(&population.factor[m][1], &population.factor[m][m + 1],
                                &population.factor[k][1], 0.0);
    };
    for (std::size_t k = 0; k < model.logits; ++k) {
      auto& [first, second, third] = loadings[k];
      first[draw] = population.factor[k][0];
      second[draw] =
          k < 3 ? std::sqrt(given_first(k, k)) : given_first(k, k - 2) / loadings[k - 2][1][draw];
      if (k >= 3)
        third[draw] = std::sqrt(std::max(given_first(k, k) - second[draw] * second[draw], 0.0));
    }
  }
  return loadings;
}

// The mean over settings under each draw of the parameters, by quadrature.
Expected given_parameters(const model::PopulationModel& model,
                          const std::vector<Series>& parameters, const ToSetting& to_setting) {
  const std::size_t count = parameters[0].size();
  const std::vector<std::array<Series, 3>> loadings = loadings_of(model, parameters);
  const std::vector<Series> typical = model::typical_logits(model, parameters, {});
  const numeric::Quadrature rule = numeric::gauss_hermite(kNodes);
  const std::array rules{rule, rule, numeric::gauss_hermite(model.logits > 3 ? kFurtherNodes : 1)};
  const numeric::Quadrature scales = model::tail_scales(model);
  const std::size_t per_scale = rules[2].nodes.size() * kNodes * kNodes;
  Expected expected{Series(count), Series(count), Series(count), Series(count)};
  std::vector<Series> logits = typical;
  for (std::size_t node = 0; node < scales.nodes.size() * per_scale; ++node) {
    double weight = scales.weights[node / per_scale];
    std::array<double, 3> place{};
    for (std::size_t d = 0, rest = node; d < rules.size(); rest /= rules[d++].nodes.size()) {
      const std::size_t i = rest % rules[d].nodes.size();
      weight *= rules[d].weights[i];
      place[d] = scales.nodes[node / per_scale] * rules[d].nodes[i];
    }
    if (weight < kLeastWeight) continue;
    for (std::size_t k = 0; k < model.logits; ++k) {
      for (std::size_t d = 0; d < place.size(); ++d)
        add_scaled(d == 0 ? typical[k] : logits[k], place[d], loadings[k][d], logits[k]);
    }
    const SettingDraws drawn = to_setting(logits);
    for (std::size_t c = 0; const Series* cell : {&drawn.tp, &drawn.fp, &drawn.fn, &drawn.tn}) {
      add_scaled(expected[c], weight, *cell, expected[c]);
      ++c;
    }
  }
  return expected;
}

// The mean regret of the one policy that is best on average.
Estimate gain(const Expected& cells, double threshold, double harm, mcmc::Summariser& summarise) {
  const auto& [tp, fp, fn, tn] = cells;
  const double ratio = harm_ratio(threshold);
  std::array<Series, 3> policies{Series(tp.size()), Series(tp.size()), Series(tp.size())};
  add_scaled(tp, -ratio, fp, policies[1]);
  add_scaled(policies[1], 1, fn, policies[2]);
  add_scaled(policies[2], -ratio, tn, policies[2]);
  for (double& benefit : policies[1]) benefit -= harm;
  std::array<double, 3> totals{};
  for (std::size_t p = 1; p < 3; ++p)
    totals[p] = std::reduce(policies[p].begin(), policies[p].end());
  Series& regret = policies[static_cast<std::size_t>(
      std::max_element(totals.begin(), totals.end()) - totals.begin())];
  for (std::size_t i = 0; i < regret.size(); ++i)
    regret[i] = std::max(0.0, std::max(policies[1][i], policies[2][i])) - regret[i];
  return rescaled(summarise.mean(regret), 1000);
}

}  // namespace

std::vector<InformationValue> value_of_information(const SettingDraws& new_settings,
                                                   const model::PopulationModel& model,
                                                   const std::vector<Series>& parameters,
                                                   const ToSetting& to_setting,
                                                   std::span<const double> thresholds) {
  const Expected truth = cells_of(new_settings);
  const Expected prevalence = given_prevalence(new_settings);
  const Expected studies =
      given_parameters(model, model::thinned(parameters, kParameterDraws), to_setting);
  mcmc::Summariser summarise;
  std::vector<InformationValue> values;
  for (const double threshold : thresholds) {
    const auto worth = [&](const Expected& known) {
      return gain(known, threshold, new_settings.harm, summarise);
    };
    values.push_back({worth(truth), worth(prevalence), worth(studies)});
  }
  return values;
}

}  // namespace metabenefit::analyses::benefit
