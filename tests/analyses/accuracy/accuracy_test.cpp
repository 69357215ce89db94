#include <algorithm>
#include <cmath>
#include <random>

#include "analyses/accuracy/glmm.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using analyses::accuracy::GlmmRow;
using numeric::logit;

namespace {

Evidence some_of(const std::string& name, const std::vector<std::size_t>& rows) {
  Evidence evidence = example(name);
  const std::vector<Study> all = std::move(evidence.tables[0].studies);
  evidence.tables[0].studies.clear();
  for (const std::size_t row : rows) evidence.tables[0].studies.push_back(all[row - 1]);
  return evidence;
}

Results expect_reference(const std::string& name, const Evidence& evidence,
                         const std::string& points = "1") {
  Results results = run_command("accuracy", evidence, {{"quadrature", points}});
  expect_fixture("lme4.csv", name, results, 5e-4);
  return results;
}

TEST(Accuracy, AgreesWithLme4) {
  for (const char* name : {"fever", "centor", "phq9", "mammography"})
    expect_reference(name, example(name));
}

TEST(Accuracy, QuadratureApproachesTheExactLikelihood) {
  expect_reference("quadrature", example("phq9"), "15");
}

TEST(Accuracy, ACorrelationOfOneIsAnOrdinaryResult) {
  const Results results = expect_reference("boundary", some_of("centor", {4, 7, 8, 10, 12}));
  EXPECT_EQ(find_one(results, {"rho_sensitivity_specificity"}).value, 1);
  EXPECT_CONTAINS(words_of(results), "at its limit of +1");
}

TEST(Accuracy, IdenticalStudiesHaveNoVarianceAndTheIntervalOfTheirSum) {
  Evidence evidence{{{.studies = std::vector<Study>(5, {"", {30, 10, 10, 90}})}}};
  const PooledAccuracy fit = accuracy(evidence).fits[0];
  EXPECT_EQ(fit.sensitivity.variance.value, 0);
  EXPECT_NEAR(fit.sensitivity.rate.value, 0.75, 1e-7);
  EXPECT_NEAR(fit.sensitivity.logit_error, std::sqrt(1 / 150.0 + 1 / 50.0), 1e-5);
  EXPECT_NEAR(std::log(fit.lr_positive.upper / 7.5),
              numeric::kZ95 * std::sqrt(1 / 150.0 - 1 / 200.0 + 1 / 50.0 - 1 / 500.0), 1e-5);
  EXPECT_CONTAINS(joined(fit.remarks), "variance of sensitivity and specificity is estimated as 0");
}

TEST(Accuracy, StepsDownWithFewStudies) {
  EXPECT_CONTAINS(words_of(expect_reference("three studies", some_of("phq9", {1, 2, 3}))),
                  "separate random-effects models");
  const PooledAccuracy single = accuracy(some_of("fever", {2})).fits[0];
  EXPECT_NEAR(single.sensitivity.rate.lower, 0.2601906, 1e-6);  // R: binom.test(9, 18)
  EXPECT_NEAR(single.specificity.rate.upper, 0.9949135, 1e-6);  // R: binom.test(46, 48)
}

TEST(Accuracy, WithNoFalseNegativeSensitivityHasAOneSidedInterval) {
  Evidence evidence = example("fever");
  for (Study& study : evidence.tables[0].studies) study.counts.fn = 0;
  const Results results = expect_reference("no false negatives", evidence, "15");
  const Estimate sensitivity = find_one(results, {"sensitivity"});
  EXPECT_EQ(sensitivity.value, 1);
  EXPECT_NEAR(sensitivity.lower, std::pow(0.025, 1 / 707.0), 1e-12);
  EXPECT_EQ(find_one(results, {"lr_negative"}).value, 0);
  EXPECT_LT(find_one(results, {"lr_negative"}).upper, 0.01);
  EXPECT_GT(find_one(results, {"diagnostic_odds_ratio"}).lower, 1000);
}

TEST(Accuracy, TheHsrocFormDescribesTheSameModel) {
  const PooledAccuracy fit = accuracy(example("phq9")).fits[0];
  const Hsroc& x = fit.hsroc.value();
  const double scale = std::exp(x.shape / 2);
  EXPECT_NEAR((x.threshold + x.accuracy / 2) / scale, fit.sensitivity.logit.value, 1e-10);
  EXPECT_NEAR((x.accuracy / 2 - x.threshold) * scale, fit.specificity.logit.value, 1e-10);
  EXPECT_NEAR((x.threshold_variance + x.accuracy_variance / 4) / (scale * scale),
              fit.sensitivity.variance.value, 1e-10);
  EXPECT_NEAR(x.accuracy_variance / 4 - x.threshold_variance, fit.covariance, 1e-10);
  for (const RocPoint& point : x.curve) {
    EXPECT_NEAR(logit(point.sensitivity),
                x.accuracy / scale - logit(point.specificity) / (scale * scale), 1e-9);
  }
}

TEST(Accuracy, EllipsesLieAtTheRadiusOfTheFDistribution) {
  const PooledAccuracy fit = accuracy(example("phq9")).fits[0];
  for (const double added : {0.0, 1.0}) {
    const double a =
        std::pow(fit.sensitivity.logit_error, 2) + added * fit.sensitivity.variance.value;
    const double b = fit.estimate_covariance + added * fit.covariance;
    const double c =
        std::pow(fit.specificity.logit_error, 2) + added * fit.specificity.variance.value;
    const std::vector<RocPoint>& region =
        added == 0 ? fit.confidence_region : fit.prediction_region;
    ASSERT_FALSE(region.empty());
    for (const RocPoint& point : region) {
      const double x = logit(point.sensitivity) - fit.sensitivity.logit.value;
      const double y = logit(point.specificity) - fit.specificity.logit.value;
      EXPECT_NEAR((c * x * x - 2 * b * x * y + a * y * y) / (a * c - b * b), 2 * 4.4589701,
                  1e-6);  // qf(.95, 2, 8)
    }
  }
}

TEST(Accuracy, ISquaredUsesTheExpectedSamplingVariance) {
  const PooledAccuracy fit = accuracy(example("phq9")).fits[0];
  const numeric::Quadrature rule = numeric::gauss_hermite(30);
  const auto within = [&](const Margin& margin, std::int64_t (Counts::*size)() const) {
    double total = 0;
    for (const Study& study : fit.table.studies) {
      for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
        const double p =
            numeric::expit(margin.logit.value + std::sqrt(margin.variance.value) * rule.nodes[i]);
        total += rule.weights[i] / (static_cast<double>((study.counts.*size)()) * p * (1 - p)) / 10;
      }
    }
    return total;
  };
  const double a = within(fit.sensitivity, &Counts::diseased);
  const double b = within(fit.specificity, &Counts::healthy);
  const double between = std::sqrt(fit.sensitivity.variance.value * fit.specificity.variance.value *
                                   (1 - std::pow(fit.correlation.value, 2)));
  EXPECT_NEAR(fit.specificity.i_squared, 1 / (1 + b / fit.specificity.variance.value), 1e-9);
  EXPECT_NEAR(fit.i_squared, between / (between + std::sqrt(a * b)), 1e-9);
}

