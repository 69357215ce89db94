#include <hwy/highway.h>

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "analyses/cutoffs/curves.hpp"
#include "model/density.hpp"
#include "model/examples/kernels.hpp"
#include "model/network/posterior.hpp"
#include "numeric/random.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using model::kernel::ModelStructure;
using model::kernel::ScalarParameter;
using model::observation::Binomials;
using numeric::kBatch;

namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Small and huge studies, zero cells, fractional counts and an empty group, with every family of
// prior in turn.
model::Model random_model(std::size_t logits, std::size_t covariates, int flavour) {
  std::mt19937 random(static_cast<unsigned>(flavour));
  model::Model model;
  model.logits = logits;
  model.names.assign(logits, "logit");
  for (std::size_t c = 0; c < covariates; ++c)
    model.covariates.push_back({"x", {}, 2.5 - 1.5 * static_cast<double>(c)});
  for (const unsigned trials : {21U, 0U, 5U, 70'000U, 300U}) {
    for (std::size_t k = 0; k < logits; ++k) {
      const double size = trials == 0 && k > 0 ? 40 : trials;
      const auto tenths = static_cast<double>(1 + random() % 9);
      model.counts.push_back({trials == 5 ? 5 : size * tenths / 10, size});
    }
    for (model::kernel::Regressor& covariate : model.covariates)
      covariate.values.push_back(static_cast<double>(random() % 100) / 50 - 1);
  }
  const std::vector<Distribution> means{
      {Family::normal, 0.5, 2}, {Family::logistic}, {Family::uniform, -2, 3}};
  const std::vector<Distribution> variances{{Family::halfnormal, 0, 2},
                                            {Family::lognormal, -0.5, 0.6},
                                            {Family::uniform, 0.1, 3},
                                            {Family::normal, 1, 1}};
  const std::vector<Distribution> correlations{
      {Family::uniform, -0.9, 0.6}, {Family::fisher, -0.2, 0.5}, {Family::normal, 0.1, 0.4}};
  for (std::size_t k = 0; k < logits; ++k) {
    model.prior.means.push_back(means[(k + flavour) % 3]);
    model.prior.variances.push_back(variances[(k + flavour) % 4]);
  }
  for (std::size_t i = 0; i < model::covariance::pair_index(logits, 0); ++i) {
    model.prior.correlations.push_back(correlations[(i + flavour) % 3]);
  }
  model.prior.wishart = flavour == 3;
  model.heavy_tails = flavour == 2;
  return model;
}

struct Evaluated {
  double density;
  VectorXd gradient;
  VectorXd natural;  ///< The parameters, then the effects.
};

Evaluated evaluate_at(const mcmc::Target& target, const VectorXd& point, Eigen::Index lane = 5) {
  const MatrixXd batch = VectorXd::Ones(kBatch) * point.transpose();
  MatrixXd gradient = batch;
  MatrixXd natural = batch;
  std::array<double, kBatch> density{};
  target.evaluate(batch.data(), {gradient.data(), density.data(), natural.data(),
                                 natural.data() + target.globals() * kBatch});
  MatrixXd gradient_alone = batch;
  target.evaluate(batch.data(), {gradient_alone.data()});
  EXPECT_TRUE(gradient_alone.isApprox(gradient, 1e-10));
  return {density[lane], gradient.row(lane), natural.row(lane)};
}

VectorXd random_point(const mcmc::Target& target, std::uint64_t seed) {
  std::vector<double> values(target.dimension() * kBatch);
  numeric::RandomStream(seed, numeric::Purpose::chains).fill_normal(values);
  VectorXd point(target.dimension());
  for (std::size_t i = 0; i < target.dimension(); ++i) {
    const mcmc::Guess guess = i < target.globals() ? target.guesses()[i] : mcmc::Guess();
    point[i] = guess.centre + 0.6 * guess.scale * values[i];
  }
  return point;
}

double log_prior(const Distribution& prior, double x) {
  const auto normal = [&](double y) { return -std::pow((y - prior.a) / prior.b, 2) / 2; };
  if (prior.family == Family::lognormal) return normal(std::log(x)) - std::log(x);
  if (prior.family == Family::fisher) return normal(std::atanh(x)) - std::log(1 - x * x);
  if (prior.family == Family::logistic) return -x - 2 * std::log1p(std::exp(-x));
  if (prior.family == Family::uniform) return x > prior.a && x < prior.b ? 0 : -INFINITY;
  return normal(x);
}

double log_prior(const ScalarParameter& prior, double x) {
  using Law = ScalarParameter::Law;
  if (prior.law == Law::beta) return (prior.a - 1) * std::log(x) + (prior.b - 1) * std::log1p(-x);
  return log_prior({prior.law == Law::uniform ? Family::uniform : Family::normal, prior.a, prior.b},
                   x);
}

// Each observation and covariance, straight from its definition.

double log_likelihood(const Binomials& data, const model::kernel::SettingPlace& place,
                      const VectorXd& logits, const VectorXd& /*parameters*/) {
  double total = 0;
  for (Eigen::Index k = 0; k < logits.size(); ++k) {
    const model::observation::Binomial& count = data.counts()[place.first + k];
    total += count.successes * logits[k] - count.trials * std::log1p(std::exp(logits[k]));
  }
  return total;
}

double log_likelihood(const Grades& data, const model::kernel::SettingPlace& place,
                      const VectorXd& effects, const VectorXd& parameters) {
  const std::array chances = grade_chances(effects[0], effects[1], parameters[0], parameters[1]);
  double total = 0;
  for (std::size_t g = 0; g < 4; ++g) total += data.counts[place.index][g] * std::log(chances[g]);
  return total;
}

double log_likelihood(const model::observation::Apparent& data,
                      const model::kernel::SettingPlace& place, const VectorXd& logits,
                      const VectorXd& own) {
  const auto first = static_cast<Eigen::Index>(2 * data.references().kinds[place.index]);
  const VectorXd rates = 1 / (1 + (-logits).array().exp());
  const auto [p, se, sp, s, c] =
      std::array{rates[0], rates[1], rates[2], own[first], own[first + 1]};
  const double e =
      own.tail(1)[0] * (p * (std::min(se, s) - se * s) + (1 - p) * (std::min(sp, c) - sp * c));
  const double positive = p * s + (1 - p) * (1 - c);
  const std::array apparent{positive, (p * se * s + (1 - p) * (1 - sp) * (1 - c) + e) / positive,
                            (p * (1 - se) * (1 - s) + (1 - p) * sp * c + e) / (1 - positive)};
  double total = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const auto [successes, trials] = data.settings()[place.index].binomials[k];
    total += successes * std::log(apparent[k]) + (trials - successes) * std::log1p(-apparent[k]);
  }
  return total;
}

