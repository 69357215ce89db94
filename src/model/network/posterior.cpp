#include "model/network/posterior.hpp"

#include <cmath>
#include <numeric>

namespace metabenefit::model::network {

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
  guess_covariance();
  guess_departures();
}

void NetworkPosterior::guess_covariance() {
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
  for (const mcmc::Guess& guess : covariance_.prepare(effects, population.part(all)))
    guesses_.push_back(guess);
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
  const double all_rows = std::accumulate(rows_.begin(), rows_.end(), 0.0);
  for (std::size_t test = 0; test < model_->tests.size(); ++test) {
    for (std::size_t margin = 1; margin < kMargins; ++margin) {
      const double information = 2 * rough_[margin].own_information * rows_[test] / all_rows;
      guesses_.push_back(
          {0, 1 / std::sqrt(1 + 1 / tests + kSpreadOfSds * kSpreadOfSds * information)});
    }
  }
}

}  // namespace metabenefit::model::network