TEST(Accuracy, PredictiveValuesFollowFromTheThousandPatients) {
  const Predictive at =
      accuracy(example("mammography"), {.prevalences = {0.01}}).fits[0].predictive[0];
  EXPECT_NEAR(at.ppv.value, 0.17, 0.005);  // Willis and Hyde (2015).
  EXPECT_NEAR(at.ppv.value, at.tp.value / (at.tp.value + at.fp.value), 1e-12);
  EXPECT_NEAR(at.npv.value, at.tn.value / (at.tn.value + at.fn.value), 1e-12);
  EXPECT_NEAR(at.tp.lower + at.fn.upper, 10, 1e-9);
}

TEST(Accuracy, SwappingDiseaseWithHealthMirrorsRandomReviews) {
  std::mt19937 random(7);
  for (int review = 0; review < 60; ++review) {
    Evidence evidence{{{.test = "as is"}, {.test = "mirrored"}}};
    for (int j = 0; j < 2 + review % 12; ++j) {
      const auto count = [&](unsigned most) { return static_cast<std::int64_t>(random() % most); };
      const Counts n{1 + count(60), count(25), count(8), 1 + count(200)};
      evidence.tables[0].studies.push_back({"", n});
      evidence.tables[1].studies.push_back({"", {n.tn, n.fn, n.fp, n.tp}});
    }
    const std::vector<PooledAccuracy> fits = accuracy(evidence).fits;
    ASSERT_TRUE(fits[0].converged && fits[1].converged) << review;
    EXPECT_NEAR(fits[0].sensitivity.rate.value, fits[1].specificity.rate.value, 1e-5) << review;
    EXPECT_NEAR(fits[0].specificity.rate.lower, fits[1].sensitivity.rate.lower, 1e-4) << review;
    EXPECT_NEAR(fits[0].lr_positive.upper * fits[1].lr_negative.lower, 1, 1e-3) << review;
  }
}

