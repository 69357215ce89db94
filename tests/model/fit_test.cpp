#include "model/kernel/fit.hpp"

#include <cmath>
#include <stdexcept>

#include "mcmc/summary.hpp"
#include "model/density.hpp"
#include "model/examples/kernels.hpp"
#include "numeric/special.hpp"
#include "simulate.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using model::kernel::ModelFit;
using model::kernel::PosteriorOf;
using model::observation::Binomial;
using model::observation::Binomials;

namespace {

ModelFit fitted(const model::kernel::ModelPosterior& posterior,
                const model::kernel::FitRequest& request) {
  numeric::Runner runner({});
  numeric::Job job(runner, 1);
  return model::kernel::fit_model(posterior, request, job);
}

PosteriorOf<Grades, model::covariance::Unstructured> graded_posterior(const Grades& grades) {
  const model::PopulationModel population = graded_population();
  return {population.structure(grades.counts.size()), grades, population.covariance(),
          example_kernels().graded};
}

std::array<double, 4> cells_of(Record& row) {
  return {std::stod(row["a"]), std::stod(row["b"]), std::stod(row["c"]), std::stod(row["d"])};
}

Grades fixture_grades() {
  Grades grades;
  for (Record& row : fixture("seams-data.csv")) {
    if (row["case"] == "graded") grades.counts.push_back(cells_of(row));
  }
  return grades;
}

// The fixture lists every parameter, in the posterior's order.
void expect_as_jags(const std::string& name, const model::kernel::ModelPosterior& posterior) {
  constexpr double kEss = 20'000;
  const ModelFit fit = fitted(posterior, {.ess = kEss});
  ASSERT_TRUE(fit.diagnostics.converged) << fit.diagnostics.problem;
  std::size_t i = 0;
  for (Record& row : fixture("seams.csv")) {
    if (row["case"] != name) continue;
    const Parameter& ours = fit.parameters.at(i);
    EXPECT_EQ(ours.name, row["parameter"]);
    EXPECT_NEAR(ours.estimate.value, std::stod(row["mean"]),
                4 * std::hypot(ours.estimate.mcse, std::stod(row["mcse"])))
        << ours.name;
    EXPECT_GE(fit.diagnostics.parameters.at(i++).ess_bulk, kEss) << ours.name;
  }
  EXPECT_EQ(i, fit.parameters.size());
}

// The interval is about four standard deviations wide.
void expect_recovered(const ModelFit& fit, const std::vector<double>& truth) {
  ASSERT_TRUE(fit.diagnostics.converged) << fit.diagnostics.problem;
  ASSERT_EQ(fit.parameters.size(), truth.size());
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const Estimate& found = fit.parameters[i].estimate;
    EXPECT_NEAR(found.value, truth[i], 0.85 * (found.upper - found.lower))
        << fit.parameters[i].name;
    EXPECT_LT(found.upper - found.lower, 0.5) << fit.parameters[i].name;
  }
}

TEST(GradedModel, AgreesWithJags) { expect_as_jags("graded", graded_posterior(fixture_grades())); }

TEST(GradedModel, RecoversKnownTruthInFewSteps) {
  validation::Dice dice(1, 0);
  Grades grades;
  grades.counts.resize(150);
  for (std::array<double, 4>& counts : grades.counts) {
    const double u = dice.scalar.normal();
    const double v = 0.6 * u + 0.8 * dice.scalar.normal();
    const std::array chances = grade_chances(0.5 + 0.8 * u, 0.4 + 0.3 * v, -0.3, 0.1);
    std::int64_t left = dice.between(100, 3000);
    double rest = 1;
    for (std::size_t g = 0; g < 4; rest -= chances[g++]) {
      const std::int64_t count = g == 3 ? left : dice.binomial(left, chances[g] / rest);
      counts[g] = static_cast<double>(count);
      left -= count;
    }
  }
  const auto posterior = graded_posterior(grades);
  const ModelFit fit = fitted(posterior, {});
  expect_recovered(fit, {0.5, 0.4, 0.64, 0.09, 0.6, -0.3, 0.1});
  // Only good stand-ins leave so little for the sampler to do.
  EXPECT_EQ(fit.diagnostics.attempts, 1U);
  EXPECT_LE(fit.diagnostics.gradients_per_draw, 8);
}

TEST(GradedModel, AFixedParameterHasNoDraws) {
  Grades grades = fixture_grades();
  grades.own[0] = {"middle", model::kernel::ScalarParameter::Law::fixed, 0.25};
  const ModelFit fit = fitted(graded_posterior(grades), {});
  ASSERT_EQ(fit.parameters.size(), 6U);
  EXPECT_EQ(fit.parameters.back().name, "stray");
  EXPECT_EQ(fit.diagnostics.parameters.size(), 6U);
}

TEST(LinkedModel, AgreesWithJags) {
  std::vector<std::vector<std::size_t>> tests;
  std::vector<Binomial> counts;
  for (Record& row : fixture("seams-data.csv")) {
    if (row["case"] != "linked") continue;
    tests.resize(std::stoul(row["setting"]));
    tests.back().push_back(std::stoul(row["test"]) - 1);
    const auto [a, b, c, d] = cells_of(row);
    counts.insert(counts.end(), {{a, a + b}, {c, c + d}});
  }
  expect_as_jags("linked", PosteriorOf(linked_structure(3, tests), Binomials(counts), Linked(),
                                       example_kernels().linked));
}

