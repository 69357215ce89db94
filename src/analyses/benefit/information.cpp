#include "analyses/benefit/information.hpp"

#include <algorithm>
#include <array>
#include <numeric>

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

constexpr std::array kCells{&SettingDraws::tp, &SettingDraws::fp, &SettingDraws::fn,
                            &SettingDraws::tn};

/// Only the four cells that are expected, per draw, given what would be known.
SettingDraws blank_cells(std::size_t count, double harm) {
  SettingDraws expected;
  expected.harm = harm;
  for (const auto cell : kCells) (expected.*cell).resize(count);
  return expected;
}

// The mean over the draws whose prevalence is nearest.
SettingDraws given_prevalence(const SettingDraws& settings) {
  const std::size_t count = settings.prevalence.size();
  std::vector<numeric::Ranked> order;
  numeric::Ranker()(settings.prevalence, order);
  SettingDraws expected = blank_cells(count, settings.harm);
  for (const auto cell : kCells) {
    for (std::size_t group = 0; group < kPrevalenceGroups; ++group) {
      const std::size_t first = group * count / kPrevalenceGroups;
      const std::size_t end = (group + 1) * count / kPrevalenceGroups;
      double mean = 0;
      for (std::size_t i = first; i < end; ++i) mean += (settings.*cell)[order[i].index];
      mean /= static_cast<double>(end - first);
      for (std::size_t i = first; i < end; ++i) (expected.*cell)[order[i].index] = mean;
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
SettingDraws given_parameters(const model::PopulationModel& model,
                              const std::vector<Series>& parameters, const ToSetting& to_setting,
                              double harm) {
  const std::size_t count = parameters[0].size();
  const std::vector<std::array<Series, 3>> loadings = loadings_of(model, parameters);
  const std::vector<Series> typical = model::typical_logits(model, parameters, {});
  const numeric::Quadrature rule = numeric::gauss_hermite(kNodes);
  const std::array rules{rule, rule, numeric::gauss_hermite(model.logits > 3 ? kFurtherNodes : 1)};
  const numeric::Quadrature scales = model::tail_scales(model);
  const std::size_t per_scale = rules[2].nodes.size() * kNodes * kNodes;
  SettingDraws expected = blank_cells(count, harm);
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
      for (std::size_t d = 0; d < (k == 0 ? 1 : k < 3 ? 2 : place.size()); ++d)
        add_scaled(d == 0 ? typical[k] : logits[k], place[d], loadings[k][d], logits[k]);
    }
    const SettingDraws drawn = to_setting(logits);
    for (const auto cell : kCells) add_scaled(expected.*cell, weight, drawn.*cell, expected.*cell);
  }
  return expected;
}

}  // namespace

std::vector<InformationValue> value_of_information(const SettingDraws& new_settings,
                                                   const model::PopulationModel& model,
                                                   const std::vector<Series>& parameters,
                                                   const ToSetting& to_setting,
                                                   std::span<const double> thresholds) {
  BenefitSummariser summariser;
  const auto worth = [&](const SettingDraws& known) {
    return summariser.value_of_truth(known, thresholds);
  };
  const std::vector<Estimate> truth = worth(new_settings);
  const std::vector<Estimate> prevalence = worth(given_prevalence(new_settings));
  const std::vector<Estimate> studies = worth(given_parameters(
      model, model::thinned(parameters, kParameterDraws), to_setting, new_settings.harm));
  std::vector<InformationValue> values;
  for (std::size_t i = 0; i < thresholds.size(); ++i)
    values.push_back({truth[i], prevalence[i], studies[i]});
  return values;
}

}  // namespace metabenefit::analyses::benefit