TEST(Accuracy, TheLaplaceGradientMatchesFiniteDifferences) {
  const GlmmRow first{{{8, 9, {1, 0, 0.3}}, {12, 12, {0, 1, 0}}}};
  const GlmmRow second{{{4, 9, {1, 0, -1}}, {7, 12, {0, 1, 0.2}}}};
  const GlmmRow huge{{{}, {6000, 7000, {0, 1, 0.5}}}};
  const GlmmRow empty_cell{{{0, 5, {1, 0, 2}}, {30, 45, {0, 1, 1}}}};
  constexpr analyses::accuracy::RandomEffects kAll{{true, true}, true};
  for (const analyses::accuracy::Glmm& model :
       {analyses::accuracy::Glmm{{{first}, {second}, {huge}, {empty_cell}}, 3, kAll},
        analyses::accuracy::Glmm{
            {{first, second, empty_cell}, {huge}, {empty_cell, huge}}, 3, kAll, kAll}}) {
    numeric::Runner runner({});
    const numeric::Objective objective = analyses::accuracy::log_likelihood(model, 1, runner);
    std::vector<double> at{0.4, 1.5, -0.3, 1.2, -0.5, 0.7};
    model.shared.append({0.6, 0.3, -0.9}, at);
    std::vector<double> analytic(at.size());
    std::vector<double> numeric(at.size());
    objective(at, analytic);
    numeric::differentiated([&](std::span<const double> x) { return objective(x, {}); })(at,
                                                                                         numeric);
    for (std::size_t i = 0; i < at.size(); ++i) EXPECT_NEAR(analytic[i], numeric[i], 1e-6) << i;
  }
}

TEST(Accuracy, StudiesThatAreAllRightOrAllWrongCountOnceEach) {
  const Estimate rate = accuracy(read_evidence("tp,fp,fn,tn\n50,3,0,40\n50,9,0,70\n50,4,0,33\n0,6,"
                                               "50,51\n"))
                            .fits[0]
                            .sensitivity.rate;
  EXPECT_NEAR(rate.value, 0.75, 1e-6);
  EXPECT_NEAR(logit(rate.upper), logit(0.75) + numeric::kZ95 * std::sqrt(1 + 1 / 3.0), 1e-4);
}

TEST(Accuracy, APerfectTestHasNoFunnelTest) {
  const Results results = run_command(
      "accuracy", read_evidence("tp,fp,fn,tn\n20,0,0,50\n31,0,0,61\n42,0,0,90\n9,1,1,30\n"));
  EXPECT_TRUE(find_all(results, {"deeks_p"}).empty());
  EXPECT_CONTAINS(words_of(results), "no test for funnel-plot asymmetry");
}

TEST(Accuracy, ReversedCodingIsPointedOut) {
  Evidence evidence = example("fever");
  const auto reverse = [](Study& study) {
    study.counts = {study.counts.fn, study.counts.tn, study.counts.tp, study.counts.fp};
  };
  const auto notes = [&] { return joined(run_command("accuracy", evidence).notes()); };
  EXPECT_EQ(notes(), "");
  std::vector<Study>& studies = evidence.tables[0].studies;
  reverse(studies[0]);
  EXPECT_CONTAINS(notes(), "far worse than guessing in \"Brennan\"");
  std::for_each(studies.begin() + 1, studies.end(), reverse);
  EXPECT_CONTAINS(notes(), "usually means reversed coding");
}

}  // namespace
}  // namespace metabenefit::testing