// The cut-offs of a group that remain as knots cut its patients into the same cells as all did.
double log_likelihood(const analyses::cutoffs::Curves& data,
                      const model::kernel::SettingPlace& place, const VectorXd& effects,
                      const VectorXd& lambdas) {
  const auto& [prevalence, groups] = data.settings()[place.index];
  const VectorXd x = effects.tail(4);
  double total =
      prevalence.successes * effects[0] - prevalence.trials * std::log1p(std::exp(effects[0]));
  for (Eigen::Index g = 0; g < 2; ++g) {
    double above = 1;
    for (std::size_t i = groups[g].first; i < groups[g].end; ++i) {
      const auto [w, before, after] = data.knots()[i];
      const double h = std::expm1(lambdas[g] * w) / lambdas[g];
      const double positive = 1 / (1 + std::exp((g == 0 ? -x[0] : x[1]) + std::exp(x[2 + g]) * h));
      total += before * std::log(above - positive) +
               (i + 1 == groups[g].end ? after * std::log(positive) : 0);
      above = positive;
    }
  }
  return total;
}

// Sets omega, which comes with its size, and returns the log prior.
double fill_covariance(const model::covariance::Unstructured& covariance, const VectorXd& own,
                       MatrixXd& omega) {
  const model::covariance::CovariancePrior& prior = covariance.prior();
  const Eigen::Index size = omega.rows();
  double total = 0;
  for (Eigen::Index k = 0; k < size; ++k) {
    omega(k, k) = own[k];
    if (prior.wishart) {
      total += static_cast<double>(size - 1) / 2 * std::log(own[k]);
    } else if (prior.is_on_sd(k)) {
      total += log_prior(prior.variances[k], std::sqrt(own[k])) - std::log(own[k]) / 2;
    } else {
      total += log_prior(prior.variances[k], own[k]);
    }
    for (Eigen::Index m = 0; m < k; ++m) {
      const double rho = own[size + static_cast<Eigen::Index>(model::covariance::pair_index(k, m))];
      omega(k, m) = omega(m, k) = rho * std::sqrt(own[k] * own[m]);
      if (!prior.wishart)
        total += log_prior(prior.correlations[model::covariance::pair_index(k, m)], rho);
    }
  }
  if (!prior.wishart) return total;
  return total - (static_cast<double>(2 * size + 1) * std::log(omega.determinant()) +
                  0.1 * omega.inverse().trace()) /
                     2;
}

