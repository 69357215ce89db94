#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/compare/paired/between.hpp"
#include "metabenefit/compare.hpp"
#include "numeric/special.hpp"
#include "rival_models.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

namespace paired = analyses::compare::paired;
using validation::Dice;
using validation::World;

const BenefitOptions kQuickPairs{.ess = 400, .settings = 8000, .per_study = false};

Evidence paired_study(const World& world, const std::vector<std::int64_t>& sizes,
                      std::size_t replicate = 0) {
  Dice dice(7, replicate);
  return world.study(sizes, dice);
}

/// Patient rows. `risks` gives the cells of models a, b and c from a patient's true risk and
/// number.
Evidence paired_rows(const std::vector<double>& thresholds,
                     const std::function<std::string(double, int)>& risks) {
  Dice dice(8, 0);
  std::string rows = "centre,outcome,risk_a,risk_b,risk_c\n";
  for (int i = 0; i < 1800; ++i) {
    const double risk = numeric::expit(-1.5 + 0.15 * (i % 6) + 1.3 * dice.scalar.normal());
    rows += fmt::format("{},{:d},{}\n", i % 6, dice.scalar.uniform() < risk, risks(risk, i));
  }
  return read_evidence(rows, {.thresholds = thresholds});
}

const Rivals kThreeRisks{"risk_a", "risk_b", "risk_c"};

void expect_coherent_pairs(const Comparison& result) {
  ASSERT_TRUE(result.paired && result.converged());
  for (const ComparisonCurve& curve : result.curves) {
    ASSERT_EQ(curve.points.size(), result.options.thresholds.size());
    for (const ComparisonPoint& point : curve.points) {
      const Contest& next = point.new_setting;
      EXPECT_NEAR(std::accumulate(next.p_best.begin(), next.p_best.end(), 0.0,
                                  [](double sum, const Estimate& x) { return sum + x.value; }),
                  1, 1e-9);
      for (std::size_t p = 0; p < result.pairs.size(); ++p) {
        EXPECT_LE(next.differences[p].lower, point.summary.differences[p].value + 1e-12);
        EXPECT_GE(next.differences[p].upper, point.summary.differences[p].value - 1e-12);
        EXPECT_LE(next.p_better[p][0].value, next.p_higher[p].value + 1e-9);
        EXPECT_LE(next.p_better[p][1].value, 1 - next.p_higher[p].value + 1e-9);
      }
    }
  }
  for (const BenefitFit& fit : result.each.fits) {
    const auto test = std::find(result.tests.begin(), result.tests.end(), fit.table.test);
    for (const Benefit& own : fit.outlooks[0].new_setting.curve) {
      for (const ComparisonPoint& point : result.curves[0].points) {
        if (point.threshold != own.threshold) continue;
        EXPECT_LE(point.new_setting.p_best[test - result.tests.begin()].value,
                  own.p_useful.value + 1e-9);
      }
    }
  }
}

