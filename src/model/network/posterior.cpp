#include "model/network/posterior.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace metabenefit::model::network {
namespace {

// The summed coordinates keep only the bounds of the built-in priors.
bool suits_sums(const covariance::Unstructured& shared) {
  const covariance::CovariancePrior& prior = shared.prior();
  if (prior.wishart) return true;
  for (std::size_t row = 0; row < shared.size(); ++row) {
    if (prior.variances[row].family != Family::halfnormal || prior.is_on_sd(row)) return false;
    for (std::size_t column = 0; column < row; ++column) {
      const Distribution bounds = prior.correlation_bounds(row, column);
      const bool is_with_prevalence = column + 2 < shared.size();
      if (bounds.a != -bounds.b || (bounds.b < 1 && !is_with_prevalence)) return false;
    }
  }
  return shared.narrowing().empty();
}

}  // namespace

NetworkPosterior::NetworkPosterior(const NetworkModel& model)
    : model_(&model),
      covariance_(model.shared.covariance()),
      names_(model.parameter_names()),
      rows_(model.tests.size()) {
  model.ensure_consistent();
  for (const Setting& setting : model.settings) {
    effects_ += model.effects_of(setting);
    for (const Row& row : setting.rows) ++rows_[row.test];
  }
  for (std::size_t margin = model.first_margin(); margin < kMargins; ++margin) {
    rough_[margin] = fit_roughly(model, margin);
    guesses_.insert(guesses_.end(), rough_[margin].guesses.begin(), rough_[margin].guesses.end());
  }
  all_rows_ = std::accumulate(rows_.begin(), rows_.end(), 0.0);
  const kernel::RoughPopulation shared = guess_covariance();
  guess_departures();
  sums_spreads_ = suits_sums(covariance_);
  if (sums_spreads_) guess_summed_spreads(shared);
}

kernel::RoughPopulation NetworkPosterior::guess_covariance() {
  const std::span<const RoughMargin> margins = std::span(rough_).subspan(model_->first_margin());
  const auto settings = static_cast<double>(model_->settings.size());
  kernel::RoughPopulation population;
  std::vector<kernel::VaryingEffect> effects;
  std::vector<std::size_t> all;
  for (const RoughMargin& own : margins) {
    const std::size_t k = all.emplace_back(effects.size());
    effects.push_back(
        {"", model_->shared.prior.means[k], model_->on_intercept[k + model_->first_margin()]});
    population.means.push_back(own.mean);
    population.errors.push_back(std::sqrt(own.shared_variance / (own.shared_information + 0.5)));
    population.informative.push_back(own.shared_information);
    for (const RoughMargin& other : margins) {
      const double product =
          std::inner_product(own.effects.begin(), own.effects.end(), other.effects.begin(), 0.0);
      population.covariance.push_back(&own == &other ? own.shared_variance
                                                     : product / (settings + 2));
    }
  }
  population = population.part(all);
  for (const mcmc::Guess& guess : covariance_.prepare(effects, population))
    guesses_.push_back(guess);
  return population;
}

void NetworkPosterior::guess_departures() {
  const auto tests = static_cast<double>(model_->tests.size());
  for (std::size_t margin = 1; margin < kMargins; ++margin) {
    const RoughMargin& own = rough_[margin];
    guesses_.push_back(kernel::guess_positive(std::sqrt(own.own_variance),
                                              1 / std::sqrt(2 * own.own_information + 4)));
  }
  const double pairs = std::sqrt(rough_[1].own_information * rough_[2].own_information);
  guesses_.push_back({0, 2 / std::sqrt(pairs + 4)});
  for (std::size_t test = 0; test < model_->tests.size(); ++test) {
    for (std::size_t margin = 1; margin < kMargins; ++margin) {
      const double information = 2 * rough_[margin].own_information * share_of(test);
      guesses_.push_back(
          {0, 1 / std::sqrt(1 + 1 / tests + kSpreadOfSds * kSpreadOfSds * information)});
    }
  }
}

void NetworkPosterior::guess_summed_spreads(const kernel::RoughPopulation& shared) {
  const std::size_t size = model_->shared.logits;
  mcmc::Guess* const own = &guesses_[model_->covariance_at()];
  if (size == kMargins)
    own[0] = kernel::guess_positive(shared.factor[0], 1 / std::sqrt(2 * shared.informative[0] + 4));
  double by_prevalence = 1;
  double sds = 1;
  for (std::size_t k = 0; k < 2; ++k) {
    const RoughMargin& margin = rough_[1 + k];
    const double loading = size == kMargins ? shared.factor[1 + k] : 0;
    const double residual = margin.shared_variance - loading * loading;
    const double whole = std::sqrt(residual + margin.own_variance);
    const double information = margin.shared_information + margin.own_information;
    own[size - 2 + k] = kernel::guess_positive(whole, 1 / std::sqrt(2 * information + 4));
    if (size == kMargins) own[size + k] = {loading, whole / std::sqrt(information + 4)};
    guesses_[model_->departures_at() + k] = {covariance_.prior().wishart ? 1.0 : 0.0, 0.5};
    by_prevalence *= loading;
    sds *= whole;
  }
  guesses_[model_->departures_at() - 1] = guesses_[model_->departures_at() + 2] = {0, 0.7};
  guess_whole_correlation(by_prevalence, sds);
}

// By moments, from the settings that ran one test.
void NetworkPosterior::guess_whole_correlation(double by_prevalence, double sds) {
  double products = 0;
  double information = 1 / (sds * sds);
  for (std::size_t row = 0; const Setting& setting : model_->settings) {
    double product = 1;
    double weight = 1;
    for (const RoughMargin& margin : std::span(rough_).last<2>()) {
      const kernel::Site& site = margin.sites[row];
      const double share =
          1 / (1 + site.precision * (margin.shared_variance + margin.own_variance));
      product *= share * (site.shift - site.precision * margin.map.centre[setting.rows[0].test]);
      weight *= share * site.precision;
    }
    row += setting.rows.size();
    if (setting.rows.size() > 1) continue;
    products += product - weight * by_prevalence;
    information += weight;
  }
  // The Wishart prior takes the shared correlation near its bounds, where it follows its coordinate
  // less.
  const double slack = covariance_.prior().wishart ? 2.5 : 1;
  whole_correlation_ = {std::clamp(products / information / sds, -0.8, 0.8),
                        slack / (sds * std::sqrt(information))};
}

}  // namespace metabenefit::model::network
