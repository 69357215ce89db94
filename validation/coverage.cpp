#include "coverage.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "metabenefit/benefit.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {

using numeric::expit;

namespace {

enum class Shape { normal, skewed, heavy };
using Rates = std::array<double, 3>;

// Deviations with mean 0 and variance 1: normal, exponential, or t with 3 degrees of freedom.
Rates draw_rates(Shape shape, Dice& dice) {
  numeric::ScalarRandom& random = dice.scalar;
  Rates z{random.normal(), random.normal(), random.normal()};
  const double chi = std::sqrt(std::pow(random.normal(), 2) + std::pow(random.normal(), 2) +
                               std::pow(random.normal(), 2));
  for (double& x : z) {
    if (shape == Shape::skewed) x = 1 + std::log(numeric::normal_cdf(x));
    if (shape == Shape::heavy) x /= chi;
  }
  return {expit(-1 + 0.6 * z[0]), expit(1.3 + 0.7 * z[1]),
          expit(1.6 + 0.7 * (-0.3 * z[0] - 0.4 * z[1] + 0.866 * z[2]))};
}

void robustness_replicate(Shape shape, std::size_t studies, Dice& dice,
                          std::array<Share, 7>& shares) {
  constexpr int kNewSettings = 200;
  Evidence evidence{{{}}};
  for (std::size_t j = 0; j < studies; ++j) {
    const Rates r = draw_rates(shape, dice);
    evidence.tables[0].studies.push_back({"", dice.study(dice.between(50, 500), r[0], r[1], r[2])});
  }
  const Rates own = draw_rates(shape, dice);
  const Counts tested = dice.study(150, own[0], own[1], own[2]);
  const LocalSetting audits{Rate::counted(tested.tp + tested.fp, 150),
                            Rate::counted(dice.binomial(100, own[0]), 100)};
  const BenefitFit fit =
      benefit(evidence, {.thresholds = {0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9},
                         .ess = 1000,
                         .local = audits,
                         .settings = 4000,
                         .per_study = false})
          .fits[0];
  add(shares[0], fit.diagnostics.converged ? 1 : 0);
  if (!fit.diagnostics.converged) return;
  for (int i = 0; i < kNewSettings; ++i) {
    const Rates r = draw_rates(shape, dice);
    for (const Benefit& point : fit.outlooks[0].new_setting.curve) {
      const double truth = analyses::benefit::net_benefit(r[0], r[1], r[2], point.threshold);
      const double useful =
          truth > std::max(0.0, analyses::benefit::net_benefit(r[0], 1, 0, point.threshold)) ? 1
                                                                                             : 0;
      if (point.threshold == 0.2) add_covered(shares[1], point.test, truth);
      const Verdict said = verdict(point.p_useful.value);
      if (said == Verdict::recommend) add(shares[2], useful);
      if (said == Verdict::advise_against) add(shares[3], useful);
      if (said == Verdict::depends) add(shares[4], useful - point.p_useful.value);
    }
  }
  if (fit.local_is_out_of_reach) return;
  const Performance& local = fit.outlooks.back().summary;
  add_covered(shares[5], local.specificity, own[2]);
  add_covered(shares[6], local.curve[3].test,
              analyses::benefit::net_benefit(own[0], own[1], own[2], 0.2));
}

}  // namespace

void print_robustness(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Heterogeneity, studies | Converged | Prediction interval covers | Useful when likely to "
      "help "
      "| Useful when unlikely | Useful minus stated, between | Local specificity covers | Local "
      "net benefit covers |\n|---|---|---|---|---|---|---|---|\n");
  for (const auto& shape : {std::pair(Shape::normal, "normal"),
                            {Shape::skewed, "skewed"},
                            {Shape::heavy, "heavy-tailed"}}) {
    for (const std::size_t studies : {5, 10, 30}) {
      print_row<7>(fmt::format("{}, {}", shape.second, studies), replicates, threads,
                   [&](Dice& dice, auto& shares) {
                     robustness_replicate(shape.first, studies, dice, shares);
                   });
    }
  }
}

}  // namespace metabenefit::validation
