#include "model/network/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/arrays.hpp"

namespace metabenefit::model::network {

using mcmc::Series;

NetworkPredictor::NetworkPredictor(const NetworkModel& model, const std::vector<Series>& parameters,
                                   std::span<const double> terms, std::size_t anchor)
    : model_(&model), parameters_(&parameters), anchor_(anchor) {
  for (std::size_t margin = model.first_margin(); margin < kMargins; ++margin) {
    for (std::size_t test = 0; test < model.tests_in(margin); ++test) {
      Series& mean = means_[margin].emplace_back(parameters[model.mean_at(margin, test)]);
      for (std::size_t term = 0; term < std::min(terms.size(), model.terms_in(margin)); ++term)
        numeric::add_scaled(mean, terms[term], parameters[model.slope_at(term, margin, test)],
                            mean);
    }
  }
  of_anchor_ = parameters_of(anchor);
  Series& numbers = of_anchor_.emplace_back(parameters[0].size());
  std::iota(numbers.begin(), numbers.end(), 0.0);
}

std::vector<Series> NetworkPredictor::parameters_of(std::size_t test) const {
  const PopulationModel& shared = model_->shared;
  const std::vector<Series>& all = *parameters_;
  std::vector<Series> own;
  for (std::size_t margin = model_->first_margin(); margin < kMargins; ++margin)
    own.push_back(mean(margin, test));
  for (std::size_t at = model_->covariance_at(); at < model_->departures_at(); ++at)
    own.push_back(all[at]);
  const std::size_t first = shared.logits - 2;
  for (std::size_t i = 0; i < own[0].size(); ++i) {
    // The shares of each logit's standard deviation that are shared, and the test's own.
    std::array<double, kMargins> kept{1, 1, 1};
    std::array<double, 2> added{};
    for (std::size_t k = 0; k < 2; ++k) {
      double& variance = own[shared.variance_at(first + k)][i];
      const double sd = all[model_->sd_at(1 + k, test)][i];
      kept[first + k] = std::sqrt(variance / (variance + sd * sd));
      variance += sd * sd;
      added[k] = sd / std::sqrt(variance);
    }
    for (std::size_t k = 1; k < shared.logits; ++k) {
      for (std::size_t m = 0; m < k; ++m) own[shared.correlation_at(k, m)][i] *= kept[k] * kept[m];
    }
    own[shared.correlation_at(first + 1, first)][i] +=
        all[model_->departures_at() + 2][i] * added[0] * added[1];
  }
  return own;
}

std::vector<std::vector<Series>> NetworkPredictor::typical(
    const std::vector<Series>& anchor) const {
  std::vector<std::vector<Series>> tests(model_->tests.size(),
                                         {anchor.begin(), anchor.begin() + kMargins});
  for (std::size_t test = 0; test < tests.size(); ++test) {
    for (std::size_t margin = 1; margin < kMargins; ++margin) {
      Series& logits = tests[test][margin];
      numeric::add_scaled(logits, -1, mean(margin, anchor_), logits);
      numeric::add_scaled(logits, 1, mean(margin, test), logits);
    }
  }
  return tests;
}

// The anchor's logits are its means plus Ly, and its departure is Fe, with y and e standard normal.
// With G the solution of LG = F in the two rows of accuracy, e given y is N(G'y, I - G'G).
NetworkPredictor::Shared NetworkPredictor::draw_shared(std::array<double, kMargins> logits,
                                                       std::size_t draw,
                                                       numeric::ScalarRandom& random) const {
  const Population population(model_->shared, of_anchor_, draw);
  const auto& l = population.factor;
  std::array<double, kMargins> y{};
  double distance = 0;
  for (std::size_t k = model_->first_margin(); k < kMargins; ++k) {
    y[k] = logits[k] -= population.mean[k];
    for (std::size_t m = 0; m < k; ++m) y[k] -= l[k][m] * y[m];
    y[k] /= l[k][k];
    distance += y[k] * y[k];
  }
  const double scale = tail_scale(model_->shared, random, model_->shared.logits, distance);

  const std::vector<Series>& all = *parameters_;
  const double rho = all[model_->departures_at() + 2][draw];
  const double second_sd = all[model_->sd_at(2, anchor_)][draw];
  const std::array f{all[model_->sd_at(1, anchor_)][draw], rho * second_sd,
                     std::sqrt(1 - rho * rho) * second_sd};
  const std::array g{f[0] / l[1][1], (f[1] - l[2][1] * f[0] / l[1][1]) / l[2][2], f[2] / l[2][2]};
  constexpr double kLeast = 1e-14;
  const double first_left = std::sqrt(std::max(1 - g[0] * g[0] - g[1] * g[1], kLeast));
  const double cross = -g[1] * g[2] / first_left;
  const double second_left = std::sqrt(std::max(1 - g[2] * g[2] - cross * cross, kLeast));
  const std::array noise{scale * random.normal(), scale * random.normal()};
  const std::array e{g[0] * y[1] + g[1] * y[2] + first_left * noise[0],
                     g[2] * y[2] + cross * noise[0] + second_left * noise[1]};
  return {{logits[1] - f[0] * e[0], logits[2] - f[1] * e[0] - f[2] * e[1]}, scale};
}

std::vector<std::vector<Series>> NetworkPredictor::around(const std::vector<Series>& anchor,
                                                          numeric::RandomStream random) const {
  const std::size_t count = anchor[0].size();
  const Series& rho = (*parameters_)[model_->departures_at() + 2];
  std::vector<std::size_t> draws(count);
  std::vector<Shared> shared;
  std::vector<double> unexplained;
  numeric::ScalarRandom scalars(random);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t draw = draws[i] = static_cast<std::size_t>(anchor.back()[i]);
    shared.push_back(draw_shared({anchor[0][i], anchor[1][i], anchor[2][i]}, draw, scalars));
    unexplained.push_back(std::sqrt(1 - rho[draw] * rho[draw]));
  }
  std::vector<std::vector<Series>> tests(model_->tests.size(),
                                         {anchor.begin(), anchor.begin() + kMargins});
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (test == anchor_) continue;
    std::vector<Series>& logits = tests[test];
    random.fill_normal(logits[1]);
    random.fill_normal(logits[2]);
    for (std::size_t i = 0; i < count; ++i)
      logits[2][i] = rho[draws[i]] * logits[1][i] + unexplained[i] * logits[2][i];
    for (std::size_t k = 0; k < 2; ++k) {
      const Series& means = mean(1 + k, test);
      const Series& sds = (*parameters_)[model_->sd_at(1 + k, test)];
      Series& own = logits[1 + k];
      for (std::size_t i = 0; i < count; ++i)
        own[i] = means[draws[i]] + shared[i].effects[k] + shared[i].scale * sds[draws[i]] * own[i];
    }
  }
  return tests;
}

}  // namespace metabenefit::model::network