double fill_covariance(const Linked& covariance, const VectorXd& own, MatrixXd& omega) {
  MatrixXd shared(2, 2);
  const double total = fill_covariance(covariance.shared, own, shared);
  omega = shared.replicate(omega.rows() / 2, omega.rows() / 2);
  for (Eigen::Index k = 0; k < omega.rows(); ++k) omega(k, k) += std::pow(own[3 + k % 2], 2);
  return total + log_prior(covariance.departures[0], own[3]) +
         log_prior(covariance.departures[1], own[4]);
}

// The posterior on the natural scale.
template <class O, class C>
double textbook_density(const ModelStructure& structure, const O& observation, const C& covariance,
                        const VectorXd& natural) {
  Eigen::Index read = 0;
  const auto take = [&](std::size_t count) -> VectorXd {
    read += static_cast<Eigen::Index>(count);
    return natural.head(read).tail(count);
  };
  const VectorXd mean = take(structure.effects.size());
  MatrixXd omega(mean.size(), mean.size());
  double total = fill_covariance(covariance, take(covariance.names().size()), omega);
  for (Eigen::Index k = 0; k < mean.size(); ++k) {
    double intercept = mean[k];
    if (k > 0 && structure.effects[k].on_intercept)
      intercept -= omega.topLeftCorner(k, k).llt().solve(omega.col(k).head(k)).dot(mean.head(k));
    total += log_prior(structure.effects[k].prior, intercept);
  }
  std::vector<VectorXd> slopes;
  for (const model::kernel::Regressor& covariate : structure.covariates)
    total -=
        slopes.emplace_back(take(mean.size())).squaredNorm() / std::pow(covariate.slope_sd, 2) / 2;
  VectorXd parameters(observation.parameters().size());
  for (Eigen::Index i = 0; i < parameters.size(); ++i) {
    const ScalarParameter& own = observation.parameters()[i];
    parameters[i] = own.is_free() ? take(1)[0] : own.a;
    if (own.is_free()) total += log_prior(own, parameters[i]);
  }
  structure.for_each_setting([&](const model::kernel::SettingPlace& place,
                                 const model::kernel::SettingGroup& group) {
    VectorXd expected = mean;
    for (std::size_t c = 0; c < slopes.size(); ++c) {
      const std::size_t reach = std::min(structure.covariates[c].reach, structure.effects.size());
      expected.head(reach) += structure.covariates[c].values[place.index] * slopes[c].head(reach);
    }
    const VectorXd effects = take(place.size);
    const VectorXd distance = effects - expected(group.effects);
    const MatrixXd part = omega(group.effects, group.effects);
    const double squared = distance.dot(part.inverse() * distance);
    const double tails = static_cast<double>(4 + place.size) * std::log1p(squared / 4);
    total += log_likelihood(observation, place, effects, parameters) -
             (std::log(part.determinant()) + (structure.heavy_tails ? tails : squared)) / 2;
  });
  return total;
}