// The fixture's script has the same numbers. Binomials are approximated, so they are allowed more.
TEST(Paired, RegressionsAgreeWithJags) {
  const std::vector<double> x{-0.9, -0.5, -0.2, 0, 0.1, 0.4, 0.6, 1};
  const std::vector<double> y{0.3, -0.4, 0.9, 0.5, 1.6, 0.2, 1.1, 1.4};
  const std::vector<double> precision{4, 25, 9, 100, 2, 16, 50, 6};
  const std::vector<model::observation::Binomial> counts{{0, 12},   {9, 150}, {31, 200}, {2, 60},
                                                         {70, 900}, {12, 45}, {1, 8},    {45, 210}};
  std::vector<paired::Measurement> centres;
  for (std::size_t j = 0; j < x.size(); ++j) centres.push_back({y[j], precision[j], x[j]});
  const paired::Scales prior{.mean = 3, .slope = 1, .spread = 0.7};
  numeric::RandomStream random(1, numeric::Purpose::simulation);
  const paired::Noise noise(400'000, -1, random);
  const std::vector<Record> reference = fixture("between.csv");
  ASSERT_EQ(reference.size(), 4U);
  for (const Record& row : reference) {
    const bool is_exact = row.at("case") == "normal";
    const paired::Between between =
        is_exact ? paired::Between(centres, prior) : paired::fit_share(counts, x, prior).logit;
    using analyses::benefit::Scope;
    mcmc::Series draws;
    between.draw(row.at("scope") == "new" ? Scope::new_setting : Scope::summary, 0.5, noise, draws);
    const Estimate found = mcmc::Summariser()(draws);
    const double lower = std::stod(row.at("lower"));
    const double upper = std::stod(row.at("upper"));
    const double allowed = (is_exact ? 0.01 : 0.05) * (upper - lower);
    EXPECT_NEAR(found.value, std::stod(row.at("mean")), allowed / 2);
    EXPECT_NEAR(found.lower, lower, allowed);
    EXPECT_NEAR(found.upper, upper, allowed);
  }
}

// In large centres that are all alike, every answer tends to that of the pooled table.
TEST(Paired, LargeEqualCentresGiveThePooledAnswer) {
  World world = validation::worlds()[0];
  world.case_mix = world.calibration = world.effects = 0;
  const Evidence evidence = paired_study(world, std::vector<std::int64_t>(30, 10'000));
  std::vector<validation::TrueRates> pooled;
  for (const StudyTable& table : evidence.tables) {
    const Counts n = table.total();
    const auto share = [](std::int64_t part, std::int64_t whole) {
      return static_cast<double>(part) / static_cast<double>(whole);
    };
    pooled.push_back(
        {share(n.diseased(), n.patients()), share(n.tp, n.diseased()), share(n.tn, n.healthy())});
  }
  BenefitOptions options = kQuickPairs;
  options.prevalences = {pooled[0].prevalence};
  options.harms = {{"A", 0.004}};
  const Comparison result = compare(evidence, Rivals(world.names()), options);
  expect_coherent_pairs(result);
  const std::array benefits{pooled[0].net_benefit(0.2) - 0.004, pooled[1].net_benefit(0.2)};
  for (const ComparisonCurve& curve : result.curves) {
    const Contest& found = curve.points[0].summary;
    EXPECT_NEAR(found.differences[0].value, benefits[0] - benefits[1], 1e-4);
    EXPECT_NEAR(found.ratios[0].value, benefits[0] / benefits[1], 0.002);
    const AccuracyContrast& x = curve.accuracy[0].summary[0];
    EXPECT_NEAR(x.difference[0].value, pooled[0].sensitivity - pooled[1].sensitivity, 5e-4);
    EXPECT_NEAR(x.difference[1].value, pooled[0].specificity - pooled[1].specificity, 5e-4);
    EXPECT_NEAR(x.ratio[0].value, pooled[0].sensitivity / pooled[1].sensitivity, 0.001);
    EXPECT_NEAR(x.ratio[1].value, pooled[0].specificity / pooled[1].specificity, 0.001);
  }
}

// A short version of `./dev check paired`. The first model is the best policy in 98.6% of centres.
TEST(Paired, SmallCalibrationOfPredictionIntervals) {
  const World world = validation::worlds()[0];
  Dice dice(9, 0);
  std::vector<double> truth(1000);
  for (double& difference : truth) {
    const std::vector<validation::TrueRates> rates = world.rates(world.centre(dice));
    difference = rates[0].net_benefit(0.2) - rates[1].net_benefit(0.2);
  }
  std::sort(truth.begin(), truth.end());
  constexpr std::size_t kStudies = 60;
  double covered = 0;
  double width = 0;
  double higher = 0;
  double best = 0;
  for (std::size_t i = 0; i < kStudies; ++i) {
    const Contest next = compare(paired_study(world, std::vector<std::int64_t>(15, 600), i),
                                 Rivals(world.names()), kQuickPairs)
                             .curves[0]
                             .points.at(0)
                             .new_setting;
    const Estimate& x = next.differences[0];
    covered += static_cast<double>(std::lower_bound(truth.begin(), truth.end(), x.upper) -
                                   std::lower_bound(truth.begin(), truth.end(), x.lower));
    width += x.upper - x.lower;
    higher += next.p_higher[0].value;
    best += next.p_best[0].value;
  }
  EXPECT_GT(covered / kStudies, 920);
  EXPECT_LT(width / kStudies, 1.6 * (truth[974] - truth[25]));
  EXPECT_GT(higher / kStudies, 0.95);
  // Being the best also takes being useful, which is a second doubt.
  EXPECT_GT(best / kStudies, 0.92);
}

TEST(Paired, EachModelHasTheResultsOfItsOwnAnalysis) {
  const World world = validation::worlds().back();
  const Evidence evidence = paired_study(world, std::vector<std::int64_t>(12, 400));
  const BenefitOptions options{.prevalences = {0.3}, .harms = {{"C", 0.002}}};
  const Comparison result = compare(evidence, Rivals(world.names()), options);
  expect_coherent_pairs(result);
  const BenefitResult alone = benefit(evidence, options);
  for (std::size_t c = 0; c < 2; ++c) {
    const Contest& next = result.curves[c].points[0].new_setting;
    for (std::size_t test = 0; test < 4; ++test)
      EXPECT_EQ(next.tests[test].value,
                alone.fits[test].outlooks[c].new_setting.curve[0].test.value);
    for (std::size_t p = 0; p < result.pairs.size(); ++p) {
      const auto [a, b] = result.pairs[p].tests;
      EXPECT_NEAR(next.differences[p].value, next.tests[a].value - next.tests[b].value, 0.005);
    }
  }
}

TEST(Paired, AnotherOrderMirrorsTheResult) {
  const Evidence evidence = paired_study(validation::worlds().back(), {300, 80, 500, 200, 150});
  BenefitOptions options = kQuickPairs;
  options.harms = {{"B", 0.003}};
  const ComparisonCurve one = compare(evidence, {"A", "B", "D"}, options).curves[0];
  const ComparisonCurve other = compare(evidence, {"D", "B", "A"}, options).curves[0];
  const Contest& x = one.points[0].new_setting;
  const Contest& y = other.points[0].new_setting;
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(x.p_best[i].value, y.p_best[2 - i].value);
    EXPECT_EQ(x.differences[i].lower, -y.differences[2 - i].upper);
    EXPECT_EQ(x.p_better[i][0].value, y.p_better[2 - i][1].value);
    EXPECT_EQ(one.accuracy[0].summary[i].difference[1].value,
              -other.accuracy[0].summary[2 - i].difference[1].value);
  }
}

TEST(Paired, ModelsThatNeverDifferShareTheirChance) {
  const Comparison result = compare(
      paired_rows({0.2},
                  [](double risk, int) { return fmt::format("{0},{1},{0}", risk, risk / 2); }),
      kThreeRisks, kQuickPairs);
  expect_coherent_pairs(result);
  const Contest& next = result.curves[0].points[0].new_setting;
  EXPECT_EQ(next.differences[1].lower, 0);
  EXPECT_EQ(next.differences[1].upper, 0);
  EXPECT_EQ(next.p_higher[1].value, 0.5);
  EXPECT_EQ(next.p_better[1][0].value, 0);
  EXPECT_EQ(next.p_best[0].value, next.p_best[2].value);
  EXPECT_GT(next.p_best[0].value, 0.3);
  EXPECT_EQ(result.curves[0].accuracy[0].new_setting[1].ratio[0].upper, 1);
  EXPECT_CONTAINS(joined(result.notes), "\"risk_a\" and \"risk_c\" give the same results");
}

TEST(Paired, AModelThatTreatsAllOrNoneIsThatPolicy) {
  const Comparison result =
      compare(paired_rows({0.1}, [](double risk, int) { return fmt::format("{},0.9,0.01", risk); }),
              kThreeRisks, kQuickPairs);
  expect_coherent_pairs(result);
  const Contest& next = result.curves[0].points[0].new_setting;
  const Benefit& own = result.each.fits[0].outlooks[0].new_setting.curve[0];
  EXPECT_NEAR(next.differences[0].lower, own.difference.lower, 1e-12);
  EXPECT_NEAR(next.differences[1].value, own.test.value, 0.01);
  EXPECT_EQ(next.p_better[0][0].value, own.p_useful.value);
  EXPECT_NEAR(next.p_best[0].value, own.p_useful.value, 0.001);
  EXPECT_EQ(next.p_best[1].value + next.p_best[2].value, 0);
}

TEST(Paired, AFewDisagreementsDecideNothing) {
  for (const int differing : {1, 3}) {
    int left = differing;
    const Comparison result =
        compare(paired_rows({0.2},
                            [&](double risk, int) {
                              return fmt::format("{0},{1},{0}", risk,
                                                 risk < 0.02 && left-- > 0 ? 0.5 : risk);
                            }),
                {"risk_a", "risk_b"}, kQuickPairs);
    expect_coherent_pairs(result);
    const ComparisonPoint& point = result.curves[0].points[0];
    EXPECT_NEAR(point.new_setting.p_higher[0].value, 0.6, 0.2);
    EXPECT_LT(point.summary.differences[0].lower, 0);
    EXPECT_LT(point.summary.differences[0].upper, 0.006);
    const Estimate& sensitivity = result.curves[0].accuracy[0].summary[0].difference[0];
    EXPECT_TRUE(sensitivity.lower < 0 && sensitivity.upper > 0 && sensitivity.upper < 0.02);
  }
}

TEST(Paired, OddCentresGiveCoherentAnswers) {
  const std::vector<World> all = validation::worlds();
  const World& rare =
      *std::find_if(all.begin(), all.end(), [](auto& x) { return x.threshold < 0.04; });
  BenefitOptions options = kQuickPairs;
  options.prevalences = {0.05};
  using Sizes = std::vector<std::int64_t>;
  for (const World* world : {all.data(), &rare}) {
    for (const Sizes& sizes : {Sizes{300, 200}, Sizes(200, 6), Sizes{100'000, 1, 30, 12, 50}})
      expect_coherent_pairs(compare(paired_study(*world, sizes), Rivals(world->names()), options));
  }
}

TEST(Paired, BinaryResultsNeedOneFitAndMapTheBestChoice) {
  BenefitOptions options = kQuickPairs;
  options.by_prevalence = true;
  const Comparison result =
      compare(paired_rows({0.01, 0.1, 0.4, 0.95},
                          [](double risk, int i) {
                            return fmt::format("{:d},{:d},{:d}", risk > 0.1, risk > 0.4,
                                               risk > 0.2 && i % 5 > 1);
                          }),
              kThreeRisks, options);
  expect_coherent_pairs(result);
  EXPECT_EQ(result.fits.size(), 1U);
  const std::size_t grid = result.best_choices.size() / 4;
  ASSERT_GE(grid, 20U);
  const std::array<std::size_t, 4> best{3, 0, 1, 4};
  for (std::size_t i = 0; i < 4; ++i) {
    const BestChoice& choice = result.best_choices[i * grid + grid / 2];
    EXPECT_EQ(choice.policy, best[i]);
    EXPECT_GT(choice.p_best.value, 0.5);
  }
}

TEST(Paired, EachPairUsesThePatientsWhoHaveBothRisks) {
  const auto risks = [](double risk, int i) {
    return fmt::format("{},{},{}", risk, i % 7 == 0 || i % 6 == 2 ? "" : fmt::to_string(risk / 2),
                       i % 6 == 2 || i % 6 == 3 ? fmt::to_string(risk * risk) : "");
  };
  const Evidence evidence = paired_rows({0.2}, risks);
  const Comparison result = compare(evidence, {"risk_a", "risk_b"}, kQuickPairs);
  expect_coherent_pairs(result);
  EXPECT_CONTAINS(joined(result.notes), "Each difference uses the patients who have both risks");
  EXPECT_CONTAINS(refusal([&] { compare(evidence, kThreeRisks, kQuickPairs); }),
                  "who have both \"risk_b\" and \"risk_c\", a meta-analysis needs at least 2");
}

}  // namespace
}  // namespace metabenefit::testing
