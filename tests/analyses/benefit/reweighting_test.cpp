#include "analyses/benefit/reweighting.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "analyses/benefit/options.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "model/marginal.hpp"
#include "numeric/special.hpp"
#include "simulate.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

using analyses::benefit::Reweighting;
using model::observation::Binomial;

// Of 20 to 600 patients, with a rare condition and many empty cells. The first is an outlier.
StudyTable uneven_review() {
  validation::Dice dice(5, 0);
  StudyTable table;
  table.studies.push_back({"Odd", {12, 150, 88, 50}});
  for (int i = 1; i < 24; ++i) {
    const auto rate = [&](double mean) {
      return numeric::expit(mean + 0.5 * dice.scalar.normal());
    };
    const double prevalence = rate(-2.2);
    const double sensitivity = rate(1.8);
    const double specificity = rate(2);
    table.studies.push_back(
        {"S" + std::to_string(i), dice.study(i % 3 == 0 ? 600 : dice.between(20, 60), prevalence,
                                             sensitivity, specificity)});
  }
  return table;
}

std::optional<Reweighting> reweighting_of(const StudyTable& table,
                                          const BenefitOptions& options = {}) {
  numeric::Runner runner({});
  return Reweighting::of(table, analyses::benefit::prior_at({}, 0.1), options, 2000, runner);
}

// By the midpoint rule over the three standardised effects.
double summed_log_marginal(const model::Model& model, const std::vector<mcmc::Series>& parameters,
                           std::size_t draw, std::span<const Binomial, 3> counts) {
  Eigen::Matrix3d covariance;
  for (std::size_t k = 0; k < 3; ++k) {
    for (std::size_t m = 0; m <= k; ++m) {
      covariance(static_cast<int>(k), static_cast<int>(m)) =
          std::sqrt(parameters[model.variance_at(k)][draw] *
                    parameters[model.variance_at(m)][draw]) *
          (k == m ? 1 : parameters[model.correlation_at(k, m)][draw]);
    }
  }
  const Eigen::Matrix3d factor = covariance.llt().matrixL();
  const auto integral = [&](const auto& self, int k, std::array<double, 3> z) -> double {
    double shift = parameters[k][draw];
    for (int m = 0; m < k; ++m) shift += factor(k, m) * z[m];
    const double sd = factor(k, k);
    double total = 0;
    for (int node = -20; node <= 20; ++node) {
      z[k] = 0.25 * node;
      const double x = shift + sd * z[k];
      total += std::exp(counts[k].successes * x - counts[k].trials * numeric::softplus(x) -
                        z[k] * z[k] / 2) *
               (k < 2 ? self(self, k + 1, z) : 1);
    }
    return total;
  };
  return std::log(integral(integral, 0, {}));
}

TEST(Reweighting, ASmallStudysLikelihoodIsThatOfAFullIntegral) {
  const std::optional<Reweighting> all = reweighting_of(uneven_review());
  ASSERT_TRUE(all);
  for (const std::array<Binomial, 3>& counts :
       std::vector<std::array<Binomial, 3>>{{{{3, 30}, {3, 3}, {24, 27}}},
                                            {{{0, 20}, {0, 0}, {20, 20}}},
                                            {{{9, 50}, {5, 9}, {30, 41}}}}) {
    const mcmc::Series found = model::log_marginal(all->model(), all->parameters(), counts);
    std::vector<double> gaps;
    for (std::size_t draw = 0; draw < 800; draw += 100)
      gaps.push_back(found[draw] -
                     summed_log_marginal(all->model(), all->parameters(), draw, counts));
    // Only differences between draws count, and so no weight is wrong by over 3%.
    EXPECT_LT(std::ranges::max(gaps) - std::ranges::min(gaps), 0.03);
  }
}

TEST(Reweighting, ServesMostStudiesButNotAnOutlier) {
  const StudyTable table = uneven_review();
  const std::optional<Reweighting> all = reweighting_of(table);
  ASSERT_TRUE(all);
  EXPECT_FALSE(all->weights_without(0));
  std::size_t served = 0;
  for (std::size_t i = 1; i < table.studies.size(); ++i) served += all->weights_without(i) ? 1 : 0;
  EXPECT_GE(served, 20U);
  EXPECT_FALSE(reweighting_of(table, {.heavy_tails = true}));
}

TEST(Reweighting, GivesTheResultsOfRefits) {
  const StudyTable table = uneven_review();
  const BenefitOptions options{.thresholds = {0.1}, .ess = 8000, .per_study = false};
  const Influence influence = influence_on_benefit(table, 0.1, options, {.threads = 2});
  EXPECT_EQ(influence.studies[0].label, "Odd");
  for (const std::size_t rank : {0, 1, 2, 3, 12}) {
    const LeftOut& found = influence.studies[rank];
    Evidence rest{{table}};
    std::erase_if(rest.tables[0].studies,
                  [&](const Study& study) { return study.label == found.label; });
    const BenefitResult refit = benefit(rest, options, {.threads = 2});
    const Outlook& outlook = refit.fits[0].outlooks[0];
    for (const auto& [weighted, refitted] :
         {std::pair{found.sensitivity, outlook.summary.sensitivity},
          {found.specificity, outlook.summary.specificity},
          {found.net_benefit, outlook.summary.curve[0].test},
          {found.p_useful, outlook.new_setting.curve[0].p_useful}}) {
      EXPECT_NEAR(weighted.value, refitted.value, 4 * std::hypot(weighted.mcse, refitted.mcse))
          << found.label;
      if (std::isnan(refitted.lower)) continue;
      // A 2.5% quantile's error is under 4 times the mean's, even in a long tail.
      EXPECT_NEAR(weighted.lower, refitted.lower, 16 * std::hypot(weighted.mcse, refitted.mcse))
          << found.label;
      EXPECT_NEAR(weighted.upper, refitted.upper, 16 * std::hypot(weighted.mcse, refitted.mcse))
          << found.label;
    }
  }
}

}  // namespace
}  // namespace metabenefit::testing