TEST(LinkedModel, RecoversKnownTruth) {
  const std::vector<double> truth{1, 2, 1.5, 1, 2, 0.5, 0.49, 0.25, -0.6, 0.3, 0.4};
  validation::Dice dice(2, 0);
  std::vector<std::vector<std::size_t>> tests;
  for (const std::vector<std::size_t>& own : {std::vector<std::size_t>{0, 1}, {0, 2}, {0, 1, 2}})
    tests.insert(tests.end(), 50, own);
  std::vector<Binomial> counts;
  for (const std::vector<std::size_t>& own : tests) {
    const double u = dice.scalar.normal();
    const std::array shared{0.7 * u, 0.5 * (0.8 * dice.scalar.normal() - 0.6 * u)};
    for (const std::size_t test : own) {
      for (std::size_t k = 0; k < 2; ++k) {
        const double x = truth[2 * test + k] + shared[k] + truth[9 + k] * dice.scalar.normal();
        counts.push_back({static_cast<double>(dice.binomial(300, numeric::expit(x))), 300});
      }
    }
  }
  expect_recovered(fitted(PosteriorOf(linked_structure(3, tests), Binomials(counts), Linked(),
                                      example_kernels().linked),
                          {}),
                   truth);
}

model::Model weighted_counts() {
  model::Model model;
  model.logits = 1;
  model.names = {"rate"};
  model.prior.means = {{Family::normal, 0, 1.5}};
  model.prior.variances = {{Family::halfnormal, 0, 1}};
  model.counts = {{0.4, 2.7}, {3.3, 4.6}, {0, 0.45}, {5.5, 12.4}, {1.45, 1.45}};
  return model;
}

// By the midpoint rule over the mean and sd, and Gauss's for each setting's logit.
TEST(FractionalCounts, AgreeWithQuadrature) {
  const model::Model model = weighted_counts();
  const numeric::Quadrature rule = numeric::gauss_hermite(40);
  std::array<double, 3> sums{};
  for (int i = 0; i < 80; ++i) {
    for (int j = 0; j < 60; ++j) {
      const double mean = -5 + (i + 0.5) / 8;
      const double sd = (j + 0.5) / 24;
      double density = sd * std::exp(-std::pow(mean / 1.5, 2) / 2 - std::pow(sd, 4) / 2);
      for (const auto [successes, trials] : model.counts) {
        double likelihood = 0;
        for (std::size_t n = 0; n < rule.nodes.size(); ++n) {
          const double x = mean + sd * rule.nodes[n];
          likelihood += rule.weights[n] * std::exp(successes * x - trials * numeric::softplus(x));
        }
        density *= likelihood;
      }
      sums = {sums[0] + density * mean, sums[1] + density * sd * sd, sums[2] + density};
    }
  }
  const ModelFit fit = fitted(model.posterior(), {.ess = 200'000});
  ASSERT_EQ(fit.parameters.size(), 2U);
  for (std::size_t k = 0; k < 2; ++k) {
    const Estimate& ours = fit.parameters[k].estimate;
    EXPECT_NEAR(ours.value, sums[k] / sums[2], 4 * ours.mcse);
  }
}

TEST(FitModel, AStatedSampleSizeReplacesTheDefaultPrecision) {
  const auto posterior = weighted_counts().posterior();
  model::kernel::FitRequest request{.keep_draws = true};
  request.shortfall = [](const std::vector<mcmc::Series>& parameters) {
    return std::pow(mcmc::Summariser().mean(parameters[0]).mcse / 0.003, 2);
  };
  const ModelFit precise = fitted(posterior, request);
  EXPECT_LE(precise.parameters[0].estimate.mcse, 0.003);
  EXPECT_EQ(precise.parameters[0].draws.size(), precise.diagnostics.draws);
  EXPECT_TRUE(precise.judged);
  request.ess = 500;
  const ModelFit rough = fitted(posterior, request);
  EXPECT_GT(rough.parameters[0].estimate.mcse, 0.003);
  EXPECT_FALSE(rough.judged);
}

TEST(ModelParts, ThatDoNotFitTogetherAreRefused) {
  const auto linked = [](const model::kernel::ModelStructure& structure, std::size_t counts) {
    PosteriorOf(structure, Binomials({counts, Binomial{1, 2}}), Linked(), example_kernels().linked);
  };
  model::kernel::ModelStructure structure = linked_structure(2, {{0}, {0, 1}});
  EXPECT_NO_THROW(linked(structure, 6));
  EXPECT_THROW(linked(structure, 5), std::logic_error);
  EXPECT_THROW(linked(linked_structure(2, {{0}, {1, 0}}), 6), std::logic_error);
  EXPECT_THROW(linked(linked_structure(3, {{0}, {0, 1}}), 6), std::logic_error);
  EXPECT_THROW(PosteriorOf(structure, Binomials({6, Binomial{1, 2}}),
                           weighted_counts().covariance(), model::binomial_kernel(4)),
               std::logic_error);
  structure.effects[1].on_intercept = true;
  EXPECT_THROW(linked(structure, 6), std::logic_error);
  EXPECT_THROW(Binomials({Binomial{2.5, 2}}), std::logic_error);
  Grades grades = fixture_grades();
  grades.own[0].b = grades.own[0].a;
  EXPECT_THROW(graded_posterior(grades), std::logic_error);
}

}  // namespace
}  // namespace metabenefit::testing