// The one check for every model. The Jacobian comes from finite differences too, so a dropped term
// of it cannot hide.
void expect_exact_density(const mcmc::Target& target,
                          const std::function<double(const VectorXd&)>& textbook) {
  constexpr double kStep = 1e-5;
  std::vector<double> constants;
  for (const std::uint64_t seed : {1, 2, 3}) {
    const VectorXd point = random_point(target, seed);
    const Evaluated here = evaluate_at(target, point);
    MatrixXd jacobian(point.size(), point.size());
    for (Eigen::Index i = 0; i < point.size(); ++i) {
      const VectorXd step = kStep * VectorXd::Unit(point.size(), i);
      const Evaluated above = evaluate_at(target, point + step);
      const Evaluated below = evaluate_at(target, point - step);
      EXPECT_NEAR(here.gradient[i], (above.density - below.density) / (2 * kStep),
                  3e-5 * (1 + std::abs(here.gradient[i])))
          << "coordinate " << i;
      jacobian.col(i) = (above.natural - below.natural) / (2 * kStep);
    }
    constants.push_back(here.density - textbook(here.natural) -
                        std::log(std::abs(jacobian.determinant())));
    EXPECT_NEAR(constants.back(), constants.front(), 1e-5);
  }
}

template <class O, class C>
void expect_exact_density(const ModelStructure& structure, const O& observation,
                          const C& covariance, const model::kernel::ModelKernel<O, C>& kernel) {
  expect_exact_density(model::kernel::PosteriorOf(structure, observation, covariance, kernel),
                       [&](const VectorXd& natural) {
                         return textbook_density(structure, observation, covariance, natural);
                       });
}

double textbook_network_prior(const model::network::NetworkModel& network, const VectorXd& x,
                              const MatrixXd& shared) {
  const std::size_t first = network.first_margin();
  double total = -x.segment(network.departures_at(), 2).squaredNorm() / 2;
  for (std::size_t margin = first; margin < 3; ++margin) {
    const auto tests = static_cast<Eigen::Index>(network.tests_in(margin));
    const auto k = static_cast<Eigen::Index>(margin - first);
    for (Eigen::Index test = 0; test < tests; ++test) {
      VectorXd means(k + 1);
      for (Eigen::Index m = 0; m <= k; ++m) means[m] = x[network.mean_at(m + first, test)];
      if (network.on_intercept[margin])
        means[k] -=
            shared.topLeftCorner(k, k).llt().solve(shared.col(k).head(k)).dot(means.head(k));
      total += log_prior(network.shared.prior.means[k], means[k]);
      if (margin > 0)
        total +=
            log_prior({Family::lognormal, std::log(x[network.departures_at() + margin - 1]), 0.4},
                      x[network.sd_at(margin, test)]);
    }
    for (std::size_t term = 0; term < network.terms_in(margin); ++term) {
      const auto [name, sd, own] = network.terms[term];
      const MatrixXd spread = MatrixXd::Constant(tests, tests, sd * sd - own * own) +
                              own * own * MatrixXd::Identity(tests, tests);
      const VectorXd slopes = x.segment(network.slope_at(term, margin, 0), tests);
      total -= slopes.dot(spread.inverse() * slopes) / 2;
    }
  }
  return total;
}

double textbook_network(const model::network::NetworkModel& network, const VectorXd& x) {
  const auto size = static_cast<Eigen::Index>(network.shared.logits);
  MatrixXd shared(size, size);
  double total = fill_covariance(network.shared.covariance(),
                                 x.tail(x.size() - network.covariance_at()), shared);
  total += textbook_network_prior(network, x, shared);
  const auto residual = [&](double logit, std::size_t margin, std::size_t test, const auto& count,
                            const std::vector<double>& terms) {
    total += count.successes * logit - count.trials * std::log1p(std::exp(logit));
    for (std::size_t term = 0; term < terms.size(); ++term)
      logit -= terms[term] * x[network.slope_at(term, margin, test)];
    return logit - x[network.mean_at(margin, test)];
  };
  auto at = static_cast<Eigen::Index>(network.globals());
  for (const model::network::Setting& setting : network.settings) {
    VectorXd d = x.segment(at, network.effects_of(setting));
    at += d.size();
    MatrixXd omega = MatrixXd::Zero(d.size(), d.size());
    omega.topLeftCorner(size, size) = shared;
    if (size == 3) d[0] = residual(d[0], 0, 0, setting.prevalence, setting.terms);
    Eigen::Index i = size;
    for (const model::network::Row& row : setting.rows) {
      for (Eigen::Index k = 0; k < 2; ++k) {
        d[i + k] = residual(d[i + k], 1 + k, row.test, row.counts[k], row.terms) - d[size - 2 + k];
        omega(i + k, i + k) = std::pow(x[network.sd_at(1 + k, row.test)], 2);
      }
      omega(i, i + 1) = omega(i + 1, i) =
          x[network.departures_at() + 2] * std::sqrt(omega(i, i) * omega(i + 1, i + 1));
      i += 2;
    }
    const double squared = d.dot(omega.inverse() * d);
    const double tails = static_cast<double>(4 + d.size()) * std::log1p(squared / 4);
    total -= (std::log(omega.determinant()) + (network.shared.heavy_tails ? tails : squared)) / 2;
  }
  return total;
}

