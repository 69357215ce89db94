#include "model/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ensure.hpp"

namespace metabenefit::model {

using kernel::kTailDf;
using mcmc::kChains;
using mcmc::Series;
using numeric::ScalarRandom;

namespace {

double chi_square(int df, ScalarRandom& random) {
  double total = 0;
  for (int i = 0; i < df; ++i) total += std::pow(random.normal(), 2);
  return total;
}

using Row = std::array<double, kChains>;

/// The populations of one iteration's draws, laid out for loops over the chains.
struct Populations {
  Populations(const PopulationModel& model, const std::vector<Series>& parameters,
              std::size_t first) {
    for (std::size_t c = 0; c < kChains; ++c) {
      const Population own(model, parameters, first + c);
      for (std::size_t k = 0; k < model.predicted_logits(); ++k) {
        mean[k][c] = own.mean[k];
        for (std::size_t m = 0; m <= k; ++m) factor[k][m][c] = own.factor[k][m];
      }
    }
  }

  std::array<Row, kMostLogits> mean;
  std::array<std::array<Row, kMostLogits>, kMostLogits> factor;
};

// Turns standard normal deviations into logits, in place.
void deviations_to_logits(const PopulationModel& model, const std::vector<Series>& parameters,
                          std::optional<double> first_logit, std::vector<Series>& series,
                          ScalarRandom* tails = nullptr) {
  const std::size_t draws = parameters[0].size();
  const std::size_t replicates = series[0].size() / draws;
  const bool is_known = first_logit && !model.lacks_prevalence;
  const double known = first_logit.value_or(0);
  for (std::size_t first = 0; first < draws; first += kChains) {
    const Populations all(model, parameters, first);
    for (std::size_t at = first * replicates; at < (first + kChains) * replicates; at += kChains) {
      for (std::size_t c = 0; c < kChains && is_known; ++c)
        series[0][at + c] = (known - all.mean[0][c]) / all.factor[0][0][c];
      for (std::size_t i = at; i < at + kChains && tails != nullptr; ++i) {
        const double scale = is_known ? tail_scale(model, *tails, 1, series[0][i] * series[0][i])
                                      : tail_scale(model, *tails);
        for (std::size_t k = is_known ? 1 : 0; k < series.size(); ++k) series[k][i] *= scale;
      }
      for (std::size_t k = series.size(); k-- > 0;) {
        Row logits = all.mean[k];
        for (std::size_t m = 0; m <= k; ++m) {
          for (std::size_t c = 0; c < kChains; ++c)
            logits[c] += all.factor[k][m][c] * series[m][at + c];
        }
        std::ranges::copy(logits, &series[k][at]);
      }
    }
  }
}

std::vector<Series> with_own_parameters(const PopulationModel& model,
                                        const std::vector<Series>& parameters,
                                        std::vector<Series> series) {
  const std::size_t count = series[0].size();
  const std::size_t replicates = count / parameters[0].size();
  for (std::size_t i = model.globals(); i < parameters.size(); ++i) {
    Series& repeated = series.emplace_back(count);
    for (std::size_t row = 0; row < count / kChains; ++row)
      std::copy_n(&parameters[i][row / replicates * kChains], kChains, &repeated[row * kChains]);
  }
  return series;
}

}  // namespace

Population::Population(const PopulationModel& model, const std::vector<Series>& parameters,
                       std::size_t draw, std::span<const std::size_t> order) {
  METABENEFIT_ASSERT(model.predicted_logits() <= kMostLogits && draw < parameters[0].size());
  const auto own = [&](std::size_t k) { return order.empty() ? k : order[k]; };
  std::array<double, kMostLogits> sd{};
  for (std::size_t k = 0; k < model.logits; ++k) {
    mean[k] = parameters[PopulationModel::mean_at(own(k))][draw];
    double rest = parameters[model.variance_at(own(k))][draw];
    sd[k] = std::sqrt(rest);
    for (std::size_t m = 0; m < k; ++m) {
      const std::size_t pair =
          model.correlation_at(std::max(own(k), own(m)), std::min(own(k), own(m)));
      double entry = parameters[pair][draw] * sd[k] * sd[m];
      for (std::size_t i = 0; i < m; ++i) entry -= factor[k][i] * factor[m][i];
      factor[k][m] = entry / factor[m][m];
      rest -= factor[k][m] * factor[k][m];
    }
    factor[k][k] = std::sqrt(std::max(rest, 1e-16 * sd[k] * sd[k]));
  }
  if (!model.lacks_prevalence) return;
  for (std::size_t k = model.logits; k > 0; --k) {
    mean[k] = mean[k - 1];
    factor[k][0] = 0;
    std::copy_n(factor[k - 1].begin(), k, factor[k].begin() + 1);
  }
  constexpr double kVagueSd = 5;
  mean[0] = 0;
  factor[0][0] = kVagueSd;
}

double tail_scale(const PopulationModel& model, ScalarRandom& random, std::size_t known,
                  double distance) {
  if (!model.heavy_tails) return 1;
  return std::sqrt((kTailDf + distance) / chi_square(kTailDf + static_cast<int>(known), random));
}

// The trapezoidal rule in the logarithm of the chi-square, where its density is smooth.
numeric::Quadrature tail_scales(const PopulationModel& model) {
  if (!model.heavy_tails) return {{1}, {1}};
  numeric::Quadrature rule;
  double total = 0;
  for (int step = -3; step <= 3; ++step) {
    const double chi = std::exp(step);
    rule.nodes.push_back(std::sqrt(kTailDf / chi));
    rule.weights.push_back(std::pow(chi, kTailDf / 2.0) * std::exp(-chi / 2));
    total += rule.weights.back();
  }
  for (double& weight : rule.weights) weight /= total;
  return rule;
}

std::vector<Series> typical_logits(const PopulationModel& model,
                                   const std::vector<Series>& parameters,
                                   std::optional<double> first_logit) {
  if (!first_logit && !model.lacks_prevalence) {
    return with_own_parameters(
        model, parameters,
        {parameters.begin(), parameters.begin() + static_cast<std::ptrdiff_t>(model.logits)});
  }
  std::vector<Series> series(model.predicted_logits(), Series(parameters[0].size()));
  deviations_to_logits(model, parameters, first_logit, series);
  return with_own_parameters(model, parameters, std::move(series));
}

std::vector<Series> new_logits(const PopulationModel& model, const std::vector<Series>& parameters,
                               std::optional<double> first_logit, std::size_t fewest,
                               numeric::RandomStream random) {
  const std::size_t replicates = (fewest + parameters[0].size() - 1) / parameters[0].size();
  std::vector<Series> series(model.predicted_logits());
  for (Series& deviations : series) {
    deviations.resize(parameters[0].size() * replicates);
    random.fill_normal(deviations);
  }
  ScalarRandom tails(random);
  deviations_to_logits(model, parameters, first_logit, series,
                       model.heavy_tails ? &tails : nullptr);
  return with_own_parameters(model, parameters, std::move(series));
}

Series thinned(const Series& all, std::size_t fewest) {
  const std::size_t stride = std::max<std::size_t>(all.size() / fewest, 1) * kChains;
  Series kept;
  kept.reserve(all.size() / stride * kChains + kChains);
  for (std::size_t at = 0; at < all.size(); at += stride)
    kept.insert(kept.end(), &all[at], &all[at] + kChains);
  return kept;
}

std::vector<Series> thinned(const std::vector<Series>& parameters, std::size_t fewest) {
  std::vector<Series> kept;
  kept.reserve(parameters.size());
  for (const Series& all : parameters) kept.push_back(thinned(all, fewest));
  return kept;
}

}  // namespace metabenefit::model
