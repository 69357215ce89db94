#include "analyses/benefit/information.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "analyses/benefit/formulas.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::Series;
using numeric::add_scaled;

namespace {

constexpr std::size_t kPrevalenceGroups = 100;
constexpr std::size_t kParameterDraws = 4000;
constexpr int kNodes = 11;

/// The four cells that are expected, per draw, given what would be known.
using Expected = std::array<Series, 4>;

Expected cells_of(const SettingDraws& setting) {
  return {setting.tp, setting.fp, setting.fn, setting.tn};
}

// The mean over the draws whose prevalence is nearest.
Expected given_prevalence(const SettingDraws& settings) {
  const std::size_t count = settings.prevalence.size();
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](auto a, auto b) { return settings.prevalence[a] < settings.prevalence[b]; });
  Expected expected = cells_of(settings);
  for (Series& cell : expected) {
    for (std::size_t group = 0; group < kPrevalenceGroups; ++group) {
      const std::size_t first = group * count / kPrevalenceGroups;
      const std::size_t end = (group + 1) * count / kPrevalenceGroups;
      double mean = 0;
      for (std::size_t i = first; i < end; ++i)
        mean += cell[order[i]] / static_cast<double>(end - first);
      for (std::size_t i = first; i < end; ++i) cell[order[i]] = mean;
    }
  }
  return expected;
}

// The mean over settings under each draw of the parameters, by quadrature. A cell involves the
// first logit and one other, so the second and third can share a dimension.
Expected given_parameters(const model::PopulationModel& model,
                          const std::vector<Series>& parameters, const ToSetting& to_setting) {
  const std::size_t count = parameters[0].size();
  std::vector<Series> on_first(model.logits, Series(count));
  std::vector<Series> on_rest = on_first;
  for (std::size_t draw = 0; draw < count; ++draw) {
    const model::Population population(model, parameters, draw);
    for (std::size_t k = 0; k < model.logits; ++k) {
      const auto& row = population.factor[k];
      on_first[k][draw] = row[0];
      on_rest[k][draw] = std::sqrt(std::inner_product(&row[1], &row[k + 1], &row[1], 0.0));
    }
  }
  const numeric::Quadrature rule = numeric::gauss_hermite(kNodes);
  const numeric::Quadrature scales = model::tail_scales(model);
  Expected expected{Series(count), Series(count), Series(count), Series(count)};
  for (std::size_t node = 0; node < scales.nodes.size() * kNodes * kNodes; ++node) {
    const std::size_t i = node % kNodes;
    const std::size_t j = node / kNodes % kNodes;
    const std::size_t s = node / kNodes / kNodes;
    std::vector<Series> logits(model.logits, Series(count));
    for (std::size_t k = 0; k < model.logits; ++k) {
      add_scaled(parameters[model::Model::mean_at(k)], scales.nodes[s] * rule.nodes[i], on_first[k],
                 logits[k]);
      add_scaled(logits[k], scales.nodes[s] * rule.nodes[j], on_rest[k], logits[k]);
    }
    const Expected cells = cells_of(to_setting(std::move(logits)));
    for (std::size_t c = 0; c < cells.size(); ++c) {
      add_scaled(expected[c], scales.weights[s] * rule.weights[i] * rule.weights[j], cells[c],
                 expected[c]);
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