class NetworkDensity : public ::testing::TestWithParam<std::array<int, 4>> {};

TEST_P(NetworkDensity, IsExact) {
  const auto [logits, terms, flavour, is_sparse] = GetParam();
  const model::Model counts = random_model(7, 0, flavour);
  model::network::NetworkModel network{.tests = {"A", "B", "C"},
                                       .shared = random_model(logits, 0, flavour)};
  network.shared.lacks_prevalence = logits == 2;
  std::vector<std::vector<std::size_t>> designs{{0, 1, 2}, {0, 2}, {1}, {0, 1}, {0}};
  if (is_sparse != 0) {
    designs = {{2}, {0, 2}, {1}, {1}, {0}, {0}, {1}, {0}, {2}, {0}};
    model::ModelPrior& prior = network.shared.prior;
    prior.means.assign(logits, {Family::normal, 0.5, 30});
    prior.variances.assign(logits, {Family::halfnormal, 0, 2});
    prior.correlations.assign(3, {Family::fisher, -0.2, 0.5});
    if (logits == 3) prior.correlations[0] = {Family::uniform, -0.8, 0.8};
  }
  for (int k = 1; k < logits; ++k)
    network.on_intercept[k + 3 - logits] = network.shared.prior.is_on_intercept(k);
  if (terms > 0) network.terms = {{"age"}, {"design", 1, 0.5}};
  network.prevalence_terms = terms / 2;
  double value = 0;
  const auto values = [&](std::size_t count) {
    std::vector<double> all(count);
    for (double& x : all) x = std::sin(++value);
    return all;
  };
  for (const std::vector<std::size_t>& tests : designs) {
    const auto* own = &counts.counts[7 * (network.settings.size() % 5)];
    model::network::Setting& setting =
        network.settings.emplace_back(model::network::Setting{own[0], values(terms / 2)});
    for (const std::size_t test : tests)
      setting.rows.push_back({test, {own[1 + 2 * test], own[2 + 2 * test]}, values(terms)});
  }
  const model::network::NetworkPosterior posterior(network);
  EXPECT_EQ(posterior.sums_spreads(), is_sparse != 0 || network.shared.prior.wishart);
  expect_exact_density(posterior,
                       [&](const VectorXd& natural) { return textbook_network(network, natural); });
}

INSTANTIATE_TEST_SUITE_P(Shapes, NetworkDensity,
                         ::testing::ValuesIn(std::vector<std::array<int, 4>>{{3, 0, 0},
                                                                             {3, 2, 1},
                                                                             {3, 2, 2},
                                                                             {3, 0, 3},
                                                                             {2, 0, 2},
                                                                             {2, 2, 4},
                                                                             {3, 0, 0, 1},
                                                                             {3, 2, 2, 1},
                                                                             {3, 0, 3, 1},
                                                                             {2, 2, 0, 1},
                                                                             {2, 0, 3, 1}}));

class BinomialDensity : public ::testing::TestWithParam<std::array<int, 3>> {};

TEST_P(BinomialDensity, IsExact) {
  const auto [logits, covariates, flavour] = GetParam();
  const model::Model model = random_model(logits, covariates, flavour);
  expect_exact_density(model.structure(model.settings()), Binomials(model.counts),
                       model.covariance(), model::binomial_kernel(model.logits));
}

