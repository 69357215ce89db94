#include "coverage.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "metabenefit/compare.hpp"
#include "metabenefit/input.hpp"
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

// A centre's patients have two markers; one model uses both, and the other only the first.
struct Centre {
  double case_mix;
  double baseline;

  [[nodiscard]] std::array<double, 3> risks(double first, double second) const {
    first += case_mix;
    return {expit(-1.5 + baseline + first + 0.8 * second), expit(-1.5 + first + 0.8 * second),
            expit(-1.35 + 0.9 * first)};
  }

  // The first model's net benefit minus the second's at 0.2, on a fine grid.
  [[nodiscard]] double difference() const {
    constexpr int kSteps = 300;
    constexpr double kStep = 10.0 / kSteps;
    double total = 0;
    for (int i = 0; i < kSteps * kSteps; ++i) {
      const int row = i / kSteps;
      const double first = (row + 0.5) * kStep - 5;
      const double second = (i % kSteps + 0.5) * kStep - 5;
      const auto [truth, a, b] = risks(first, second);
      const double density = std::exp(-(first * first + second * second) / 2) / (2 * M_PI);
      total += ((a >= 0.2 ? 1 : 0) - (b >= 0.2 ? 1 : 0)) * (truth - (1 - truth) / 4) * density *
               kStep * kStep;
    }
    return total;
  }
};

void paired_replicate(std::size_t centres, Dice& dice, std::array<Share, 3>& shares) {
  numeric::ScalarRandom& random = dice.scalar;
  const auto draw_centre = [&] { return Centre{0.4 * random.normal(), 0.4 * random.normal()}; };
  std::string rows = "centre,outcome,risk_a,risk_b\n";
  for (std::size_t j = 0; j < centres; ++j) {
    const Centre centre = draw_centre();
    for (std::int64_t left = dice.between(50, 500); left > 0; --left) {
      const double first = random.normal();
      const auto [truth, a, b] = centre.risks(first, random.normal());
      rows += fmt::format("{},{:d},{},{}\n", j, random.uniform() < truth, a, b);
    }
  }
  const Comparison result =
      compare(read_evidence(rows, {.thresholds = {0.2}, .keep_patients = true}),
              {"risk_a", "risk_b"}, {.ess = 1000, .settings = 4000});
  add(shares[0], result.fits[0].diagnostics.converged ? 1 : 0);
  for (const ComparisonPoint& point : result.curves[0].points) {
    add_covered(shares[1], point.summary.differences[0], Centre{0, 0}.difference());
    for (int i = 0; i < 10; ++i)
      add_covered(shares[2], point.new_setting.differences[0], draw_centre().difference());
  }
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

void print_paired_coverage(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Centres | Converged | Credible interval covers | Prediction interval covers "
      "|\n|---|---|---|---|\n");
  for (const std::size_t centres : {8, 25}) {
    print_row<3>(std::to_string(centres), replicates, threads,
                 [&](Dice& dice, auto& shares) { paired_replicate(centres, dice, shares); });
  }
}

}  // namespace metabenefit::validation
