#include "analyses/influence/weighted.hpp"

#include <algorithm>

#include "analyses/benefit/outlooks.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"

namespace metabenefit::analyses::influence {
namespace {

using mcmc::Series;

// The error is that of the weighted distances from the mean, whose series keeps the chains.
Estimate weighted_mean(const Series& values, const Series& weights, mcmc::Summariser& summarise) {
  const double mean = numeric::dot(values, weights) / static_cast<double>(values.size());
  Series distances(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) distances[i] = weights[i] * (values[i] - mean);
  return {.value = mean, .mcse = summarise.mean(distances).mcse};
}

// The value at which 2.5% of the weight has passed.
template <class Iterator>
double tail_limit(Iterator from, const Series& weights) {
  double left = 0.025 * static_cast<double>(weights.size());
  while ((left -= weights[from->index]) > 0) ++from;
  return from->value;
}

}  // namespace

WeightedResults::WeightedResults(benefit::Reweighting reweighting, const StudyTable& table,
                                 double threshold, const BenefitOptions& options,
                                 numeric::Runner& runner)
    : reweighting_(std::move(reweighting)), needs_default_precision_(!options.ess) {
  const model::Model& model = reweighting_.model();
  const std::vector<Series>& parameters = reweighting_.parameters();
  BenefitFit fit{.table = {table.test}};
  const benefit::Forecaster forecaster(model, options, runner);
  const benefit::SettingDraws typical =
      forecaster.to_setting({&fit}, model::typical_logits(model, parameters, {}));
  summaries_ = {{{typical.sensitivity}, {typical.specificity}}};
  typical.net_benefit(threshold, summaries_[2].values);
  numeric::Ranker rank;
  for (Quantity& quantity : summaries_) rank(quantity.values, quantity.sorted);

  // Weights halve the worth of the settings at most.
  const benefit::SettingDraws next = forecaster.to_setting(
      {&fit},
      model::new_logits(model, parameters, {}, 2 * benefit::settings_wanted(options),
                        numeric::RandomStream(options.seed, numeric::Purpose::new_settings)));
  Series helps;
  next.is_useful(threshold, helps);
  useful_.resize(parameters[0].size());
  const std::size_t replicates = helps.size() / useful_.size();
  for (std::size_t i = 0; i < helps.size(); ++i)
    useful_[i / mcmc::kChains / replicates * mcmc::kChains + i % mcmc::kChains] += helps[i];
  for (double& share : useful_) share /= static_cast<double>(replicates);
}

std::optional<LeftOut> WeightedResults::without(std::size_t study) const {
  const std::optional<Series> weights = reweighting_.weights_without(study);
  if (!weights) return std::nullopt;
  mcmc::Summariser summarise;
  const auto estimate = [&](const Quantity& quantity) {
    Estimate found = weighted_mean(quantity.values, *weights, summarise);
    found.lower = tail_limit(quantity.sorted.begin(), *weights);
    found.upper = tail_limit(quantity.sorted.rbegin(), *weights);
    return found;
  };
  LeftOut found{"", estimate(summaries_[0]), estimate(summaries_[1]), estimate(summaries_[2]),
                weighted_mean(useful_, *weights, summarise)};
  found.p_useful.value = std::min(found.p_useful.value, 1.0);
  if (needs_default_precision_ && (found.net_benefit.mcse > benefit::kBenefitError ||
                                   found.p_useful.mcse > benefit::kUsefulError))
    return std::nullopt;
  return found;
}

}  // namespace metabenefit::analyses::influence