INSTANTIATE_TEST_SUITE_P(Shapes, BinomialDensity,
                         ::testing::ValuesIn(std::vector<std::array<int, 3>>{{3, 0, 0},
                                                                             {3, 0, 1},
                                                                             {3, 0, 2},
                                                                             {3, 0, 3},
                                                                             {3, 2, 4},
                                                                             {1, 0, 0},
                                                                             {1, 0, 3},
                                                                             {2, 1, 1},
                                                                             {5, 1, 0},
                                                                             {5, 0, 3},
                                                                             {7, 0, 1}}));

// Cohorts from tiny to large, a case-control study, one with a single group, and weighted counts.
TEST(ApparentDensity, IsExactAsItsStandInsMove) {
  using Law = ScalarParameter::Law;
  const std::vector<model::observation::Binomial> counts{
      {3, 8},   {3, 3}, {5, 5},   {2400, 9000}, {1700, 2400}, {5500, 6600}, {0, 0},      {40, 50},
      {41, 60}, {0, 0}, {12, 20}, {0, 0},       {20.5, 90.2}, {14.1, 18.3}, {60.7, 71.9}};
  for (const int flavour : {1, 2}) {
    model::Model model = random_model(3, flavour - 1, flavour);
    const ScalarParameter fixed{"fixed", Law::fixed, 0.95};
    const ScalarParameter range{"range", Law::uniform, 0.8, 1};
    for (const std::vector<ScalarParameter>& own : std::vector<std::vector<ScalarParameter>>{
             {range, range, fixed, {"counts", Law::beta, 46, 6}, {"d", Law::fixed, 0}},
             {range, fixed, range, range, {"d", Law::uniform, 0, 0.5}},
             {fixed, fixed, fixed, fixed, {"d", Law::fixed, 0.25}}}) {
      expect_exact_density(model.structure(5),
                           model::observation::Apparent(counts, {own, {0, 1, 0, 1, 0}}),
                           model.covariance(), model::observation::apparent_kernel());
    }
  }
}

