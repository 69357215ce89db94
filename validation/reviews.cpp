// Simulated reviews of tests that are equal, and of a test that case-control studies flatter.
#include "coverage.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {
namespace {

enum class Layout { paired, half_paired, indirect, within_covariate };

// A study's two tests differ by a normal amount with this standard deviation, on each logit.
Evidence equal_tests(Layout layout, std::size_t studies, double sd, Dice& dice) {
  numeric::ScalarRandom& random = dice.scalar;
  Evidence evidence{{{"A"}, {"B"}}};
  for (std::size_t j = 0; j < studies; ++j) {
    const std::int64_t diseased = dice.between(15, 200);
    const std::int64_t healthy = dice.between(40, 600);
    const double first = random.normal();
    const std::array shared{1.3 + 0.6 * first, 1.6 - 0.25 * first + 0.55 * random.normal()};
    const bool both = layout != Layout::indirect && (layout != Layout::half_paired || j % 4 < 2);
    for (std::size_t test = 0; test < 2; ++test) {
      if (!both && j % 2 != test) continue;
      const auto rate = [&](std::size_t k) {
        return numeric::expit(shared[k] + sd / std::sqrt(2) * random.normal());
      };
      const std::int64_t tp = dice.binomial(diseased, rate(0));
      const std::int64_t tn = dice.binomial(healthy, rate(1));
      Study study{std::to_string(j), {tp, healthy - tn, diseased - tp, tn}};
      if (layout == Layout::within_covariate) {
        study.covariates = {evidence.tables[test].test};
        study.shared_label = study.label;
      }
      evidence.tables[layout == Layout::within_covariate ? 0 : test].studies.push_back(study);
    }
  }
  if (layout != Layout::within_covariate) return evidence;
  return {.tables = {evidence.tables[0]}, .covariates = {"kit"}};
}

void regression_replicate(const Evidence& evidence, std::array<Share, 3>& shares) {
  const AccuracyRegression fit = regress_accuracy(evidence, {}).fits[0];
  add(shares[0], fit.converged ? 1 : 0);
  if (!fit.converged) return;
  add(shares[1], fit.test.p < 0.05 ? 1 : 0);
  for (const Effect& effect : fit.covariates.effects) add_covered(shares[2], effect.change, 0);
}

void difference_replicate(const Evidence& evidence, std::array<Share, 3>& shares) {
  const AccuracyComparison fit = compare_accuracy(evidence, {"A", "B"}).fits[0];
  add(shares[0], fit.converged ? 1 : 0);
  if (!fit.converged) return;
  add(shares[1], fit.test.p < 0.05 ? 1 : 0);
  for (const Estimate& ratio : fit.pairs[0].contrast.ratio) add_covered(shares[2], ratio, 1);
}

void design_replicate(std::size_t cohorts, std::size_t others, bool declared, Dice& dice,
                      std::array<Share, 4>& shares) {
  constexpr double kSensitivity = 0.77;
  constexpr double kSpecificity = 0.88;
  constexpr double kFlattery = 1;
  numeric::ScalarRandom& random = dice.scalar;
  Evidence evidence{{{}}};
  for (std::size_t j = 0; j < cohorts + others; ++j) {
    const bool cohort = j < cohorts;
    const auto rate = [&](double typical) {
      return numeric::expit(numeric::logit(typical) + (cohort ? 0 : kFlattery) +
                            0.4 * random.normal());
    };
    const double prevalence =
        cohort ? numeric::expit(numeric::logit(0.15) + 0.5 * random.normal()) : 0.5;
    const double sensitivity = rate(kSensitivity);
    const double specificity = rate(kSpecificity);
    evidence.tables[0].studies.push_back(
        {.counts = dice.study(dice.between(100, 500), prevalence, sensitivity, specificity),
         .informs_prevalence = cohort,
         .case_control = !cohort && declared});
  }
  const BenefitFit fit = benefit(evidence, {.thresholds = {0.1},
                                            .prevalences = {0.15},
                                            .ess = 1000,
                                            .settings = 1000,
                                            .per_study = false})
                             .fits[0];
  add(shares[0], fit.diagnostics.converged ? 1 : 0);
  if (!fit.diagnostics.converged) return;
  const Performance& found = fit.outlooks[1].summary;
  add(shares[1], found.sensitivity.value - kSensitivity);
  add(shares[2], found.specificity.value - kSpecificity);
  add_covered(shares[3], found.sensitivity, kSensitivity);
}

}  // namespace

bool print_equal_tests(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Layout, studies, sd of the difference | Converged | Rejects at 5% | Intervals cover "
      "|\n|---|---|---|---|\n");
  bool holds = true;
  for (const auto& layout : {std::pair(Layout::paired, "paired"),
                             {Layout::half_paired, "half paired"},
                             {Layout::indirect, "indirect"},
                             {Layout::within_covariate, "covariate within studies"}}) {
    for (const std::size_t studies : {8, 16, 40}) {
      for (const double sd : {0.0, 0.3, 0.8}) {
        holds &= print_row<3>(fmt::format("{}, {}, {}", layout.second, studies, sd), replicates,
                              threads, [&](Dice& dice, auto& shares) {
                                const Evidence evidence =
                                    equal_tests(layout.first, studies, sd, dice);
                                (layout.first == Layout::within_covariate
                                     ? regression_replicate
                                     : difference_replicate)(evidence, shares);
                              })[1] <= 0.1;
      }
    }
  }
  return holds;
}

void print_case_control(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Cohorts, case-control studies | Converged | Bias in sensitivity | in specificity | "
      "Interval "
      "covers sensitivity |\n|---|---|---|---|---|\n");
  for (const auto& sizes : {std::pair<std::size_t, std::size_t>(4, 4), {12, 12}}) {
    for (const bool declared : {true, false}) {
      print_row<4>(fmt::format("{}, {}{}", sizes.first, sizes.second,
                               declared ? "" : ", with no effect of design"),
                   replicates, threads, [&](Dice& dice, auto& shares) {
                     design_replicate(sizes.first, sizes.second, declared, dice, shares);
                   });
    }
  }
}

}  // namespace metabenefit::validation