Grades awkward_grades() {
  Grades grades;
  grades.counts = {
      {10, 14, 9, 7}, {0, 0, 0, 6}, {0, 0, 0, 0}, {9000, 21'000, 12'000, 18'000}, {30, 0, 0, 25.5}};
  return grades;
}

TEST(GradedDensity, IsExactUnderEveryLawOfItsParameters) {
  using Law = ScalarParameter::Law;
  model::PopulationModel population = graded_population();
  population.covariates = {{"x", {0.3, -1, 0.5, 1, 0}}};
  Grades grades = awkward_grades();
  for (const auto& own : std::vector<std::array<ScalarParameter, 2>>{
           grades.own,
           {{{"middle", Law::normal, 0.1, 0.1}, {"stray", Law::halfnormal, 0, 0.1}}},
           {{{"middle", Law::fixed, 0.2}, {"stray", Law::uniform, 0.01, 0.2}}},
           {{{"middle", Law::fixed, 0.2}, {"stray", Law::fixed, 0}}}}) {
    grades.own = own;
    expect_exact_density(population.structure(5), grades, population.covariance(),
                         example_kernels().graded);
  }
}

TEST(LinkedDensity, IsExactWithGroupsCovariatesAndHeavyTails) {
  ModelStructure structure = linked_structure(3, {{0}, {0}, {0}, {0, 2}, {0, 1, 2}, {1}});
  std::vector<model::observation::Binomial> counts = random_model(4, 0, 1).counts;
  counts.resize(structure.total_effects());
  expect_exact_density(structure, Binomials(counts), Linked(), example_kernels().linked);
  structure.covariates = {{"x", {0.3, -1, 0.5, 1, 0, 2}}};
  structure.heavy_tails = true;
  expect_exact_density(structure, Binomials(counts), Linked(), example_kernels().linked);
}

TEST(LinkedDensity, IsExactWhereOneSettingHasThirtyTests) {
  std::vector<std::size_t> all(kMostLinkedTests);
  std::iota(all.begin(), all.end(), 0);
  const ModelStructure structure = linked_structure(all.size(), {{3, 29}, all});
  std::vector<model::observation::Binomial> counts;
  for (std::size_t i = 0; i < structure.total_effects(); ++i)
    counts.push_back({static_cast<double>(i % 21), 20});
  expect_exact_density(structure, Binomials(counts), Linked(), example_kernels().linked);
}

TEST(LinkedDensity, IsExactWithDenseStandIns) {
  expect_exact_density(linked_structure(2, {{0}, {0}, {1}, {1}, {1}}), awkward_grades(), Linked(),
                       example_kernels().both);
}

// A giant study with one cut-off, empty cells, a gap with nobody in it, and a study of one group.
analyses::cutoffs::Curves awkward_curves(bool with_prevalence) {
  using Groups = std::array<analyses::cutoffs::GroupCounts, 2>;
  analyses::cutoffs::Curves curves;
  for (const Groups& groups : std::vector<Groups>{
           {{{3000, {{1.2, 1100}}}, {9000, {{1.2, 200}}}}},
           {{{40, {{-1.5, 40}, {-0.5, 33}, {0, 33}, {0.3, 33}, {1, 12}}},
             {90, {{-1.5, 80}, {-0.5, 41}, {0, 20}, {0.3, 9}, {1, 0}}}}},
           {{{5, {{0, 5}, {0.5, 0}}}, {7, {{0, 0}, {0.5, 0}}}}},
           {{{60, {{-1, 55}, {1, 20}}}, {0, {{-1, 0}, {1, 0}}}}},
           {{{200, {{-0.7, 180}, {0.1, 140}}}, {500, {{-0.7, 260}, {0.1, 100}}}}}}) {
    const bool informs = with_prevalence && groups[1].size > 0;
    curves.add({informs ? groups[0].size : 0, informs ? groups[0].size + groups[1].size : 0},
               groups);
  }
  return curves;
}

TEST(CurveDensity, IsExactAlongItsBentCoordinates) {
  for (const bool with_prevalence : {true, false}) {
    for (const int flavour : {0, 2, 3}) {
      const std::size_t effects = with_prevalence ? 5 : 4;
      model::PopulationModel population = random_model(effects, flavour == 0 ? 0 : 1, flavour);
      population.prior.product_normal = false;
      population.prior.means.assign(effects, {Family::normal, 0, 1.5});
      population.prior.variances.assign(effects, {Family::halfnormal, 0, 0.5});
      population.prior.on_sd.assign(effects, true);
      for (model::kernel::Regressor& covariate : population.covariates)
        covariate.reach = effects - 2;
      expect_exact_density(population.structure(5), awkward_curves(with_prevalence),
                           population.covariance(), analyses::cutoffs::curves_kernel(effects));
    }
  }
}

// Other builds have one set of instructions.
#if HWY_ARCH_X86 && !defined(HWY_COMPILE_ONLY_STATIC)
TEST(VectorTargets, AllGiveTheSameDensityAndRandomNumbers) {
  const auto target = random_model(3, 1, 0).posterior();
  const VectorXd point = random_point(target, 1);
  const Evaluated best = evaluate_at(target, point);
  const std::int64_t supported = hwy::SupportedTargets();
  std::map<std::string, int> tried;
  for (const std::int64_t instructions :
       std::vector<std::int64_t>{HWY_STATIC_TARGET, HWY_SSE4, HWY_AVX2, HWY_AVX3, HWY_NEON}) {
    if ((instructions & supported) == 0) continue;
    hwy::SetSupportedTargetsForTest(instructions);
    hwy::GetChosenTarget().Update(instructions);
    ++tried[vector_target()];
    EXPECT_TRUE(random_point(target, 1).isApprox(point, 1e-13)) << vector_target();
    for (const Eigen::Index lane : {0, 7}) {
      const Evaluated other = evaluate_at(random_model(3, 1, 0).posterior(), point, lane);
      EXPECT_NEAR(other.density, best.density, 1e-8) << vector_target();
      EXPECT_TRUE(other.gradient.isApprox(best.gradient, 1e-10)) << vector_target();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GE(tried.size(), 2U);
}
#endif

}  // namespace
}  // namespace metabenefit::testing
